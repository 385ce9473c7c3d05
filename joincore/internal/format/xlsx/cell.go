package xlsx

import (
	"bytes"
	"fmt"
	"time"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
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
	// format is set once the cell has a value, and section is the part of it that applied to a number or a date.
	format  *cellFormat
	section formatSection
}

// styleOf describes a cell that was read as this text.
func (c *cell) styleOf(text []byte) codec.Style {
	style := codec.Style{Kind: kind.Text, Spelling: codec.SpellingOf(text), NumberFormat: c.format.NumberFormat}
	isValue := c.kind == numberCell || c.kind == isoDateCell
	switch {
	case c.kind == booleanCell:
		return codec.Style{Kind: kind.Truth, Spelling: style.Spelling}
	case c.kind == errorCell && style.Spelling == codec.ErrorValue:
		style.NumberFormat = codec.NumberFormat{}
	case c.kind == numberCell && c.section.kind == idFormat:
	case isValue && style.Spelling == codec.Decimal:
		style.Kind = kind.Number
	case isValue && style.Spelling == codec.Clock:
		style.Kind = kind.Time
	case isValue && style.Spelling == codec.Day && (c.section.showsTime || len(text) > len(time.DateOnly)):
		style.Kind = kind.Timestamp
	case isValue && style.Spelling == codec.Day:
		style.Kind = kind.Date
	default:
		style.IsString = true
		if style.Code != textCode {
			style.NumberFormat = codec.NumberFormat{}
		}
	}
	// A number outside the calendar would show as ###.
	if style.Kind == kind.Number && c.section.kind >= dateFormat {
		style.NumberFormat = codec.NumberFormat{}
	}
	return style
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
	c.format = &generalFormat
	if styles := r.workbook.styles; c.style >= 0 && c.style < len(styles) {
		c.format = styles[c.style]
	}
	switch c.kind {
	case numberCell:
		r.text, c.section = appendNumber(r.text, stored, c.format.sections, r.workbook.date1904)
	case isoDateCell:
		r.text = appendISODate(r.text, stored, c.format.sections)
		c.section = c.format.sections.sectionFor(0)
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
