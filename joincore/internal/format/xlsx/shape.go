package xlsx

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
)

// shapeFinder gathers a sheet's merged cells, and what it hides.
type shapeFinder struct {
	codec.Shape
	isRowHidden bool
	// unseen has the hidden columns that have held nothing so far.
	unseen []int
	// blanksAbove marks the blank cells of the latest row, if that is near the top and could be an upper row of a header.
	blanksAbove []bool
	// isStaggered says that words stand below such a blank.
	isStaggered bool
}

func (s *shapeFinder) readColumn(attributes []byte) {
	first, _ := parseIndex(attribute(attributes, "min"))
	last, _ := parseIndex(attribute(attributes, "max"))
	isHidden := isTrue(string(attribute(attributes, "hidden")))
	for column := max(first, 1) - 1; isHidden && column < min(last, MaxColumns) && len(s.unseen) < MaxColumns; column++ {
		s.unseen = append(s.unseen, column)
	}
}

func (s *shapeFinder) see(row *Row) {
	if s.isRowHidden {
		s.HiddenRows++
	}
	for i := 0; i < len(s.unseen) && s.unseen[i] < len(row.Cells); i++ {
		if column := s.unseen[i]; len(row.Cells[column]) > 0 {
			at, _ := slices.BinarySearch(s.HiddenColumns, column)
			s.HiddenColumns = slices.Insert(s.HiddenColumns, at, column)
			s.unseen = slices.Delete(s.unseen, i, i+1)
			i--
		}
	}
	const topRows = 20
	if row.Number <= topRows {
		s.seeTopRow(row)
	}
}

func (s *shapeFinder) seeTopRow(row *Row) {
	hasOnlyWords, fillsBlank := true, false
	blanks := make([]bool, len(row.Cells))
	for column, cell := range row.Cells {
		blanks[column] = len(cell) == 0
		hasOnlyWords = hasOnlyWords && (blanks[column] || row.Styles[column].IsString)
		fillsBlank = fillsBlank || !blanks[column] && s.blanksAbove != nil && (column >= len(s.blanksAbove) || s.blanksAbove[column])
	}
	s.isStaggered = s.isStaggered || hasOnlyWords && fillsBlank
	s.blanksAbove = nil
	if hasOnlyWords && len(row.Cells) > 1 {
		s.blanksAbove = blanks
	}
}

// readBelowRows reads what follows a sheet's rows.
func (r *sheetReader) readBelowRows() error {
	for !r.isEnded {
		found, err := r.tokens.nextChild()
		if !found {
			return err
		}
		switch string(r.tokens.tagName()) {
		case "mergeCells":
			return r.tokens.eachChild(r.shape.readMerge)
		case "sheetCalcPr":
			r.asksForCalculation = isTrue(string(attribute(r.tokens.tokenBody(), "fullCalcOnLoad")))
		}
		if err := r.tokens.skip(); err != nil {
			return err
		}
	}
	return nil
}

func (s *shapeFinder) readMerge(attributes []byte) {
	if area, ok := parseArea(attribute(attributes, "ref")); ok {
		s.Merges = append(s.Merges, area)
	}
}

// skipToMerges is for a preview, which has stopped among the rows. A sheet lists its merged cells after them all,
// so a large one is gone through only if its header may have several rows. Faults are for the run to report.
func (r *sheetReader) skipToMerges(size uint64) {
	const quickToSkip = 16 << 20
	if (size <= quickToSkip || r.shape.isStaggered) && r.tokens.skip() == nil {
		_ = r.readBelowRows()
	}
}

// parseArea reads a reference such as B7:C9.
func parseArea(reference []byte) (scan.Area, bool) {
	first, last, _ := bytes.Cut(reference, []byte(":"))
	isDigit := func(r rune) bool { return r >= '0' && r <= '9' }
	top, hasTop := parseIndex(first[max(bytes.IndexFunc(first, isDigit), 0):])
	bottom, hasBottom := parseIndex(last[max(bytes.IndexFunc(last, isDigit), 0):])
	area := scan.Area{Top: top - 1, Left: parseColumn(first), Bottom: bottom - 1, Right: parseColumn(last)}
	return area, hasTop && hasBottom && top > 0 && area.Left >= 0 && bottom >= top && area.Right >= area.Left
}

// totalRowsOf lists the rows that a sheet's tables declare as their totals.
func (a archive) totalRowsOf(sheetPart string) (rows []int, err error) {
	if !a.has(relationshipsPart(sheetPart)) {
		return nil, nil
	}
	related, err := a.relationshipsOf(sheetPart)
	if err != nil {
		return nil, err
	}
	for _, link := range related {
		if link.kind != "table" || !a.has(link.target) {
			continue
		}
		err := a.walk(link.target, func(e element) {
			if area, ok := parseArea([]byte(e.attribute("ref"))); ok && e.depth == 1 && e.attribute("totalsRowCount") == "1" {
				rows = append(rows, area.Bottom)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}
