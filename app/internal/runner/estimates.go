package runner

import (
	"context"
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// runnersUp is how many other pairs are offered beside the key.
const runnersUp = 3

// Estimates has the match rates and the row counts for a join's form. They take whole files, so they are worked out
// one at a time, and only while that form is in view and nothing runs.
type Estimates struct {
	env    *Env
	errand host.Errand
	// asked is the errand's question.
	asked any
	rates map[string][]report.Rate
	// counts is by a table's version, and has -1 for one that cannot be counted.
	counts map[int64]int64
}

// RatedKey is a key and the share of the left rows that it would match.
type RatedKey struct {
	Pairs []spec.KeyPair
	// Rate is nil while it is being worked out, and where it cannot be.
	Rate *report.Rate
}

// NewEstimates knows nothing yet.
func NewEstimates(env *Env) *Estimates {
	return &Estimates{env: env, rates: map[string][]report.Rate{}, counts: map[int64]int64{}}
}

// keysOf lists a join's key, and then the runners-up.
func keysOf(join *plan.Step) [][]spec.KeyPair {
	keys := [][]spec.KeyPair{join.InForce.On}
	for _, candidate := range join.Key.Candidates {
		if pairs := []spec.KeyPair{candidate.Pair}; len(keys) <= runnersUp && !slices.Equal(pairs, join.InForce.On) {
			keys = append(keys, pairs)
		}
	}
	return keys
}

// canRate is false also where only the join itself can tell.
func canRate(join *plan.Step) bool { return join.IsInForce() && join.Out != nil && join.IsPlain() }

// Keys returns a join's key and then the runners-up, or nil while it has no whole key.
func (e *Estimates) Keys(join *plan.Step) (keys []RatedKey, isPending bool) {
	switch {
	case !join.IsInForce() || join.Out == nil && join.Fault == nil:
		return nil, false
	case !canRate(join):
		return []RatedKey{{Pairs: join.InForce.On}}, false
	}
	keys = lists.Map(keysOf(join), func(pairs []spec.KeyPair) RatedKey { return RatedKey{Pairs: pairs} })
	question := ratingQuestion(join)
	for i, rate := range e.rates[question] {
		if rate.Share >= 0 {
			keys[i].Rate = &rate
		}
	}
	return keys, e.errand.Busy() && e.asked == question
}

func ratingQuestion(join *plan.Step) string {
	return join.RatingJob().Signature() + lists.InWords(keysOf(join), ";", func(pairs []spec.KeyPair) string { return pairs[0].String() })
}

// Rows returns the number of a table's, if that is known.
func (e *Estimates) Rows(table *document.Table) (rows int64, isKnown bool) {
	rows, isKnown = e.counts[table.Version()]
	return rows, isKnown && rows >= 0
}

// Follow works on what is not known yet of a join. With nil it stops.
func (e *Estimates) Follow(join *plan.Step) {
	if join == nil || !join.IsInForce() || join.In[spec.Left] == nil || join.In[spec.Right] == nil {
		e.errand.Stop()
		return
	}
	if canRate(join) {
		question := ratingQuestion(join)
		if _, isKnown := e.rates[question]; !isKnown {
			e.rate(question, join)
			return
		}
	}
	for _, b := range []*plan.Branch{join.Branch, join.Right} {
		if _, isKnown := e.counts[b.Table.Version()]; !isKnown {
			e.count(b.Table)
			return
		}
	}
	e.errand.Stop()
}

func (e *Estimates) rate(question string, join *plan.Step) {
	job, keys := join.RatingJob(), keysOf(join)
	asked := job.ForEngine()
	e.start(question, func(ctx context.Context) func() {
		// A fault in a file leaves the rates unknown, and the run reports it.
		rates, _ := e.env.Host.Engine.MatchRates(ctx, asked, len(job.Stages)-1, keys)
		return func() { e.rates[question] = rates }
	})
}

func (e *Estimates) count(table *document.Table) {
	e.start(table.Version(), func(ctx context.Context) func() {
		rows, err := e.env.Host.Engine.CountRows(ctx, TableJob(table))
		if err != nil {
			rows = -1
		}
		return func() { e.counts[table.Version()] = rows }
	})
}

func (e *Estimates) start(question any, work func(context.Context) (file func())) {
	if e.errand.Busy() && e.asked == question {
		return
	}
	e.asked = question
	e.errand.Start(e.env.Host, func(ctx context.Context) (keep, drop func()) {
		file := work(ctx)
		return func() {
			file()
			e.env.Answered()
		}, nil
	})
}
