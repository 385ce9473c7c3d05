package engine

import (
	"cmp"
	"context"

	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/text/formula"
)

// Formula is a cell that a spreadsheet would run, if it opened the result as spec.CSV or spec.TSV. spec.ExcelCSV guards it.
type Formula struct {
	// Row counts from 0. It is -1 for the header.
	Row    int64
	Column string
	// Text is cut if it is long.
	Text string
}

// FirstFormula returns the first such cell in the columns keep, or nil. A nil keep has all. It reads the rows once at most.
func (r *RowSet) FirstFormula(ctx context.Context, keep []int) (*Formula, error) {
	if err := cmp.Or(r.checkKeep(keep), r.checkRowsAreKept()); err != nil {
		return nil, err
	}
	sheet := r.sheet("", keep)
	for _, name := range sheet.Header {
		if formula.Runs([]byte(name)) {
			return &Formula{Row: -1, Column: name, Text: name}, nil
		}
	}
	found, err := sink.FirstFormula(r.briefRunner(ctx), sheet, r.rows.Parts)
	if found == nil {
		return nil, forCaller(ctx, err)
	}
	return &Formula{Row: found.Row, Column: Names(r.Kept(sheet.Keep))[found.Column], Text: found.Start}, nil
}
