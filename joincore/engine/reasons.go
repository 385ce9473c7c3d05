package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/reasons"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Reasons says why some unmatched left rows of a step have no partner. first counts from 0 among the rows that
// Pick gives. It reads the right table once. A join by equal keys alone has no reasons, as they would all be the same.
func (r *Result) Reasons(ctx context.Context, step int, first int64, count int) ([]report.Reason, error) {
	_, err := r.joined(step, spec.Left)
	if err == nil {
		err = checkWindow(first, count)
	}
	if err != nil {
		return nil, err
	}
	found, err := reasons.ForRows(r.briefRunner(ctx).InStage(step), r.run.Joins[step], first, count)
	return found, forCaller(ctx, fault.InStep(step, err))
}
