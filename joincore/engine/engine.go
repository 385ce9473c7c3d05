// Package engine plans a job, has its tasks run, and reports on it. It sees
// blob names and counts, never the rows, so it can live on a page's thread.
//
// It is for programs that bring their own executor or want more than a file of
// results. Others need only joincore.Join.
package engine

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// DefaultMemory is the budget of a job, in bytes, if neither the engine nor the options give one.
const DefaultMemory = 1 << 30

// Engine runs jobs, one at a time, on an executor and the store that its workers use.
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
	warming sync.RWMutex
	// wanted says that a job has been asked for, so that Warm gives way.
	wanted   atomic.Bool
	prefixes atomic.Int64
}

// Run runs a job. An error is a *fault.Error or the context's, and leaves nothing in the store.
func (e *Engine) Run(ctx context.Context, job Job) (*Result, error) {
	if !job.GivesWay {
		e.wanted.Store(true)
	}
	return e.run(ctx, job, nil)
}

// newRunner returns a runner whose blobs have a prefix of their own, for tasks that hold next to nothing.
func (e *Engine) newRunner(ctx context.Context) *task.Runner {
	budget := task.Budget{Workers: max(e.Workers, 1), SharedMemory: e.SharedMemory, Capacity: e.Capacity}
	return &task.Runner{Scheduler: &task.Scheduler{Executor: e.Executor, Store: e.Store, Budget: budget}, Ctx: ctx,
		Prefix: storage.JobPrefix + strconv.FormatInt(e.prefixes.Add(1), 10) + "/"}
}

// forCaller finishes an error on its way out of the engine. A cancelled job has no other fault.
func forCaller(ctx context.Context, err error) error {
	if failure, ok := errors.AsType[*fault.Error](err); ok && len(failure.Remedies) > 0 {
		failure.Flag = spec.Flags(failure.Remedies)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
