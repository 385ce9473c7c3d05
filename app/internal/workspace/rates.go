package workspace

import (
	"context"
	"slices"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// runnersUp is how many other pairs are offered beside the key.
const runnersUp = 3

// RatedKey is a key and the share of the left rows that it would match.
type RatedKey struct {
	Pairs []spec.KeyPair
	// Rate is nil while it is being worked out, and where it cannot be.
	Rate *report.Rate
}

type rating struct {
	errand host.Errand
	// asked is the signature of the errand's question, and known has the answers by theirs.
	asked string
	known map[string][]report.Rate
}

// RatedKeys returns the key of the join that is being edited, and then the runners-up.
func (w *Workspace) RatedKeys() (keys []RatedKey, pending bool) {
	planned := &w.Plan.Joins[w.Editing]
	if planned.unnamed == nil {
		return nil, false
	}
	keys = []RatedKey{{Pairs: planned.Options.On}}
	if !planned.IsPlain() {
		return keys, false // Only the join itself can tell.
	}
	for _, candidate := range planned.Key.Candidates {
		if pairs := []spec.KeyPair{candidate.Pair}; len(keys) <= runnersUp && !slices.Equal(pairs, planned.Options.On) {
			keys = append(keys, RatedKey{Pairs: pairs})
		}
	}
	for i, rate := range w.rating.known[w.rating.asked] {
		if i < len(keys) && rate.Share >= 0 {
			keys[i].Rate = &rate
		}
	}
	return keys, w.rating.errand.Busy()
}

// settleRates reads whole files, so it does that only while the key is in view and nothing runs.
func (w *Workspace) settleRates() {
	r := &w.rating
	rated, _ := w.RatedKeys()
	if rated == nil || !w.Plan.Joins[w.Editing].IsPlain() || w.View != TablesView || w.Run != nil {
		r.errand.Stop()
		r.asked = ""
		return
	}
	number, job := w.Editing, w.Plan.job(w.Editing+1)
	step := job.Options.Step(number)
	*step = step.UpTo(spec.JoinStep)
	step.How, step.Match, step.Select = "", "", nil
	step.Ignore, step.Changed, step.Rules = nil, "", only(step.Rules, w.Plan.Joins[number].isForKey)
	var keys [][]spec.KeyPair
	signature := w.Plan.sign(job.Options)
	for _, key := range rated {
		keys, signature = append(keys, key.Pairs), signature+key.Pairs[0].String()
	}
	if signature == r.asked {
		return
	}
	r.asked = signature
	r.errand.Stop()
	if _, answered := r.known[signature]; answered {
		return
	}
	r.errand.Start(w.host, func(ctx context.Context) (keep, drop func()) {
		// A fault in a file leaves the rates unknown, and the run reports it.
		rates, _ := w.host.Engine.MatchRates(ctx, job, number, keys)
		return func() { r.known[signature] = rates }, nil
	})
}
