package engine

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"mrjoin/joincore/executor"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// markingTime ends code that no limit on one call reaches.
const markingTime = 30 * time.Second

// Mark checks programs against a rubric, one on each worker at a time. Code that has to be stopped fails alone.
// marked gets each verdict with its code's index, from any goroutine. The workers need package starlark.
func (e *Engine) Mark(ctx context.Context, rubric *report.Rubric, codes []string, marked func(int, *report.Verdict)) error {
	first := e.programRunner(ctx, &Job{})
	defer e.running.Unlock()
	// Fetching the interpreter may be slow or fail, and no program is to blame for that.
	if err := first.Run(program.LoadOp.Call(checkLabel, task.Scratch, program.LoadArgs{}, new(program.LoadResult))); err != nil {
		return forCaller(ctx, err)
	}
	var taken atomic.Int64
	var workers sync.WaitGroup
	for worker := range min(first.Workers, len(codes)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(codes) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				verdict := e.markOn(ctx, worker, program.CheckArgs{Code: codes[i], Rubric: rubric})
				if ctx.Err() == nil {
					marked(i, verdict)
				}
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

func (e *Engine) markOn(ctx context.Context, worker int, args program.CheckArgs) *report.Verdict {
	ctx, cancel := context.WithTimeout(ctx, markingTime)
	defer cancel()
	runner := e.newRunner(ctx)
	runner.Executor = oneWorker{e.Executor, worker}
	runner.Workers = 1
	runner.Program = executor.CodeProgram
	var verdict report.Verdict
	err := runner.Run(program.CheckOp.Call(checkLabel, task.Scratch, args, &verdict))
	switch {
	case err == nil:
		return &verdict
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return &report.Verdict{Problem: fmt.Sprintf("Your code was stopped, as checking it took more than %.0f seconds. Look for work that is done again and again.", markingTime.Seconds())}
	}
	return &report.Verdict{Problem: fault.From(program.ExplainLoss(err)).Sentence()}
}

// oneWorker gives a scheduler one of an executor's workers.
type oneWorker struct {
	executor.Executor
	worker int
}

func (o oneWorker) Run(ctx context.Context, _ int, request executor.Request) ([]byte, error) {
	return o.Executor.Run(ctx, o.worker, request)
}
