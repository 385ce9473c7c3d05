package join

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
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
	// Tally has the notable keys. Splits and Reducers have an entry for each task.
	Tally    match.Tally
	Splits   []report.Split
	Reducers []report.Reducer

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
		Doubts: found.doubts, Tally: found.tally, Reducers: found.reducers}
	f.options.Strategy = r.strategy
	f.options.Reducers = r.plan.Reducers
	f.options.SplitSize = r.splitSize
	f.rightSplitSize = r.rightSplitSize
	for _, side := range spec.Sides {
		f.Accounts[side] = found.account(r, side)
		for i, split := range r.tables[side].Splits {
			split.Call = nil // It would keep the whole run in memory.
			mapper := found.mappers[side][i]
			f.Splits = append(f.Splits, report.Split{Side: side, First: i, Count: 1, Bytes: mapper.Bytes, Rows: mapper.Rows})
		}
	}
	for i, rows := range found.probed {
		f.Splits[i].Output = rows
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

// IDOf returns the ID by which a row is traced. ok is false if there is no such row.
func (f *Finished) IDOf(row report.InputRow) (id uint64, ok bool) {
	for _, split := range f.Tables[row.Side].Splits {
		if place := row.Row - split.Row; place >= 0 && place < split.Read.Rows {
			return match.RowID(split.Number, place), true
		}
	}
	return 0, false
}

// RowOf is the inverse of IDOf.
func (f *Finished) RowOf(side spec.Side, id uint64) report.InputRow {
	splits := f.Tables[side].Splits
	return report.InputRow{Side: side, Row: splits[match.SplitOf(id)-splits[0].Number].Row + match.PlaceOf(id)}
}
