package xls

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"mrjoin/joincore/internal/format/book"
)

// Rows is that of book.Workbook.
func (w *Workbook) Rows(sheet book.Sheet, each func(*book.Row) error) (book.Findings, error) {
	index, err := w.IndexOf(sheet)
	if err != nil {
		return book.Findings{}, err
	}
	what := fmt.Sprintf("sheet %q", sheet.Name)
	r := sheetReader{workbook: w, records: records{stream: w.stream, end: w.starts[index]}}
	r.rows = book.Builder{Sheet: sheet.Name, Date1904: w.date1904}
	found := survey{hiddenRows: map[int]bool{}}
	if err := found.read(&r.records, &r.rows); err != nil {
		return book.Findings{}, book.Explain(what, err)
	}
	for cells := found.cells; len(cells) > 0; {
		row := cells[0].row
		r.rows.Start(int(row) + 1)
		r.rows.IsHidden = found.hiddenRows[int(row)]
		for ; len(cells) > 0 && cells[0].row == row; cells = cells[1:] {
			r.moveTo(int(cells[0].offset))
			if err := r.readCells(); err != nil {
				return book.Findings{}, book.Explain(what, err)
			}
		}
		if stop := r.rows.Hand(each); stop != nil {
			return book.Findings{Shape: r.rows.Shape}, stop
		}
	}
	// Programs that cannot calculate seldom say so. They leave these traces, and no result.
	if !r.rows.HasResults && (!w.namesCalculator || r.asksForCalculation) {
		r.rows.IsUncalculated = true
	}
	return r.rows.Findings(), nil
}

type sheetReader struct {
	records
	workbook *Workbook
	rows     book.Builder
	// stored is scratch space for a value.
	stored []byte
	// asksForCalculation says that a formula wants to be calculated when the file is opened.
	asksForCalculation bool
}

// readCells adds the cell of the current record to the row, or its several cells.
func (r *sheetReader) readCells() error {
	const rkBytes = 6
	r.skip(2)
	column := r.uint16()
	count := 1
	if r.id == recordMulRK {
		count = len(r.unread) / rkBytes
	}
	if column+count > book.MaxColumns {
		return fmt.Errorf("row %d has a cell outside columns A to XFD", r.rows.Number)
	}
	for i := range count {
		cell := book.Cell{Column: column + i, Format: r.workbook.styles.At(r.uint16()), HasValue: true}
		stored := r.readValue(&cell)
		if r.err != nil {
			return r.err
		}
		if err := r.rows.Add(&cell, stored); err != nil {
			return err
		}
	}
	return r.err
}

// readValue sets the cell's type, and returns its value as an xlsx file would store it.
func (r *sheetReader) readValue(cell *book.Cell) []byte {
	switch r.id {
	case recordNumber:
		return r.number(math.Float64frombits(r.uint(8)))
	case recordRK, recordMulRK:
		return r.number(rkValue(uint32(r.uint(4))))
	case recordLabelSST:
		cell.Type = book.Text
		text, found := r.workbook.shared.lookUp(r.uint32())
		if !found {
			r.fail(book.MissingText(cell.Column, r.rows.Number))
		}
		return text
	case recordBoolErr:
		value := r.uint8()
		if r.uint8() != 0 {
			return r.errorValue(cell, value)
		}
		return r.truth(cell, value)
	case recordFormula:
		return r.readResult(cell)
	}
	return r.readText(cell)
}

// readResult reads a formula's saved value. What is no number hides in the bits of a NaN.
func (r *sheetReader) readResult(cell *book.Cell) []byte {
	const text, truth, failure, emptyText = 0, 1, 2, 3
	const calculateOnLoad = 0x02
	cell.HasFormula = true
	result := r.uint(8)
	r.asksForCalculation = r.uint16()&calculateOnLoad != 0 || r.asksForCalculation
	if result>>48 != 0xFFFF {
		return r.number(math.Float64frombits(result))
	}
	value := int(byte(result >> 16))
	switch byte(result) {
	case text:
		if r.moveToString() {
			return r.readText(cell)
		}
	case truth:
		return r.truth(cell, value)
	case failure:
		return r.errorValue(cell, value)
	case emptyText:
		cell.Type = book.Text
	}
	return nil
}

// moveToString goes from a formula to its text, past the definition that it may share with other cells.
func (r *sheetReader) moveToString() bool {
	for r.next() {
		if r.id != recordShrFmla && r.id != recordArray && r.id != recordTable && r.id != recordContinue {
			return r.id == recordString
		}
	}
	return false
}

func (r *sheetReader) readText(cell *book.Cell) []byte {
	cell.Type = book.Text
	r.stored = r.appendString(r.stored[:0], r.uint16())
	return r.stored
}

func (r *sheetReader) number(value float64) []byte {
	r.stored = strconv.AppendFloat(r.stored[:0], value, 'f', -1, 64)
	return r.stored
}

func (r *sheetReader) truth(cell *book.Cell, value int) []byte {
	cell.Type = book.Truth
	r.stored = strconv.AppendBool(r.stored[:0], value != 0)
	return r.stored
}

var errorValues = map[int]string{
	0x00: "#NULL!", 0x07: "#DIV/0!", 0x0F: "#VALUE!", 0x17: "#REF!", 0x1D: "#NAME?", 0x24: "#NUM!", 0x2A: "#N/A", 0x2B: "#GETTING_DATA",
}

func (r *sheetReader) errorValue(cell *book.Cell, code int) []byte {
	cell.Type = book.ErrorValue
	r.stored = append(r.stored[:0], cmp.Or(errorValues[code], "#N/A")...)
	return r.stored
}

// rkValue unpacks a number of 30 bits: an integer or the top of a float, perhaps in hundredths.
func rkValue(rk uint32) float64 {
	const inHundredths, isInteger = 1, 2
	value := math.Float64frombits(uint64(rk&^3) << 32)
	if rk&isInteger != 0 {
		value = float64(int32(rk) >> 2)
	}
	if rk&inHundredths != 0 {
		return value / 100
	}
	return value
}
