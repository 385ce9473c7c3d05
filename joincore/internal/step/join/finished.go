package join

import (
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

	// options repeat the run with the same strategy, reducers and splits.
	options   spec.Options
	unmatched [2][][]record.Stretch
	aliases   *aliasing
}

func newFinished(s *Step, r *run, found *findings) *Finished {
	f := &Finished{Step: s, Tables: r.tables, Plan: r.plan, Rows: found.rows, options: *s.options, unmatched: found.unmatched, aliases: r.aliases}
	f.options.Strategy = r.strategy
	f.options.Reducers = r.plan.Reducers
	f.options.SplitSize = r.splitSize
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
	tables := [2]*input.Table{new(*f.Tables[spec.Left]), new(*f.Tables[spec.Right])}
	r := f.Step.newRun(c, tables, &fused.Output{Deliver: func(w *fused.Written) error { return out.Add(w.Part) }})
	r.aliases = f.aliases
	r.plan.Tracing = tracing
	if tracing.Lineage {
		var idAt [2]int
		if r.plan.Comparison != nil {
			idAt = [2]int{tables[spec.Left].Named.Count, tables[spec.Right].Named.Count}
		}
		r.plan.Shape = match.Shape{Carry: []int{0}, Cells: []match.Cell{{Left: idAt[spec.Left], Right: -1}, {Left: -1, Right: idAt[spec.Right]}}}
	}
	found, err := r.join()
	if err != nil {
		return nil, err
	}
	return tracedRecords(r, found), nil
}
