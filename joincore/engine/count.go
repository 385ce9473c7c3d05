package engine

import (
	"context"

	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/step/reading"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// CountRows reads the first table of a job to its end. Like MatchRates, it is made for the background.
func (e *Engine) CountRows(ctx context.Context, job Job) (int64, error) {
	e.warming.RLock()
	defer e.warming.RUnlock()
	runner := e.newBackgroundRunner(ctx, 1)
	defer runner.Remove(task.Everything)
	given, err := job.firstTable(spec.Left)
	if err != nil {
		return 0, err
	}
	opened, err := source.Open(runner, &remark.Log{}, given)
	if err != nil {
		return 0, forCaller(ctx, err)
	}
	rows, err := reading.Count(runner, opened[0].Table)
	return rows, forCaller(ctx, err)
}
