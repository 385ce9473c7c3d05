package follow

import (
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/reasons"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Record runs a join again to trace one input row, counted from 0 among those that it took. ok is false if there is no such row.
func Record(r *task.Runner, f *join.Finished, side spec.Side, row int64) (record report.Record, ok bool, err error) {
	for _, split := range f.Tables[side].Splits {
		if place := row - split.Row; place >= 0 && place < split.Read.Rows {
			records, err := trace(r, f, match.RowID(split.Number, place))
			if err != nil {
				return report.Record{}, true, err
			}
			return records[0], true, nil
		}
	}
	return report.Record{}, false, nil
}

// RecordsOf traces the one or two input rows that made a joined row. The join runs
// twice more: once with IDs in place of rows, to learn which they are, and once to trace them.
func RecordsOf(r *task.Runner, f *join.Finished, row int64) ([]report.Record, error) {
	lineage := r.Within("lineage")
	defer lineage.Remove(task.Everything)
	var parts table.Collector
	if _, err := f.Retrace(lineage, match.Tracing{Lineage: true}, &parts); err != nil {
		return nil, err
	}
	rows, err := sink.Rows(lineage, parts.Parts, len(spec.Sides), row, 1)
	if err != nil {
		return nil, err
	}
	var ids []uint64
	for _, cell := range slices.Concat(rows...) {
		if id, err := strconv.ParseUint(cell, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	return trace(r, f, ids...)
}

func trace(r *task.Runner, f *join.Finished, ids ...uint64) ([]report.Record, error) {
	again := r.Within("follow")
	defer again.Remove(task.Everything)
	records, err := f.Retrace(again, match.Tracing{Follow: ids}, &table.Collector{})
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 || len(records) != len(ids) {
		return nil, fault.InputChanged(f.Tables[spec.Left].Label + " or " + f.Tables[spec.Right].Label)
	}
	return records, reasons.AddTo(again, f, records)
}
