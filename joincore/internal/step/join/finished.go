package join

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Finished is what a join leaves behind. The packages under inspect answer questions from it, for as long as its tables are stored.
type Finished struct {
	Step     *Step
	Tables   [2]*input.Table
	Accounts [2]*input.Account
	Plan     match.Plan
	// Rows counts those that it made.
	Rows int64
	// Doubts has a record for each key that is in no sum for a reason of its own, with a sums.Doubt as JSON. Its partition is its side.
	Doubts []shuffle.Segment

	// passes and sources are set for a join of several.
	passes  []*Finished
	sources [2]input.Source
	// options repeat the run with the same strategy, reducers and splits.
	options        spec.Options
	rightSplitSize int64
	unmatched      [2][][]record.Stretch
	aliases        *aliasing
}

func newFinished(s *Step, r *run, found *findings) *Finished {
	f := &Finished{Step: s, Tables: r.tables, Plan: r.plan, Rows: found.rows, options: *s.options, unmatched: found.unmatched, aliases: r.aliases,
		Doubts: found.doubts}
	f.options.Strategy = r.strategy
	f.options.Reducers = r.plan.Reducers
	f.options.SplitSize = r.splitSize
	f.rightSplitSize = r.rightSplitSize
	for _, side := range spec.Sides {
		f.Accounts[side] = found.account(r, side)
		for _, split := range r.tables[side].Splits {
			split.Call = nil // It would keep the whole run in memory.
		}
	}
	return f
}

// Reread returns the arguments of a task that reads a split as the join did.
func (f *Finished) Reread(side spec.Side, split *table.Split) record.SplitArgs {
	plan := f.Plan
	plan.Tracing = match.Tracing{}
	plan.Shape = match.Shape{}
	return record.SplitArgs{Input: split.Input, Side: side, Plan: &plan}
}

// Unmatched returns the arguments of a task that finds a split's rows without a partner. It has no stretches if there are none.
func (f *Finished) Unmatched(side spec.Side, split *table.Split) record.Choice {
	return record.Choice{SplitArgs: f.Reread(side, split), Stretches: f.unmatched[side][split.Index], Unmatched: true}
}

// Passes lists each as a join of the rows that were still free. A join of one is its own.
func (f *Finished) Passes() []*Finished {
	if f.passes == nil {
		return []*Finished{f}
	}
	return f.passes
}

// Judged returns the first pass on similar keys, or nil.
func (f *Finished) Judged() *Finished {
	for _, p := range f.Passes() {
		if len(p.Step.Similar) > 0 {
			return p
		}
	}
	return nil
}

// Options are those of the first pass, with their defaults.
func (f *Finished) Options() *spec.Options { return &f.options }

// Alike returns what the search for other keys has found, or nil if the join had none.
func (f *Finished) Alike() *alike.Found {
	if f.aliases == nil {
		return nil
	}
	return f.aliases.Found
}

// Retrace runs the join again, just as it ran but without the fused steps, and returns the rows that tracing asks for.
// Under Lineage, out gets rows of two cells: the IDs of a left and a right row.
func (f *Finished) Retrace(runner *task.Runner, tracing match.Tracing, out *table.Collector) ([]report.Record, error) {
	c := &step.Context{Runner: runner, Outcome: &step.Outcome{}, Mode: step.Mode{IsReplay: true}, Options: &f.options}
	rows := &fused.Output{Deliver: func(w *fused.Written) error { return out.Add(w.Part) }}
	if f.Step.hasPasses() {
		return f.retracePasses(c, rows, tracing)
	}
	r := f.Step.newRun(c, [2]*input.Table{new(*f.Tables[spec.Left]), new(*f.Tables[spec.Right])}, rows)
	r.aliases = f.aliases
	r.rightSplitSize = f.rightSplitSize
	r.traceBy(tracing)
	found, err := r.join()
	if err != nil {
		return nil, err
	}
	return tracedRecords(r, found), nil
}
