package xlsx

import (
	"fmt"
	"io"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmlzip"
)

// Rows is that of book.Workbook. Checksums come last, so an error may follow rows that looked sound.
func (w *Workbook) Rows(sheet book.Sheet, each func(*book.Row) error) (book.Findings, error) {
	index, err := w.IndexOf(sheet)
	if err != nil {
		return book.Findings{}, err
	}
	what := fmt.Sprintf("sheet %q", sheet.Name)
	part, err := w.parts.Find(w.tabParts[index], what, book.MaxSheetBytes)
	if err != nil {
		return book.Findings{}, err
	}
	totalRows, err := totalRowsOf(w.parts, w.tabParts[index])
	if err != nil {
		return book.Findings{}, err
	}
	text, err := xmlzip.Inflate(part)
	if err != nil {
		return book.Findings{}, book.Explain(what, err)
	}
	found, err := w.readSheet(sheet.Name, text, part.UncompressedSize64, each)
	found.TotalRows = totalRows
	return found, err
}

func (w *Workbook) readSheet(name string, text io.Reader, size uint64, each func(*book.Row) error) (book.Findings, error) {
	reader := sheetReader{workbook: w, tokens: xmlzip.NewTokenizer(text), shared: sharedStrings{part: w.shared}}
	reader.rows = book.Builder{Sheet: name, Date1904: w.date1904, IsUncalculated: w.uncalculated}
	more, err := reader.enterSheetData()
	for more && err == nil {
		more, err = reader.nextRow()
		if !more || err != nil {
			break
		}
		if stop := reader.rows.Hand(each); stop != nil {
			reader.skipToMerges(size)
			return book.Findings{Shape: reader.rows.Shape}, stop
		}
	}
	if err == nil {
		err = reader.readBelowRows()
	}
	if err == nil {
		err = reader.tokens.Drain()
	}
	if err == nil {
		err = reader.shared.verify()
	}
	if err != nil {
		return book.Findings{}, book.Explain(fmt.Sprintf("sheet %q", name), err)
	}
	return reader.rows.Findings(), nil
}

// sheetReader ignores the sheet's <dimension>, which is often wrong.
type sheetReader struct {
	workbook *Workbook
	tokens   *xmlzip.Tokenizer
	shared   sharedStrings

	rows   book.Builder
	stored []byte // the current cell's value as the file has it
	// isEnded says that the sheet has closed without any place for rows.
	isEnded bool
}

func (r *sheetReader) enterSheetData() (bool, error) {
	found, err := r.tokens.NextChild()
	if err != nil {
		return false, err
	}
	if !found || string(r.tokens.TagName()) != "worksheet" {
		return false, xmlzip.ErrMalformed
	}
	for {
		found, err := r.tokens.NextChild()
		switch {
		case !found:
			r.isEnded = true
			return false, err
		case string(r.tokens.TagName()) == "sheetData":
			return true, nil
		case string(r.tokens.TagName()) == "cols":
			err = r.tokens.EachChild(r.readColumn)
		default:
			err = r.tokens.Skip()
		}
		if err != nil {
			return false, err
		}
	}
}

func (r *sheetReader) nextRow() (bool, error) {
	if found, err := r.tokens.NextChildNamed("row"); !found {
		// A stray end tag must not pass for the end of the rows.
		if err == nil && string(r.tokens.TagName()) != "sheetData" {
			err = xmlzip.ErrMalformed
		}
		return false, err
	}
	if err := r.readRowAttributes(); err != nil {
		return false, err
	}
	for column := 0; ; column++ {
		if found, err := r.tokens.NextChildNamed("c"); !found {
			return true, err
		}
		current := cell{Cell: book.Cell{Column: column}}
		if err := r.readCell(&current); err != nil {
			return false, err
		}
		column = current.Column
	}
}

func (r *sheetReader) readRowAttributes() error {
	above := r.rows.Number
	r.rows.Start(above + 1)
	for name, value, rest := xmlzip.CutAttribute(r.tokens.Body()); len(name) > 0; name, value, rest = xmlzip.CutAttribute(rest) {
		switch string(name) {
		case "r":
			number, ok := xmlzip.ParseIndex(value)
			if !ok || number == 0 {
				return fmt.Errorf("the row after row %d has no valid number", above)
			}
			r.rows.Number = number
		case "hidden":
			r.rows.IsHidden = xmlzip.IsTrue(string(value))
		}
	}
	return nil
}
