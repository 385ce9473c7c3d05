package into

import (
	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/format/xmledit"
)

// bandBytes keeps a band below the size at which excelize turns to a temporary file, which a page does not have.
const bandBytes = 1 << 20

// cellWriter has excelize write the added cells on an empty sheet, a band of rows at a time, and moves them to their slots.
type cellWriter struct {
	sheet  *sheet
	styles *styles

	// scratch is nil between bands. slots are those of the band, and size is about that of its XML.
	scratch *excelize.File
	stream  *excelize.StreamWriter
	slots   []slot
	size    int
}

func (w *cellWriter) write(at slot, cells []xlsx.Cell) (err error) {
	if w.scratch == nil {
		w.scratch = excelize.NewFile()
		if w.stream, err = w.scratch.NewStreamWriter("Sheet1"); err != nil {
			return err
		}
	}
	left := w.sheet.zone.Left
	row := make([]any, len(cells))
	for i := range cells {
		var cell excelize.Cell
		if cell.Value, err = valueOf(&cells[i], left+i, at.row); err != nil {
			return err
		}
		if cell.StyleID, err = w.styles.like(at.style, &cells[i]); err != nil {
			return err
		}
		row[i] = cell
		const tagBytes = 64
		w.size += tagBytes + len(cells[i].Text)
	}
	w.slots = append(w.slots, at)
	if err := w.stream.SetRow(book.CellName(left, at.row+1), row); err != nil || w.size < bandBytes {
		return err
	}
	return w.flush()
}

func (w *cellWriter) flush() error {
	if w.scratch == nil {
		return nil
	}
	if err := w.stream.Flush(); err != nil {
		return err
	}
	written, err := partOf(w.scratch, "xl/worksheets/sheet1.xml")
	if err != nil {
		return err
	}
	rows := written.Child("sheetData").All("row")
	if len(rows) != len(w.slots) {
		return fault.New(fault.Internal, "excelize wrote %d of %d rows", len(rows), len(w.slots))
	}
	prefix := w.sheet.data.Prefix()
	for i, at := range w.slots {
		w.sheet.Replace(at.start, at.end, xmledit.Prefixed(rows[i].Content(), prefix))
	}
	*w = cellWriter{sheet: w.sheet, styles: w.styles, slots: w.slots[:0]}
	return nil
}
