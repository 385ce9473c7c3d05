// Package engine plans a join, has its tasks run, and reports on it. It sees
// blob names and counts, never the rows, so it can live on a page's thread.
//
// It is for programs that bring their own executor or want more than a file of
// results. Others need only joincore.Join.
package engine

import (
	"context"
	"io"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/schedule"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// DefaultMemory is the budget of a job, in bytes, if neither the engine nor the options give one.
const DefaultMemory = 1 << 30

// Engine runs joins, one at a time, on an executor and the store that its workers use.
type Engine struct {
	Executor executor.Executor
	Store    storage.Store
	// Workers is how many tasks run at once unless the options say otherwise.
	Workers int
	// Memory is the budget in bytes unless the options say otherwise.
	Memory int64
	// SharedMemory says that one copy of a broadcast table serves all workers.
	SharedMemory bool
	// Capacity is how many bytes the store can take, or 0 if that is not known.
	Capacity int64

	running sync.Mutex
	// wanted says that a job has been asked for, so that Warm gives way.
	wanted atomic.Bool
	scopes atomic.Int64
}

// Table is one or more files with the same columns.
type Table struct {
	// Name is what messages call the table.
	Name  string
	Files []File
}

// File is a blob in the store, and its name for people.
type File struct {
	Name, Blob string
	// known is set by Result.AsFile.
	known *scan.Head
}

// Job is a join to run.
type Job struct {
	Left, Right Table
	Options     spec.Options
	// Observe, if set, is told of progress on the goroutine that called Run.
	Observe func(report.Progress)
	// Stream, if set, takes the result as CSV while the job still runs, and the
	// Result keeps no rows. After an error, throw away what it got.
	Stream io.Writer
	// Pace holds each map and reduce task back for so long, to let a learner watch or kill it.
	Pace time.Duration
	// Untraced follows no rows. It is there to measure what tracing costs.
	Untraced bool
}

func (j *Job) table(side spec.Side) Table { return [2]Table{j.Left, j.Right}[side] }

// Run joins two tables. An error is a *fault.Error or the context's, and leaves nothing in the store.
func (e *Engine) Run(ctx context.Context, job Job) (*Result, error) {
	e.wanted.Store(true)
	return e.run(ctx, job, variant{})
}

// scope is a run of tasks whose blobs share a prefix.
type scope struct {
	schedule.Scheduler
	prefix string
}

// The folders of a scope. Only those under tmp go when a job ends.
const (
	tmp       = "tmp/"
	mapped    = tmp + "map/"
	reduced   = tmp + "reduce/"
	scratch   = tmp + "other/"
	delivered = "out/"
)

func (e *Engine) newScope() *scope {
	return &scope{
		Scheduler: schedule.Scheduler{Executor: e.Executor, Store: e.Store, Workers: max(e.Workers, 1)},
		prefix:    storage.JobPrefix + strconv.FormatInt(e.scopes.Add(1), 10) + "/",
	}
}

// task names the blobs of t, whose main output goes to folder.
func (s *scope) task(t task.Task, phase report.Phase, label, folder string) *task.Task {
	t.Phase, t.Label = phase, label
	t.Out, t.Aside, t.Bad = s.prefix+folder, s.prefix+tmp+"aside/", s.prefix+"bad/"
	return &t
}

func (s *scope) remove(folder string) { s.Store.Remove(s.prefix + folder) }
