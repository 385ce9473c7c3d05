package mapper

import (
	"maps"
	"slices"

	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
)

// Survey reads a split for what a sample cannot settle: whether unnamed first
// and last columns have values and, once the key is chosen, how its dates are written.
func Survey(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) error {
	s, err := openSplit(t, files, buffers, result)
	if err != nil {
		return err
	}
	s.SkipBad = true // Such rows may be what widens the table.
	result.Dates = make([]keys.DateEvidence, len(t.Plan.Keys[t.Input.Side].Columns))
	result.Margin = t.Input.Layout.Columns
	for s.Next() {
		s.Bad = s.Bad[:0]
		for i := 0; i < len(s.Rows) && result.Margin > 0; i++ {
			result.Margin = min(result.Margin, scan.EmptyCells(s.Bytes(s.Rows[i])))
		}
		for part := range result.Dates {
			for _, row := range s.Rows {
				result.Dates[part].See(s.extractor.Text(s.Buf, row, part))
			}
		}
	}
	// The rows that widen the table were not looked at.
	if s.Stats.Widest > 0 {
		result.Margin = 0
	}
	return s.finish()
}

// FindHot samples windows across the input, and returns the keys that alone
// outweigh a reducer's fair share. A wrong guess costs time, never a row.
func FindHot(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) error {
	const windows, windowSize = 16, 16 << 10
	whole := t.Input.Split
	stride := max((whole.To-whole.From)/windows, windowSize)
	counts, rows := map[string]int{}, 0
	for from := whole.From; from < whole.To; from += stride {
		t.Input.Split = scan.Split{From: from, To: from + windowSize, Exact: from == whole.From}
		s, err := openSplit(t, files, buffers, result)
		if err != nil {
			return err
		}
		// Bad rows are for the mappers to report.
		for s.Next() {
			s.Buf = s.extractor.Keys(s.Buf, s.Rows, s.spans[:])
			for _, key := range s.spans[:len(s.Rows)] {
				counts[string(s.Buf[key.Start:key.End])]++
			}
			rows += len(s.Rows)
		}
	}
	shares := min(max(t.Plan.Reducers, 4), 50)
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > max(rows/shares, 3) && (key != "" || t.Plan.MatchBlank()) {
			result.Keys = append(result.Keys, key)
		}
	}
	return nil
}
