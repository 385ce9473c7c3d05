package xlsx

import (
	"fmt"
	"io"

	"mrjoin/joincore/internal/format/codec"
)

// Row is a row of a sheet that holds anything.
type Row struct {
	// Number is the one that Excel shows.
	Number int
	// Cells start at column A and end at the last that is not empty. Styles has an entry for each.
	Cells  [][]byte
	Styles []codec.Style
}

// Findings is what a sheet says beside its cells.
type Findings struct {
	codec.Shape
	// Warning is about formulas that may never have been calculated.
	Warning string
}

// Rows calls each for every row of sheet, which is valid only during the call. An error from
// each ends the reading and is returned as it is, with the merged cells if they are in reach.
//
// Checksums come last, so an error may follow rows that looked sound.
func (w *Workbook) Rows(sheet Sheet, each func(*Row) error) (Findings, error) {
	index := w.tabIndex(sheet.Name)
	if index < 0 || w.tabs[index].kind != worksheetKind {
		return Findings{}, w.wrongSheet("the workbook has no sheet %q", sheet.Name)
	}
	what := fmt.Sprintf("sheet %q", sheet.Name)
	part, err := w.parts.find(w.tabs[index].part, what, MaxSheetBytes)
	if err != nil {
		return Findings{}, err
	}
	totalRows, err := w.parts.totalRowsOf(w.tabs[index].part)
	if err != nil {
		return Findings{}, err
	}
	text, err := inflate(part)
	if err != nil {
		return Findings{}, explain(what, err)
	}
	found, err := w.readSheet(sheet.Name, text, part.UncompressedSize64, each)
	found.TotalRows = totalRows
	return found, err
}

func (w *Workbook) readSheet(name string, text io.Reader, size uint64, each func(*Row) error) (Findings, error) {
	reader := sheetReader{workbook: w, name: name, tokens: newTokenizer(text), shared: sharedStrings{part: w.shared}}
	more, err := reader.enterSheetData()
	for more && err == nil {
		more, err = reader.nextRow()
		if !more || err != nil || len(reader.spans) == 0 {
			continue
		}
		row := reader.wholeRow()
		reader.shape.see(row)
		if stop := each(row); stop != nil {
			reader.skipToMerges(size)
			return Findings{Shape: reader.shape.Shape}, stop
		}
	}
	if err == nil {
		err = reader.readBelowRows()
	}
	if err == nil {
		err = reader.tokens.drain()
	}
	if err == nil {
		err = reader.shared.verify()
	}
	if err != nil {
		return Findings{}, explain(fmt.Sprintf("sheet %q", name), err)
	}
	return Findings{reader.shape.Shape, reader.placeholderWarning()}, nil
}

// sheetReader ignores the sheet's <dimension>, which is often wrong.
type sheetReader struct {
	workbook *Workbook
	name     string
	tokens   *tokenizer
	shared   sharedStrings

	rowNumber int
	text      []byte // of all cells in the row
	spans     []span // into text, by column
	row       Row
	stored    []byte // the current cell's value as the file has it

	shape shapeFinder
	// isEnded says that the sheet has closed without any place for rows.
	isEnded bool
	// asksForCalculation is the sheet's own Workbook.uncalculated.
	asksForCalculation bool
	// blankFormulas counts the formulas whose saved value is 0 or empty.
	blankFormulas     int
	firstBlankFormula string
}

func (r *sheetReader) enterSheetData() (bool, error) {
	found, err := r.tokens.nextChild()
	if err != nil {
		return false, err
	}
	if !found || string(r.tokens.tagName()) != "worksheet" {
		return false, errMalformed
	}
	for {
		found, err := r.tokens.nextChild()
		switch {
		case !found:
			r.isEnded = true
			return false, err
		case string(r.tokens.tagName()) == "sheetData":
			return true, nil
		case string(r.tokens.tagName()) == "cols":
			err = r.tokens.eachChild(r.shape.readColumn)
		default:
			err = r.tokens.skip()
		}
		if err != nil {
			return false, err
		}
	}
}

func (r *sheetReader) nextRow() (bool, error) {
	if found, err := r.tokens.nextChildNamed("row"); !found {
		// A stray end tag must not pass for the end of the rows.
		if err == nil && string(r.tokens.tagName()) != "sheetData" {
			err = errMalformed
		}
		return false, err
	}
	if err := r.readRowAttributes(); err != nil {
		return false, err
	}
	r.text, r.spans, r.row.Styles = r.text[:0], r.spans[:0], r.row.Styles[:0]
	for column := 0; ; column++ {
		if found, err := r.tokens.nextChildNamed("c"); !found {
			return true, err
		}
		current := cell{column: column}
		start := len(r.text)
		if err := r.readCell(&current); err != nil {
			return false, err
		}
		if len(r.text) > MaxRowBytes {
			return false, errRowTooLarge
		}
		column = current.column
		if len(r.text) > start {
			for len(r.spans) <= column {
				r.spans = append(r.spans, span{})
				r.row.Styles = append(r.row.Styles, codec.Style{})
			}
			r.row.Styles[column] = current.styleOf(r.text[start:])
			r.spans[column] = span{start, len(r.text)}
		}
	}
}

func (r *sheetReader) readRowAttributes() error {
	above := r.rowNumber
	r.rowNumber++
	r.shape.isRowHidden = false
	for name, value, rest := cutAttribute(r.tokens.tokenBody()); len(name) > 0; name, value, rest = cutAttribute(rest) {
		switch string(name) {
		case "r":
			number, ok := parseIndex(value)
			if !ok || number == 0 {
				return fmt.Errorf("the row after row %d has no valid number", above)
			}
			r.rowNumber = number
		case "hidden":
			r.shape.isRowHidden = isTrue(string(value))
		}
	}
	return nil
}

func (r *sheetReader) wholeRow() *Row {
	r.row.Number = r.rowNumber
	r.row.Cells = r.row.Cells[:0]
	for _, s := range r.spans {
		r.row.Cells = append(r.row.Cells, r.text[s.start:s.end:s.end])
	}
	return &r.row
}
