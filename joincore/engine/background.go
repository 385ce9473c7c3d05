package engine

import (
	"context"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/internal/task"
)

const (
	// backgroundMemory is a task's budget, which bounds its split and so the time that it takes.
	backgroundMemory = 24 << 20
	// keysPerTask is how many keys a split of that size can be searched for in that time.
	keysPerTask = 4
	// shortTask is several times what such a task takes. One that runs longer, such as
	// unpacking a large file, may hold a job up for longer than a new worker would.
	shortTask = 250 * time.Millisecond
)

// newBackgroundRunner returns a runner for work that gives way to a job at any time. It makes so many keys of each row.
func (e *Engine) newBackgroundRunner(ctx context.Context, keys int) *task.Runner {
	runner := e.newRunner(ctx)
	giveWay(runner, keys)
	return runner
}

func giveWay(runner *task.Runner, keys int) {
	runner.Executor = patient{runner.Executor}
	runner.TaskMemory = backgroundMemory / int64((keys+keysPerTask-1)/keysPerTask)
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
