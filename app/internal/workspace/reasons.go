package workspace

import (
	"context"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// reasonsAtOnce spreads the cost of reading the right table over the rows that the user may look at next.
const reasonsAtOnce = 100

// HasReasons reports whether the rows in view can each say why they found no partner.
func (o *Outcome) HasReasons() bool {
	p := o.Picked
	return p != nil && p.Grid != nil && p.Side == spec.Left && p.Among == engine.Unmatched && len(o.Step(p.Join).Reasons) > 0
}

// Reason explains one of those rows, counted from 0. It is nil while that is being worked out.
func (w *Workspace) Reason(row int64) *report.Reason {
	o, picked := w.Outcome, w.Outcome.Picked
	first := row - row%reasonsAtOnce
	reasons, isKnown := picked.reasons[first]
	if int(row-first) < len(reasons) {
		return &reasons[row-first]
	}
	if isKnown || picked.explaining.Busy() {
		return nil
	}
	o.held.again()
	picked.explaining.Start(w.host, func(ctx context.Context) (keep, drop func()) {
		reasons, err := o.Result.Reasons(ctx, picked.Join, first, reasonsAtOnce)
		return func() {
			o.held.release()
			picked.reasons[first] = reasons
			if err != nil {
				w.Fail(err)
			}
		}, o.held.release
	})
	return nil
}
