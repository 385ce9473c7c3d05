package engine

import (
	"context"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/internal/task"
)

const (
	// backgroundMemory is shared among a task's pieces of work. It bounds the splits, and so the time that a task takes.
	backgroundMemory = 32 << 20
	// shortTask is several times what such a task takes. One that runs longer, such as
	// unpacking a large file, may hold a job up for longer than a new worker would.
	shortTask = 250 * time.Millisecond
)

// newBackgroundRunner returns a runner for work that gives way to a job at any time. Each row costs it so many pieces of work.
func (e *Engine) newBackgroundRunner(ctx context.Context, pieces int) *task.Runner {
	runner := e.newRunner(ctx)
	runner.Executor, runner.TaskMemory = patient{e.Executor}, backgroundMemory/int64(1+pieces)
	return runner
}

// patient is an executor that lets a short task finish after its context has ended.
// A page can stop a task only by ending its worker, and the next job would wait for a new one.
type patient struct{ executor.Executor }

// Run implements executor.Executor.
func (p patient) Run(ctx context.Context, worker int, request executor.Request) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	lasting, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	due := time.Now().Add(shortTask)
	forget := context.AfterFunc(ctx, func() { time.AfterFunc(time.Until(due), stop) })
	defer forget()
	return p.Executor.Run(lasting, worker, request)
}
