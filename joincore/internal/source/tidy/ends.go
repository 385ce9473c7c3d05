package tidy

import (
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// How much of each end of a file is looked at.
const (
	endRows = 200
	endSize = 32 << 10
)

// copied holds a record's cells beyond the next, in memory that it uses again.
type copied struct {
	scan.Record
	texts []byte
}

func (c *copied) set(record *scan.Record) {
	cells := slices.Grow(c.Cells[:0], len(record.Cells))
	c.texts = slices.Grow(c.texts[:0], len(record.Raw))
	for _, cell := range record.Cells {
		c.texts = append(c.texts, cell...)
		cells = append(cells, c.texts[len(c.texts)-len(cell):])
	}
	c.Record = *record
	c.Cells = cells
	c.Raw = nil
	c.Note = nil
}

func kept(record *scan.Record) scan.Record {
	var own copied
	own.set(record)
	return own.Record
}

func (f *File) firstRows() ([]scan.Record, error) {
	var rows []scan.Record
	start := f.Head.Layout.Start
	records := f.records(start)
	for len(rows) < endRows && records.Offset() < start+endSize && records.Next() {
		rows = append(rows, kept(&records.Record))
	}
	return rows, records.Err()
}

// lastRows returns at least so many records, if there are that many before the blank ones at the very end.
// It returns none if the file breaks off in a row, or if a preview would have to go far back for them.
func (f *File) lastRows(count int) ([]scan.Record, error) {
	start := f.Head.Layout.Start
	for size := int64(endSize); f.end()-size > start; size *= 16 {
		from, err := scan.GuessRowStart(f.Ctx, f.Blob, f.Head.Layout, f.end()-size)
		if err != nil {
			return nil, err
		}
		rows, err := f.lastRowsFrom(from, count)
		if err != nil {
			return nil, err
		}
		// A wrong guess, which is one inside a quoted cell, shows in the quotes after it.
		isSure := !slices.ContainsFunc(rows, func(row scan.Record) bool { return row.HasOddQuote })
		if len(rows) >= count && (isSure || f.Reading.SkipLast == nil && !f.isThin(&rows[len(rows)-1])) {
			return rows, nil
		}
		// So long a last row is neither a total nor small print.
		endsInLongRow := len(rows) == 0 && size > endSize && f.Reading.SkipLast == nil
		if endsInLongRow || f.Reach > 0 && size >= f.Reach/2 {
			return nil, nil
		}
	}
	return f.lastRowsFrom(start, count)
}

func (f *File) lastRowsFrom(from int64, count int) ([]scan.Record, error) {
	// Only their places are kept at first, as the way may be long.
	var starts []int64
	filled := 0
	records := f.records(from)
	for records.Next() {
		starts = append(starts, records.Start)
		if records.Filled() > 0 {
			filled = len(starts)
		}
		if surplus := filled - max(count, endRows); surplus > 4096 {
			starts = slices.Delete(starts, 0, surplus)
			filled -= surplus
		}
	}
	if filled == 0 || records.Offset() < f.end() {
		return nil, records.Err()
	}
	first := max(filled-max(count, endRows), 0)
	rows := make([]scan.Record, 0, filled-first)
	records = f.records(starts[first])
	for len(rows) < cap(rows) && records.Next() {
		rows = append(rows, kept(&records.Record))
	}
	return rows, records.Err()
}
