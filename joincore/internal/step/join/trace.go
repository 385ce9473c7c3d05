package join

import (
	"slices"

	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// trace gathers what the tasks reported. It decides nothing itself.
func trace(r *run, found *findings) report.Trace {
	written := make([]int64, len(found.reducers))
	for i, reducer := range found.reducers {
		written[i] = reducer.Output
	}
	shuffled := step.TraceShuffle(written, found.mappers[:]...)
	t := report.Trace{Splits: shuffled.Splits, Reducers: shuffled.Reducers, Flows: shuffled.Flows,
		Complete: r.plan.Tracing.All, Records: tracedRecords(r, found), Unsent: unsentColumns(r), Carried: r.plan.Shape.Carry, Swept: r.sweeps()}
	for side, in := range r.tables {
		for column := range in.Named.Count {
			t.Columns[side] = append(t.Columns[side], in.Named.Name(column))
		}
		t.KeyColumns[side] = in.Key.AllColumns()
	}
	for _, heavy := range found.tally.Heavy {
		switch {
		case r.plan.Reducers == 0:
			heavy.Reducer = report.NoReducer
		case slices.Contains(r.plan.HotKeys, heavy.Key):
			heavy.Reducer = report.AllReducers
		default:
			heavy.Reducer = keys.Reducer(r.tables[spec.Left].Key.EqualPart([]byte(heavy.Key)), r.plan.Reducers)
		}
		heavy.Key = keys.Show(heavy.Key)
		t.Heavy = append(t.Heavy, heavy)
	}
	return t
}

func unsentColumns(r *run) []int {
	right := r.tables[spec.Right]
	sent := map[int]bool{}
	for _, column := range slices.Concat(right.Key.AllColumns(), r.plan.Shape.Carry) {
		sent[column] = true
	}
	var unsent []int
	for column := range right.Named.Count {
		if !sent[column] {
			unsent = append(unsent, column)
		}
	}
	return unsent
}

func tracedRecords(r *run, found *findings) []report.Record {
	var records []report.Record
	var sortKeys []string
	places := map[uint64]int{}
	for _, side := range spec.Sides {
		for i, split := range r.tables[side].Splits {
			for _, row := range found.read[side][i].Traced {
				places[row.ID] = len(records)
				hashed := r.tables[side].Key.EqualPart([]byte(row.Key))
				record := report.Record{Side: side, Row: r.turn.firstRow(side, split) + match.PlaceOf(row.ID), Line: split.Line + row.Line, Split: i,
					Cells: row.Cells, Key: keys.Show(row.Key), Blank: row.Key == "" && !r.plan.MatchBlank(),
					Hash: keys.HadoopHash(hashed), Reducer: row.Reducer, Spread: row.Spread}
				if r.plan.HasCondition() {
					record.EqualKey = keys.Show(string(hashed))
				}
				records, sortKeys = append(records, record), append(sortKeys, string(row.Sorts))
			}
		}
	}
	sorted := slices.Sorted(slices.Values(sortKeys))
	for i, key := range sortKeys {
		records[i].Rank, _ = slices.BinarySearch(sorted, key)
	}
	for _, history := range found.histories {
		record := &records[places[history.ID]]
		record.Matched, record.Met, record.Wrote = record.Matched || history.Matched, record.Met+history.Met, record.Wrote+history.Wrote
		for _, meeting := range history.Meetings[:min(len(history.Meetings), report.MaxMeetings-len(record.Meetings))] {
			partner := int64(-1)
			if meeting.Partner != 0 {
				partner = records[places[uint64(meeting.Partner)]].Row
			}
			meeting.Partner = partner
			record.Meetings = append(record.Meetings, meeting)
		}
	}
	return records
}
