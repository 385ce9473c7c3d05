package xls

import (
	"cmp"
	"errors"
	"slices"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/text/scan"
)

// survey is what a first pass finds in a sheet: where its cells are, and all that it declares about them.
type survey struct {
	// cells is in the order of the rows.
	cells                            []place
	hiddenRows                       map[int]bool
	isManual, skipsCalculationOnSave bool
}

// place is where a record of cells begins in the stream.
type place struct {
	row    uint16
	offset uint32
}

// read goes through the sheet that begins at the next record, and tells rows of its shape.
func (s *survey) read(r *records, rows *book.Builder) error {
	if r.next() && r.id != recordBOF {
		return errors.New("it does not begin where the workbook says")
	}
	// A chart in the sheet has a BOF and an EOF of its own, and between them what look like cells.
	for depth := 1; depth > 0 && r.next(); {
		switch {
		case r.id == recordBOF:
			depth++
		case r.id == recordEOF:
			depth--
		case depth == 1:
			s.readRecord(r, rows)
		}
	}
	slices.SortStableFunc(s.cells, func(a, b place) int { return cmp.Compare(a.row, b.row) })
	rows.IsUncalculated = rows.IsUncalculated || s.isManual && s.skipsCalculationOnSave
	return r.err
}

func (s *survey) readRecord(r *records, rows *book.Builder) {
	const hiddenRowFlag, hiddenColumnFlag = 0x20, 0x01
	switch r.id {
	case recordNumber, recordRK, recordMulRK, recordLabelSST, recordLabel, recordRString, recordBoolErr, recordFormula:
		offset := uint32(r.start)
		s.cells = append(s.cells, place{uint16(r.uint16()), offset})
	case recordRow:
		row := r.uint16()
		r.skip(10)
		if r.uint8()&hiddenRowFlag != 0 {
			s.hiddenRows[row] = true
		}
	case recordColInfo:
		first := r.uint16()
		last := r.uint16()
		r.skip(4)
		if r.uint8()&hiddenColumnFlag != 0 {
			rows.HideColumns(first, last+1)
		}
	case recordMergeCells:
		for count := r.uint16(); count > 0 && r.err == nil; count-- {
			if area := readArea(r); area.Bottom >= area.Top && area.Right >= area.Left && area.Right < book.MaxColumns {
				rows.Merges = append(rows.Merges, area)
			}
		}
	case recordFeature11, recordFeature12:
		if row, ok := readTotalRow(*r); ok {
			rows.TotalRows = append(rows.TotalRows, row)
		}
	case recordUncalced:
		rows.IsUncalculated = true
	case recordCalcMode:
		s.isManual = r.uint16() == 0
	case recordSaveRecalc:
		s.skipsCalculationOnSave = r.uint16() == 0
	}
}

func readArea(r *records) (area scan.Area) {
	area.Top = r.uint16()
	area.Bottom = r.uint16()
	area.Left = r.uint16()
	area.Right = r.uint16()
	return area
}

// readTotalRow reads the declaration of a table. It takes a copy of the reader, as the cells do not depend on that being sound.
func readTotalRow(r records) (row int, ok bool) {
	r.skip(4)
	area := readArea(&r)
	r.skip(7)
	areas := r.uint16()
	// After the areas come the table's source, its id and its count of header rows.
	r.skip(6 + 8*areas + 12)
	return area.Bottom, r.uint32() == 1
}
