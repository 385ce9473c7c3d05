package engine

import (
	"context"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Reasons says why some unmatched left rows of a step have no partner. first counts from 0 among the rows that
// UnmatchedOf gives. It reads the right table once. A join by equal keys alone has no reasons, as they would all be the same.
func (r *Result) Reasons(ctx context.Context, step int, first int64, count int) ([]report.Reason, error) {
	finished, err := r.joined(step, spec.Left)
	if err == nil {
		err = checkWindow(first, count)
	}
	if err != nil {
		return nil, err
	}
	runner := r.briefRunner(ctx)
	runner.Step = step
	reasons, err := finished.Reasons(runner, first, count)
	return reasons, forCaller(ctx, inStep(step, err))
}
