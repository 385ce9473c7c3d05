package tidy

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// mergesDown lists the cells that are merged over several rows of data, top first.
func (f *File) mergesDown() (merges []scan.Area) {
	for _, merge := range f.Shape.Merges {
		if merge.Bottom > merge.Top && merge.Top >= f.Head.RowsAbove && merge.Left < f.Head.Layout.Columns+f.Head.Layout.Unnamed {
			merges = append(merges, merge)
		}
	}
	slices.SortFunc(merges, func(a, b scan.Area) int { return cmp.Compare(a.Top, b.Top) })
	return merges
}

// NeedsWriting reports whether the rows differ from the file's in more than where they end.
func (p *Plan) NeedsWriting() bool {
	return len(p.omitted) > 0 || len(p.fillDown) > 0 || len(p.merges) > 0
}

// carried is a cell's value on its way down its column.
type carried struct {
	text []byte
	mark scan.Mark
	// bottom is the last row of its merged cell.
	bottom int
}

// filler puts values into the blank cells below them.
type filler struct {
	plan   *Plan
	merges []scan.Area
	// merged and asked have, by column, the values of open merged cells and those that the user wants filled down.
	merged map[int]*carried
	asked  []carried
}

// fill reports whether it has changed the row.
func (f *filler) fill(row *scan.Record, number int) (isChanged bool) {
	for column, value := range f.merged {
		if number > value.bottom {
			delete(f.merged, column)
		} else if value.putInto(row, column) {
			isChanged = true
			f.plan.noteMerged(column, isAmount(value.text) && !value.mark.IsString())
		}
	}
	for i, column := range f.plan.fillDown {
		if len(row.Cell(column)) > 0 {
			f.asked[i].take(row, column)
		} else if f.asked[i].putInto(row, column) {
			isChanged = true
		}
	}
	return isChanged
}

func (f *filler) openMerges(row *scan.Record, number int) {
	for ; len(f.merges) > 0 && f.merges[0].Top <= number; f.merges = f.merges[1:] {
		if merge := f.merges[0]; len(row.Cell(merge.Left)) > 0 {
			value := &carried{bottom: merge.Bottom}
			value.take(row, merge.Left)
			f.merged[merge.Left] = value
		}
	}
}

func (c *carried) take(row *scan.Record, column int) {
	c.text = append(c.text[:0], row.Cells[column]...)
	c.mark = row.MarkOf(column)
}

func (c *carried) putInto(row *scan.Record, column int) bool {
	if c.text == nil || len(row.Cell(column)) > 0 {
		return false
	}
	for len(row.Cells) <= column {
		row.Cells = append(row.Cells, nil)
	}
	row.Cells[column] = c.text
	row.SetMark(column, c.mark)
	return true
}

func (p *Plan) noteMerged(column int, isNumber bool) {
	p.Merged = inserted(p.Merged, column)
	if isNumber {
		p.MergedNumbers = inserted(p.MergedNumbers, column)
	}
}

func inserted(sorted []int, column int) []int {
	at, isThere := slices.BinarySearch(sorted, column)
	if isThere {
		return sorted
	}
	return slices.Insert(sorted, at, column)
}

// Write writes the tidy text, which has no trailer. A row that is left out becomes a blank line, and a blank line stays one.
func (p *Plan) Write(w io.Writer) error {
	f := p.file
	layout := &f.Head.Layout
	if _, err := io.Copy(w, io.NewSectionReader(f.Blob, 0, layout.Start)); err != nil {
		return err
	}
	filler := filler{plan: p, merges: p.merges, merged: map[int]*carried{}, asked: make([]carried, len(p.fillDown))}
	omitted := p.omitted
	var changed []byte
	records := f.records(layout.Start)
	row := &records.Record
	for number := f.Head.RowsAbove; f.reaches(records.Offset()) && records.Next(); number++ {
		filler.openMerges(row, number)
		text := row.Raw
		switch {
		case len(omitted) > 0 && omitted[0] == row.Start:
			omitted = omitted[1:]
			text = bytes.Repeat(row.LineEnd(), row.Lines)
		case isBlank(row), f.isHeader(row):
		case filler.fill(row, number):
			changed = append(layout.AppendRecord(changed[:0], row), row.LineEnd()...)
			text = changed
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	rest := io.NewSectionReader(f.Blob, records.Offset(), f.end()-records.Offset())
	layout.Trailer = 0
	if records.Err() != nil || f.Reach > 0 && rest.Size() > f.Reach || !f.reaches(records.Offset()) {
		return records.Err()
	}
	// What follows a broken row is for the run to report.
	_, err := io.Copy(w, rest)
	return err
}

// isHeader keeps a name from being filled down where the header comes again.
func (f *File) isHeader(row *scan.Record) bool {
	return f.Head.Names != nil && hasTexts(row, f.Head.Names)
}

// findBlocks looks for first columns that have a label in a block's first row, and blanks in the rest.
func (p *Plan) findBlocks(rows []scan.Record) (columns []int) {
	f := p.file
	rows = slices.DeleteFunc(slices.Clone(rows), func(row scan.Record) bool {
		_, isOmitted := slices.BinarySearch(p.omitted, row.Start)
		return isOmitted || isBlank(&row) || row.Start >= f.end()
	})
	for column := f.Head.Margin; column < f.Head.Layout.Columns-1 && len(rows) > 2; column++ {
		isMerged := slices.ContainsFunc(p.merges, func(merge scan.Area) bool { return merge.Left == column })
		if !hasBlocks(rows, column, p.Totals.Count > 1) {
			break
		}
		if !isMerged && !slices.Contains(p.fillDown, column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func hasBlocks(rows []scan.Record, column int, hasSubtotals bool) bool {
	var label []byte
	labels, blanks := 0, 0
	for i := range rows {
		text := rows[i].Cell(column)
		switch {
		case len(text) > 0 && bytes.Equal(text, label) && (column == 0 || len(rows[i].Cell(column-1)) == 0):
			return false
		case len(text) > 0:
			label = text
			labels++
		case label == nil:
			return false
		default:
			blanks++
		}
	}
	// A key that is missing now and then is no label.
	return labels > 1 && (blanks >= labels || blanks > 0 && hasSubtotals)
}
