package ods

import (
	"cmp"
	"fmt"
	"sort"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/xmlzip"
	"mrjoin/joincore/internal/text/scan"
)

const (
	// MaxRows is what the largest sheets of LibreOffice hold.
	MaxRows = 1 << 24
	// MaxRepeatedBytes bounds what a sheet's repeated rows, cells and spaces add to it. Empty rows and cells add nothing.
	MaxRepeatedBytes = 256 << 20
)

// Rows is that of book.Workbook.
func (w *Workbook) Rows(sheet book.Sheet, each func(*book.Row) error) (book.Findings, error) {
	index, err := w.IndexOf(sheet)
	if err != nil {
		return book.Findings{}, err
	}
	r := sheetReader{formats: w.formats, each: each, rows: book.Builder{Sheet: sheet.Name, Date1904: w.date1904}}
	r.tokens, err = w.enterTable(w.places[index])
	if err == nil {
		err = r.readTable()
	}
	switch {
	case r.stop != nil:
		return book.Findings{Shape: r.rows.Shape}, r.stop
	case err != nil:
		return book.Findings{}, book.Explain(fmt.Sprintf("sheet %q", sheet.Name), err)
	}
	return r.rows.Findings(), nil
}

func (w *Workbook) enterTable(place int) (*xmlzip.Tokenizer, error) {
	tokens, err := w.enterPart(contentPart, book.MaxSheetBytes)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"body", "spreadsheet", "table"} {
		if err := enter(tokens, name); err != nil {
			return nil, err
		}
	}
	for range place {
		if err := tokens.Skip(); err != nil {
			return nil, err
		}
		if err := enter(tokens, "table"); err != nil {
			return nil, err
		}
	}
	return tokens, nil
}

type sheetReader struct {
	tokens  *xmlzip.Tokenizer
	formats map[string]*cellfmt.Format
	rows    book.Builder
	each    func(*book.Row) error
	// stop is the error with which each ended the reading.
	stop error

	// columns has the formats for cells without a style, in runs. A run costs the same however long it is.
	columns []columnRun
	// rowFormat comes before those, unless it is nil.
	rowFormat *cellfmt.Format
	// merges are those that start in the current row.
	merges []scan.Area
	cell   cell
	// repeated counts towards MaxRepeatedBytes.
	repeated int64
}

type columnRun struct {
	end    int
	format *cellfmt.Format
}

// readTable reads the rows and columns of the open table, however they are grouped.
func (r *sheetReader) readTable() error {
	return eachWithin(r.tokens, groupsRowsOrColumns, func(name []byte) error {
		switch string(name) {
		case "table-row":
			return r.readRow()
		case "table-column":
			return r.readColumn()
		}
		return r.tokens.Skip()
	})
}

func groupsRowsOrColumns(name []byte) bool {
	switch string(name) {
	case "table-rows", "table-header-rows", "table-row-group", "table-columns", "table-header-columns", "table-column-group":
		return true
	}
	return false
}

func (r *sheetReader) readColumn() error {
	attributes := r.tokens.Body()
	count, err := parseCount(attribute(attributes, "number-columns-repeated"))
	if err != nil {
		return err
	}
	first := 0
	if len(r.columns) > 0 {
		first = r.columns[len(r.columns)-1].end
	}
	if isHidden(attributes) {
		r.rows.HideColumns(first, first+count)
	}
	if first < book.MaxColumns {
		r.columns = append(r.columns, columnRun{first + count, r.formats[string(attribute(attributes, "default-cell-style-name"))]})
	}
	return r.tokens.Skip()
}

// formatAt returns the format of a cell in the current row, which may have a style of its own.
func (r *sheetReader) formatAt(column int, own *cellfmt.Format) *cellfmt.Format {
	if format := cmp.Or(own, r.rowFormat); format != nil {
		return format
	}
	run := sort.Search(len(r.columns), func(i int) bool { return r.columns[i].end > column })
	if run == len(r.columns) {
		return cellfmt.General
	}
	return cmp.Or(r.columns[run].format, cellfmt.General)
}

func (r *sheetReader) readRow() error {
	attributes := r.tokens.Body()
	count, err := parseCount(attribute(attributes, "number-rows-repeated"))
	if err != nil {
		return err
	}
	r.rows.Start(r.rows.Number + 1)
	r.rows.IsHidden = isHidden(attributes)
	r.rowFormat = r.formats[string(attribute(attributes, "default-cell-style-name"))]
	r.merges = r.merges[:0]
	if err := r.readCells(); err != nil {
		return err
	}
	last := r.rows.Number + count - 1
	if r.rows.Size() == 0 {
		r.rows.Number = min(last, MaxRows)
		return nil
	}
	if last > MaxRows {
		return &book.Error{Problem: fmt.Sprintf("sheet %q has more than the limit of %s", r.rows.Sheet, human.Count(MaxRows, "row")), Advice: book.SaveAsCSV}
	}
	const mergeBytes = 32
	if err := r.repeat(count-1, r.rows.Size()+mergeBytes*len(r.merges)); err != nil {
		return err
	}
	return r.handRows(last)
}

// handRows hands on the current row and its repeats.
func (r *sheetReader) handRows(last int) error {
	for number := r.rows.Number; number <= last && r.stop == nil; number++ {
		r.rows.Number = number
		for _, area := range r.merges {
			area.Top += number - 1
			area.Bottom += number - 1
			r.rows.Merges = append(r.rows.Merges, area)
		}
		r.stop = r.rows.Hand(r.each)
	}
	return r.stop
}

// repeat is called before something of that size is made so many more times.
func (r *sheetReader) repeat(times, size int) error {
	r.repeated += int64(times) * int64(size)
	if r.repeated > MaxRepeatedBytes {
		return book.TooLarge(fmt.Sprintf("what sheet %q repeats up to row %d", r.rows.Sheet, r.rows.Number), MaxRepeatedBytes)
	}
	return nil
}

// readCells reads those of the open row. A cell that a merged one covers takes its column like any other.
func (r *sheetReader) readCells() error {
	for column := 0; ; {
		found, err := r.tokens.NextChild()
		if !found {
			return err
		}
		if name := r.tokens.TagName(); string(name) != "table-cell" && string(name) != "covered-table-cell" {
			if err := r.tokens.Skip(); err != nil {
				return err
			}
			continue
		}
		if err := r.readCell(); err != nil {
			return err
		}
		if err := r.addCell(column); err != nil {
			return err
		}
		column = min(column+r.cell.count, book.MaxColumns)
	}
}

// addCell adds the cell that was read, and its repeats.
func (r *sheetReader) addCell(first int) error {
	c := &r.cell
	if (c.height > 1 || c.width > 1) && first < book.MaxColumns {
		r.merges = append(r.merges, scan.Area{Left: first, Bottom: min(c.height, MaxRows) - 1, Right: min(first+c.width, book.MaxColumns) - 1})
	}
	if c.isEmpty() {
		return nil
	}
	if first+c.count > book.MaxColumns {
		return fmt.Errorf("row %d has a cell outside columns A to XFD", r.rows.Number)
	}
	if err := r.repeat(c.count-1, len(c.value)+len(c.shown)+1); err != nil {
		return err
	}
	r.rows.IsUncalculated = r.rows.IsUncalculated || c.hasFormula && !c.hasParagraph && string(c.value) == "0"
	for column := first; column < first+c.count; column++ {
		typed := book.Cell{Column: column, Format: r.formatAt(column, c.format), HasFormula: c.hasFormula}
		if err := r.rows.Add(&typed, c.stored(&typed)); err != nil {
			return err
		}
	}
	return nil
}
