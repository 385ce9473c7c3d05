package xlsx

import (
	"bytes"
	"fmt"
)

type cellType uint8

const (
	numberCell cellType = iota
	sharedCell
	booleanCell
	isoDateCell
	textCell // an inline string or the text result of a formula
	errorCell
)

type cell struct {
	column     int // from 0
	style      int
	kind       cellType
	hasFormula bool
	hasValue   bool
}

// readCell appends the text of the open <c> to the row.
func (r *sheetReader) readCell(c *cell) error {
	if err := r.readCellAttributes(c); err != nil {
		return err
	}
	if err := r.readCellContent(c); err != nil {
		return err
	}
	stored := r.stored
	if c.kind != textCell {
		stored = bytes.TrimSpace(stored)
	}
	if c.hasFormula {
		if err := r.checkFormula(c, stored); err != nil {
			return err
		}
	}
	if len(stored) == 0 {
		return nil
	}
	return r.appendValue(c, stored)
}

func (r *sheetReader) readCellAttributes(c *cell) error {
	for name, value, rest := cutAttribute(r.tokens.tokenBody()); len(name) > 0; name, value, rest = cutAttribute(rest) {
		switch string(name) {
		case "r":
			c.column = parseColumn(value)
		case "s":
			c.style, _ = parseIndex(value)
		case "t":
			c.kind = parseCellType(value)
		}
	}
	if c.column < 0 || c.column >= MaxColumns {
		return fmt.Errorf("row %d has a cell outside columns A to XFD", r.rowNumber)
	}
	return nil
}

func parseCellType(attribute []byte) cellType {
	switch string(attribute) {
	case "n", "":
		return numberCell
	case "s":
		return sharedCell
	case "b":
		return booleanCell
	case "d":
		return isoDateCell
	case "e":
		return errorCell
	}
	return textCell
}

func (r *sheetReader) readCellContent(c *cell) error {
	r.stored = r.stored[:0]
	inline := false
	for {
		found, err := r.tokens.nextChild()
		if !found {
			return err
		}
		switch name := r.tokens.tagName(); {
		case string(name) == "v" && !inline:
			c.hasValue = true
			r.stored, err = r.tokens.appendText(r.stored[:0])
		case string(name) == "is":
			c.hasValue, c.kind, inline = true, textCell, true
			r.stored, err = r.tokens.appendRichText(r.stored[:0])
		default:
			c.hasFormula = c.hasFormula || string(name) == "f"
			err = r.tokens.skip()
		}
		if err != nil {
			return err
		}
	}
}

func (r *sheetReader) appendValue(c *cell, stored []byte) error {
	var format numberFormat
	if styles := r.workbook.styles; c.style >= 0 && c.style < len(styles) {
		format = styles[c.style]
	}
	switch c.kind {
	case numberCell:
		r.text = appendNumber(r.text, stored, format, r.workbook.date1904)
	case isoDateCell:
		r.text = appendISODate(r.text, stored, format)
	case booleanCell:
		if isTrue(string(stored)) || string(stored) == "-1" {
			r.text = append(r.text, "TRUE"...)
		} else {
			r.text = append(r.text, "FALSE"...)
		}
	case sharedCell:
		return r.appendShared(c, stored)
	default:
		r.text = append(r.text, stored...)
	}
	return nil
}

func (r *sheetReader) appendShared(c *cell, stored []byte) error {
	if index, ok := parseIndex(stored); ok {
		if text, found, err := r.shared.lookUp(index); found || err != nil {
			r.text = append(r.text, text...)
			return err
		}
	}
	return fmt.Errorf("the text of cell %s is missing", cellName(c.column, r.rowNumber))
}
