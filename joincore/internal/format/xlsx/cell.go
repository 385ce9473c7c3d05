package xlsx

import (
	"bytes"
	"fmt"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmlzip"
)

type cell struct {
	book.Cell
	style int
	// isShared says that its value is the index of a shared string.
	isShared bool
}

// readCell adds the open <c> to the row.
func (r *sheetReader) readCell(c *cell) error {
	if err := r.readCellAttributes(c); err != nil {
		return err
	}
	if err := r.readCellContent(c); err != nil {
		return err
	}
	c.Format = r.workbook.styles.At(c.style)
	stored := r.stored
	if c.Type != book.Text {
		stored = bytes.TrimSpace(stored)
	}
	if c.isShared && len(stored) > 0 {
		return r.addShared(c, stored)
	}
	return r.rows.Add(&c.Cell, stored)
}

func (r *sheetReader) readCellAttributes(c *cell) error {
	for name, value, rest := xmlzip.CutAttribute(r.tokens.Body()); len(name) > 0; name, value, rest = xmlzip.CutAttribute(rest) {
		switch string(name) {
		case "r":
			c.Column = ParseColumn(value)
		case "s":
			c.style, _ = xmlzip.ParseIndex(value)
		case "t":
			c.Type = parseCellType(value)
			c.isShared = string(value) == "s"
		}
	}
	if c.Column < 0 || c.Column >= book.MaxColumns {
		return fmt.Errorf("row %d has a cell outside columns A to XFD", r.rows.Number)
	}
	return nil
}

func parseCellType(attribute []byte) book.CellType {
	switch string(attribute) {
	case "n", "s", "":
		return book.Number
	case "b":
		return book.Truth
	case "d":
		return book.ISODate
	case "e":
		return book.ErrorValue
	}
	return book.Text
}

func (r *sheetReader) readCellContent(c *cell) error {
	r.stored = r.stored[:0]
	inline := false
	for {
		found, err := r.tokens.NextChild()
		if !found {
			return err
		}
		switch name := r.tokens.TagName(); {
		case string(name) == "v" && !inline:
			c.HasValue = true
			r.stored, err = appendString(r.tokens, r.stored[:0])
		case string(name) == "is":
			c.HasValue = true
			c.Type = book.Text
			c.isShared = false
			inline = true
			r.stored, err = appendRichText(r.tokens, r.stored[:0])
		default:
			c.HasFormula = c.HasFormula || string(name) == "f"
			err = r.tokens.Skip()
		}
		if err != nil {
			return err
		}
	}
}

func (r *sheetReader) addShared(c *cell, stored []byte) error {
	if index, ok := xmlzip.ParseIndex(stored); ok {
		text, found, err := r.shared.lookUp(index)
		if err != nil {
			return err
		}
		if found {
			c.Type = book.Text
			return r.rows.Add(&c.Cell, text)
		}
	}
	return book.MissingText(c.Column, r.rows.Number)
}
