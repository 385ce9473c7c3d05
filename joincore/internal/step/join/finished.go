package join

import (
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Finished is a join that has run. It answers questions about its rows, for as long as its tables are stored.
type Finished struct {
	step   *Step
	tables [2]*input.Table
	plan   match.Plan
	// options repeat the run with the same strategy, reducers and splits.
	options   spec.Options
	unmatched [2][][]stretch
	aliases   *aliasing
	badRows   [2][]badRows
}

func newFinished(s *Step, r *run, found *findings) *Finished {
	f := &Finished{step: s, tables: r.tables, plan: r.plan, options: *s.options, unmatched: found.unmatched, aliases: r.aliases}
	told := &r.Report.Plan
	f.options.Strategy, f.options.Reducers, f.options.SplitSize = told.Strategy, told.Reducers, told.SplitSize
	for side, splits := range found.read {
		for i, split := range splits {
			if split.BadRows != "" {
				f.badRows[side] = append(f.badRows[side], badRows{split.BadRows, r.tables[side].Splits[i].Layout.Dialect})
			}
			r.tables[side].Splits[i].Call = nil // It would keep the whole run in memory.
		}
	}
	return f
}

// Follow runs the join again to trace one input row, counted from 0. ok is false if there is no such row.
func (f *Finished) Follow(r *task.Runner, side spec.Side, row int64) (record report.Record, ok bool, err error) {
	for _, split := range f.tables[side].Splits {
		if place := row - split.Row; place >= 0 && place < split.Read.Rows {
			records, err := f.follow(r, match.RowID(split.Number, place))
			if err != nil {
				return report.Record{}, true, err
			}
			return records[0], true, nil
		}
	}
	return report.Record{}, false, nil
}

// FollowOutput traces the one or two input rows that made a joined row. The join runs
// twice more: once with IDs in place of rows, to learn which they are, and once to trace them.
func (f *Finished) FollowOutput(r *task.Runner, row int64) ([]report.Record, error) {
	lineage := r.Within("lineage")
	defer lineage.Remove(task.Everything)
	var parts table.Collector
	if _, err := f.rerun(lineage, match.Tracing{Lineage: true}, &parts); err != nil {
		return nil, err
	}
	rows, err := sink.Rows(lineage, parts.Parts, 2, row, 1)
	if err != nil {
		return nil, err
	}
	var ids []uint64
	for _, cells := range rows {
		for _, cell := range cells {
			if id, err := strconv.ParseUint(cell, 10, 64); err == nil {
				ids = append(ids, id)
			}
		}
	}
	return f.follow(r, ids...)
}

func (f *Finished) follow(r *task.Runner, ids ...uint64) ([]report.Record, error) {
	again := r.Within("follow")
	defer again.Remove(task.Everything)
	records, err := f.rerun(again, match.Tracing{Follow: ids}, &table.Collector{})
	if err == nil && (len(ids) == 0 || len(records) != len(ids)) {
		err = fault.InputChanged(f.tables[spec.Left].Label + " or " + f.tables[spec.Right].Label)
	}
	if err == nil && f.hasReasons() {
		_, err = f.reasonsFor(again, nil, records)
	}
	return records, err
}

// newRerun leaves out the fused steps, the checks and the hints.
func (f *Finished) newRerun(runner *task.Runner, out *table.Collector) *run {
	tables := [2]*input.Table{new(*f.tables[spec.Left]), new(*f.tables[spec.Right])}
	r := f.step.newRun(&step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: &f.options}, tables)
	r.isRerun, r.unguarded, r.aliases = true, true, f.aliases
	r.check = func(found *findings) error { return runner.Run(found.pending...) }
	r.deliver = func(w *written) error { return out.Add(w.Part) }
	return r
}

// rerun returns the traced rows.
func (f *Finished) rerun(runner *task.Runner, tracing match.Tracing, out *table.Collector) ([]report.Record, error) {
	r := f.newRerun(runner, out)
	r.plan.Tracing = tracing
	if tracing.Lineage {
		var idAt [2]int
		if r.plan.Comparison != nil {
			idAt = [2]int{r.tables[spec.Left].Named.Count, r.tables[spec.Right].Named.Count}
		}
		r.plan.Shape = match.Shape{Carry: []int{0}, Cells: []match.Cell{{Left: idAt[spec.Left], Right: -1}, {Left: -1, Right: idAt[spec.Right]}}}
	}
	found, err := r.join()
	if err != nil {
		return nil, err
	}
	return tracedRecords(r, found), nil
}
