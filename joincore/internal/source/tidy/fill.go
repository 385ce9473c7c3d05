package tidy

import (
	"bytes"
	"cmp"
	"io"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/text/scan"
)

// mergesDown lists the cells that are merged over several rows of data, top first.
func (f *File) mergesDown() (merges []scan.Area) {
	for _, merge := range f.Shape.Merges {
		if merge.Bottom > merge.Top && merge.Top >= f.Head.RowsAbove && merge.Left < f.Head.Layout.Columns+f.Head.Layout.Unnamed {
			merges = append(merges, merge)
		}
	}
	few.Sort(merges, func(a, b scan.Area) int { return cmp.Compare(a.Top, b.Top) })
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
	// headings hold nothing but values to fill down, and everBlank has the usual columns that another row lacks.
	headings  Lines
	everBlank columnSet
}

// noteHeading takes a row before it is filled.
func (f *filler) noteHeading(row *scan.Record, line int64) {
	labels := 0
	for _, column := range f.plan.fillDown {
		if len(row.Cell(column)) > 0 {
			labels++
		}
	}
	if labels > 0 && labels == row.Filled() {
		f.headings.add(line, textOf(row))
	} else {
		f.everBlank |= f.plan.usual.blanksOf(row)
	}
}

func (f *filler) doubtHeadings() {
	if always := f.plan.usual &^ f.everBlank; f.headings.Count > 0 && always != 0 {
		f.plan.Doubts = append(f.plan.Doubts, Doubt{Headings, f.headings, []Test{{Column: always.first()}}})
	}
}

// fill reports whether it has changed the row.
func (f *filler) fill(row *scan.Record, number int, line int64) (isChanged bool) {
	f.noteHeading(row, line)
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
	line := layout.Lines + 1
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
		case filler.fill(row, number, line):
			changed = append(layout.AppendRecord(changed[:0], row), row.LineEnd()...)
			text = changed
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
		line += int64(row.Lines)
	}
	filler.doubtHeadings()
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
