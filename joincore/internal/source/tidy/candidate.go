package tidy

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// labelled is what is remembered of a row that may be a total.
type labelled struct {
	start, line int64
	// summed counts the rows that add up to it, if any do.
	summed int
	isBare bool
	// hasOwnText says that it has other text beside its label, as a row of data would.
	hasOwnText, hasAmount bool
	isDeclared            bool
}

// isSure reports whether a row that is a sum is a total even if the file has no other.
func (l *labelled) isSure() bool { return l.isDeclared || !l.hasOwnText && (l.isBare || l.summed > 2) }

// candidate is such a row with its cells.
type candidate struct {
	labelled
	figures []figure
	// repeats marks the cells that the row above has too. A subtotal may repeat its group's year or name.
	repeats []bool
}

// candidateOf returns nil for a row that is no total, whatever its amounts.
func (f *File) candidateOf(row, above *scan.Record) *candidate {
	_, found := labelOf(row)
	if found == noLabel {
		return nil
	}
	c := f.describe(row, above)
	c.isBare = found == bareLabel
	if !c.isBare && (c.hasOwnText || !c.hasAmount) {
		return nil
	}
	return c
}

func (f *File) describe(row, above *scan.Record) *candidate {
	c := &candidate{labelled: labelled{start: row.Start}}
	for column := range min(len(row.Cells), f.Head.Layout.Columns) {
		text := row.Cell(column)
		cell := readFigure(text)
		c.figures = append(c.figures, cell)
		repeats := bytes.Equal(text, above.Cell(column))
		c.repeats = append(c.repeats, repeats)
		c.hasAmount = c.hasAmount || cell.isAmount
		isText := !cell.isAmount && bytes.ContainsFunc(text, isLetterOrDigit) && !bytes.HasPrefix(text, []byte("#"))
		c.hasOwnText = c.hasOwnText || isText && !repeats && strengthOf(text) == noLabel
	}
	return c
}

// candidatesIn is for a file's first and last rows. The last block of a report has a total if any has.
func (f *File) candidatesIn(rows []scan.Record) (found []*candidate) {
	above := &scan.Record{}
	for i := range rows {
		if c := f.candidateOf(&rows[i], above); c != nil {
			found = append(found, c)
		}
		if !isBlank(&rows[i]) {
			above = &rows[i]
		}
	}
	return found
}

// summedColumns lists those in which some candidates have amounts. The others need not be added up.
func summedColumns(candidates []*candidate) (columns []int) {
	for _, c := range candidates {
		for column, cell := range c.figures {
			if cell.isAmount {
				columns = inserted(columns, column)
			}
		}
	}
	return columns
}

// unlabelledEnd returns the last of some rows if it has only amounts, while the one above starts with a name. Otherwise it is nil.
func (f *File) unlabelledEnd(rows []scan.Record) *candidate {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row scan.Record) bool { return isBlank(&row) })
	if len(rows) < 3 {
		return nil
	}
	row, above := &rows[len(rows)-1], &rows[len(rows)-2]
	isText := func(cell []byte) bool { return len(bytes.TrimSpace(cell)) > 0 && !isAmount(cell) }
	if firstFilled(row) <= firstFilled(above) || slices.ContainsFunc(row.Cells, isText) {
		return nil
	}
	return f.describe(row, above)
}
