package book

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
)

// ShapeFinder gathers a sheet's merged cells, and what it hides.
type ShapeFinder struct {
	codec.Shape
	// unseen has the hidden columns that have held nothing so far, in order.
	unseen    []int
	hiddenEnd int
	// blanksAbove marks the blank cells of the latest row, if that is near the top and could be an upper row of a header.
	blanksAbove []bool
	// IsStaggered says that words stand below such a blank.
	IsStaggered bool
}

// HideColumns notes the hidden columns from first up to end. Files list them from the left, so any others are passed over.
func (s *ShapeFinder) HideColumns(first, end int) {
	for column := max(first, s.hiddenEnd); column < min(end, MaxColumns); column++ {
		s.unseen = append(s.unseen, column)
		s.hiddenEnd = column + 1
	}
}

func (s *ShapeFinder) see(row *Row, isHidden bool) {
	if isHidden {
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

func (s *ShapeFinder) seeTopRow(row *Row) {
	hasOnlyWords, fillsBlank := true, false
	blanks := make([]bool, len(row.Cells))
	for column, cell := range row.Cells {
		blanks[column] = len(cell) == 0
		hasOnlyWords = hasOnlyWords && (blanks[column] || row.Styles[column].IsString)
		fillsBlank = fillsBlank || !blanks[column] && s.blanksAbove != nil && (column >= len(s.blanksAbove) || s.blanksAbove[column])
	}
	s.IsStaggered = s.IsStaggered || hasOnlyWords && fillsBlank
	s.blanksAbove = nil
	if hasOnlyWords && len(row.Cells) > 1 {
		s.blanksAbove = blanks
	}
}
