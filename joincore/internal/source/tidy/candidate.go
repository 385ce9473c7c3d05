package tidy

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// suspect is what is remembered of a row that may be a total.
type suspect struct {
	start, line int64
	label       strength
	// summed counts the rows that add up to it, if any do, and sumsAll says that all rows above it do.
	summed  int
	sumsAll bool
	// hasOwnText says that it has other text beside its label, as a row of data would.
	hasOwnText, hasAmount bool
	// blanks has the usual columns that it lacks.
	blanks                columnSet
	isDeclared, isBalance bool
}

// isSure reports whether a labelled row that is a sum is a total even if the file has no other.
func (s *suspect) isSure() bool {
	return s.isDeclared || !s.hasOwnText && (s.label == bareLabel || s.summed > 2)
}

func (s *suspect) isUnlabelled() bool { return s.label == noLabel && !s.isDeclared }

func sumsSeveral(s suspect) bool { return s.summed > 1 }

// realSums counts those that are more than the row above them once again.
func realSums(rows []suspect) (count int) {
	for _, row := range rows {
		if sumsSeveral(row) {
			count++
		}
	}
	return count
}

// candidate is such a row with its cells.
type candidate struct {
	suspect
	figures []figure
	// repeats marks the cells that the row above has too. A subtotal may repeat its group's year or name.
	repeats []bool
	// ownTexts counts its cells of other text. A total may have one, which is its label in words that are not known.
	ownTexts int
}

// labelledCandidate returns nil for a row whose words make it no total.
func (p *Plan) labelledCandidate(row, above *scan.Record) *candidate {
	_, label := labelOf(row)
	if label == noLabel {
		return nil
	}
	c := p.describe(row, above)
	c.label = label
	if label == partLabel && (c.hasOwnText || !c.hasAmount) {
		return nil
	}
	return c
}

func (p *Plan) describe(row, above *scan.Record) *candidate {
	c := &candidate{suspect: suspect{start: row.Start, blanks: p.usual.blanksOf(row)}}
	for column := range min(len(row.Cells), p.file.Head.Layout.Columns) {
		text := row.Cell(column)
		cell := readFigure(text)
		c.figures = append(c.figures, cell)
		repeats := bytes.Equal(text, above.Cell(column))
		c.repeats = append(c.repeats, repeats)
		c.hasAmount = c.hasAmount || cell.isAmount
		isText := !cell.isAmount && bytes.ContainsFunc(text, isLetterOrDigit) && !bytes.HasPrefix(text, []byte("#"))
		if isText && !repeats && strengthOf(text) == noLabel {
			c.hasOwnText = true
			c.ownTexts++
		}
	}
	return c
}

// candidatesIn is for a file's first or last rows. The last block of a report has a total if any has.
func (p *Plan) candidatesIn(rows []scan.Record) (found []*candidate) {
	above := &scan.Record{}
	for i := range rows {
		if c := p.labelledCandidate(&rows[i], above); c != nil {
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

// unlabelledEnd returns a file's last row if that may be a total without a known label, or else nil. It may if it starts
// with amounts where the row above has a name, or if the thin rows among the last are sums of the rows between them.
func (p *Plan) unlabelledEnd(rows []scan.Record) *candidate {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row scan.Record) bool { return isBlank(&row) })
	if len(rows) < 3 {
		return nil
	}
	row := &rows[len(rows)-1]
	above := &rows[len(rows)-2]
	c := p.describe(row, above)
	if c.blanks != 0 && c.hasAmount && (firstFilled(row) > firstFilled(above) && !c.hasOwnText || p.endsInSums(rows)) {
		return c
	}
	return nil
}

func (p *Plan) endsInSums(rows []scan.Record) bool {
	columns := p.file.Head.Layout.Columns
	top := newSums(columns)
	block := newSums(columns)
	thin, fitting := 0, 0
	for i := 1; i < len(rows); i++ {
		block.add(p.describe(&rows[i-1], &rows[i-1]).figures, 1)
		if p.usual.blanksOf(&rows[i-1]) != 0 {
			block = newSums(columns)
		}
		if c := p.describe(&rows[i], &rows[i-1]); c.blanks != 0 && block.rows > 1 {
			thin++
			if block.since(&top, c.figures, c.repeats).isSum(false) {
				fitting++
			}
		}
	}
	return fitting > 0 && 2*fitting >= thin
}
