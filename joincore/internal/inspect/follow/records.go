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

// Records runs a join again to trace some of the rows that it took.
func Records(r *task.Runner, f *join.Finished, rows []report.InputRow) ([]report.Record, error) {
	return trace(r, f, idsOf(f, rows)...)
}

func idsOf(f *join.Finished, rows []report.InputRow) (ids []uint64) {
	for _, row := range rows {
		if id, ok := f.IDOf(row); ok {
			ids = append(ids, id)
		}
	}
	return ids
}

// Partners runs a join again with IDs in place of rows, to learn the first few partners of some.
func Partners(r *task.Runner, f *join.Finished, rows []report.InputRow) (map[report.InputRow][]report.InputRow, error) {
	lineage := r.Within("lineage")
	defer lineage.Remove(task.Everything)
	records, err := f.Retrace(lineage, match.Tracing{Lineage: true, Follow: idsOf(f, rows)}, nil)
	partners := map[report.InputRow][]report.InputRow{}
	for _, record := range records {
		for _, meeting := range record.Meetings {
			if meeting.Alone {
				continue
			}
			if id, err := strconv.ParseUint(meeting.PartnerCells[len(meeting.PartnerCells)-1], 10, 64); err == nil {
				partners[record.Input()] = append(partners[record.Input()], f.RowOf(record.Side.Other(), id))
			}
		}
	}
	return partners, err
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
	records, err := f.Retrace(again, match.Tracing{Follow: ids}, nil)
	if err != nil {
		return nil, err
	}
	if len(ids) == 0 || len(records) != len(ids) {
		return nil, fault.InputChanged(f.Tables[spec.Left].Label + " or " + f.Tables[spec.Right].Label)
	}
	return records, reasons.AddTo(again, f, records)
}
