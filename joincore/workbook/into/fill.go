package into

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/sheetcell"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
)

// filler goes down the zone, and gives each row its cells.
type filler struct {
	writer *cellWriter
	// slots are those that are still to come.
	slots []slot
	blank []xlsx.Cell
}

// fill writes the added columns.
func (s *sheet) fill(added *codec.Sheet, rows *tableRows, files *shuffle.Files, reader *scan.Reader) error {
	neighbour := s.columns.neighbourOf(s.zone.Left)
	slots, err := s.findSlots(neighbour)
	if err != nil {
		return err
	}
	dressMergedHeader(slots, rows.header)
	styles, err := openStyles(s.book)
	if err != nil {
		return err
	}
	f := &filler{writer: &cellWriter{sheet: s, styles: styles}, slots: slots, blank: make([]xlsx.Cell, len(added.Keep))}
	if err := f.putHeader(rows.header, added.Header); err != nil {
		return err
	}
	if err := f.putData(rows.data, added, s.book.CountsFrom1904(), files, reader); err != nil {
		return err
	}
	if err := f.dressUpTo(s.zone.Bottom + 1); err != nil {
		return err
	}
	if err := f.writer.flush(); err != nil {
		return err
	}
	s.setWidths(widthsOf(added, s.columns.width(neighbour)))
	return styles.save()
}

// dressMergedHeader is for a neighbour that is merged downwards, whose style may be only in its first cell.
func dressMergedHeader(slots []slot, header int) {
	for i := 1; i < len(slots) && slots[i].row <= header; i++ {
		if slots[i].style == 0 {
			slots[i].style = slots[i-1].style
		}
	}
}

// widthsOf gives each column its neighbour's, or more if its name or its cells need that.
func widthsOf(added *codec.Sheet, neighbour float64) (widths []float64) {
	const filterButton, margin, widest = 3, 1, 60
	for i, name := range added.Header {
		needed := max(xlsx.DisplayWidth([]byte(name))+filterButton, added.Cells[i].Width) + margin
		widths = append(widths, max(neighbour, float64(min(needed, widest))))
	}
	return widths
}

func (f *filler) putHeader(row int, names []string) error {
	if row < 0 {
		return nil
	}
	var cells []xlsx.Cell
	for _, name := range names {
		cells = append(cells, xlsx.Cell{Text: []byte(name)})
	}
	return f.put(row, cells)
}

func (f *filler) putData(rows []int, added *codec.Sheet, from1904 bool, files *shuffle.Files, reader *scan.Reader) error {
	columns := make([]sheetcell.Column, len(added.Cells))
	for i := range columns {
		columns[i].Cells = &added.Cells[i]
	}
	cells := make([]xlsx.Cell, len(columns))
	next := 0
	return added.EachTagged(files, reader, func(texts, tags [][]byte) error {
		for i := range columns {
			cells[i] = columns[i].Cell(texts[i], tags)
			if from1904 && columns[i].IsDay && cells[i].Type == xlsx.Number {
				cells[i] = countFrom1904(cells[i], texts[i])
			}
		}
		next++
		return f.put(rows[next-1], cells)
	})
}

func (f *filler) put(row int, cells []xlsx.Cell) error {
	if err := f.dressUpTo(row); err != nil {
		return err
	}
	if len(f.slots) == 0 || f.slots[0].row != row {
		return refuse(fault.Input, saveAsXLSX, "the sheet's file has row %d out of order", row+1)
	}
	return f.putNext(cells)
}

// dressUpTo gives empty cells to the rows that are no data, so that a total row's line and colour go on.
func (f *filler) dressUpTo(row int) error {
	for len(f.slots) > 0 && f.slots[0].row < row {
		if err := f.putNext(f.blank); err != nil {
			return err
		}
	}
	return nil
}

func (f *filler) putNext(cells []xlsx.Cell) error {
	next := f.slots[0]
	f.slots = f.slots[1:]
	return f.writer.write(next, cells)
}
