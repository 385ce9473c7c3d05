package book

import (
	"bytes"
	"fmt"
	"time"

	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
)

// CellType says how a cell's value is stored.
type CellType uint8

// The types of cell.
const (
	// Number is stored as a decimal, perhaps with an exponent.
	Number CellType = iota
	// Truth is stored as 1, -1 or true, and otherwise false.
	Truth
	ISODate
	Text
	ErrorValue
)

// Cell is what a file says of a cell beside its value.
type Cell struct {
	Column int // from 0, and below MaxColumns
	Type   CellType
	Format *cellfmt.Format
	// HasValue tells a formula that gave an empty text from one that was never calculated.
	HasFormula, HasValue bool
}

// appendText appends what a stored value reads as.
func (c *Cell) appendText(dst, stored []byte, date1904 bool) ([]byte, cellfmt.Reading) {
	switch c.Type {
	case Number:
		return c.Format.AppendNumber(dst, stored, date1904)
	case ISODate:
		return c.Format.AppendISODate(dst, stored)
	case Truth:
		if string(stored) == "1" || string(stored) == "-1" || bytes.EqualFold(stored, []byte("true")) {
			return append(dst, "TRUE"...), cellfmt.Reading{}
		}
		return append(dst, "FALSE"...), cellfmt.Reading{}
	}
	return append(dst, stored...), cellfmt.Reading{}
}

// styleOf describes a cell that was read as this text.
func (c *Cell) styleOf(text []byte, reading cellfmt.Reading) codec.Style {
	style := codec.Style{Kind: kind.Text, Spelling: codec.SpellingOf(text), NumberFormat: c.Format.NumberFormat}
	isValue := c.Type == Number || c.Type == ISODate
	switch {
	case c.Type == Truth:
		return codec.Style{Kind: kind.Truth, Spelling: style.Spelling}
	case c.Type == ErrorValue && style.Spelling == codec.ErrorValue:
		style.NumberFormat = codec.NumberFormat{}
	case c.Type == Number && reading.IsID:
	case isValue && style.Spelling == codec.Decimal:
		style.Kind = kind.Number
	case isValue && style.Spelling == codec.Clock:
		style.Kind = kind.Time
	case isValue && style.Spelling == codec.Day && (reading.ShowsTime || len(text) > len(time.DateOnly)):
		style.Kind = kind.Timestamp
	case isValue && style.Spelling == codec.Day:
		style.Kind = kind.Date
	default:
		style.IsString = true
		if style.Code != cellfmt.TextCode {
			style.NumberFormat = codec.NumberFormat{}
		}
	}
	// A number outside the calendar would show as ###.
	if style.Kind == kind.Number && reading.IsMoment {
		style.NumberFormat = codec.NumberFormat{}
	}
	return style
}

// MissingText is the damage of a cell that points past the workbook's shared strings.
func MissingText(column, rowNumber int) error {
	return fmt.Errorf("the text of cell %s is missing", CellName(column, rowNumber))
}
