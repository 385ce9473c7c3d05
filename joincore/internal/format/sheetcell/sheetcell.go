// Package sheetcell turns the texts of a result into the typed cells of a workbook.
package sheetcell

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"time"

	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/numfmt"
	"mrjoin/joincore/internal/format/xlsx"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/value"
)

// Column makes the cells of one column from their texts.
type Column struct {
	*codec.Cells
	// IsDay says that the last cell, if it is a number, counts days from 1900.
	IsDay bool
	// typed holds the number and the code of the last cell.
	typed numfmt.Typed
	// ids has the formats of ids that have been met, by their codes.
	ids map[string]*cellfmt.IDFormat
}

// Cell is valid until the next call. What a spreadsheet cannot hold as a value stays a string.
func (c *Column) Cell(text []byte, tags [][]byte) xlsx.Cell {
	if len(text) == 0 {
		return xlsx.Cell{}
	}
	source, style := c.Of(text, tags)
	c.typed.Code = c.typed.Code[:0]
	c.IsDay = false
	switch {
	case source.From == codec.FromText && c.readText(text, source):
		return xlsx.Cell{Type: xlsx.Number, Text: c.typed.Number, Code: c.typed.Code}
	case style == nil:
		return xlsx.Cell{Text: text}
	case style.Kind == kind.Truth:
		return xlsx.Cell{Type: xlsx.Truth, Text: text}
	case style.Spelling == codec.ErrorValue && !style.IsString:
		return xlsx.Cell{Type: xlsx.ErrorValue, Text: text}
	}
	cell := xlsx.Cell{Text: text}
	if !style.IsString {
		if !c.readValue(text, source.From, style) {
			return cell
		}
		cell = xlsx.Cell{Type: xlsx.Number, Text: c.typed.Number}
	}
	if style.Code != "" {
		c.typed.Code = append(c.typed.Code[:0], style.Code...)
	}
	cell.Code = c.typed.Code
	cell.BuiltIn = style.BuiltIn
	return cell
}

func (c *Column) readText(text []byte, source *codec.Source) bool {
	switch c.TextAs {
	case codec.Decimal:
		return c.typed.ReadAmount(text, source.Decimal).HasNumber()
	case codec.Day:
		c.IsDay = true
		return c.typed.ReadDate(text, source.DateOrder).HasNumber()
	default:
		return false
	}
}

// readValue reads a cell whose file gave its type. The code is for one that has no format of its own.
func (c *Column) readValue(text []byte, from codec.Provenance, style *codec.Style) (ok bool) {
	switch {
	case style.Kind == kind.Text:
		c.typed.Number, ok = c.idFormat(style.Code).AppendNumber(c.typed.Number[:0], text)
		return ok
	case style.Spelling == codec.Day:
		c.IsDay = true
		return c.readDay(text, from, style.Kind == kind.Timestamp)
	case style.Spelling == codec.Clock:
		return c.readClock(text)
	}
	c.typed.Number = append(c.typed.Number[:0], text...)
	return from == codec.FromSheet || c.formatNumber(text, from)
}

func (c *Column) idFormat(code string) *cellfmt.IDFormat {
	if c.ids == nil {
		c.ids = map[string]*cellfmt.IDFormat{}
	}
	if c.ids[code] == nil {
		c.ids[code] = cellfmt.NewIDFormat(code)
	}
	return c.ids[code]
}

// formatNumber finds the code that shows all of a number. It reports false if a spreadsheet would change the number.
func (c *Column) formatNumber(text []byte, from codec.Provenance) bool {
	unsigned := bytes.TrimPrefix(text, []byte("-"))
	whole, rest := value.CutDigits(unsigned)
	fraction, exponent := value.CutDigits(bytes.TrimPrefix(rest, []byte(".")))
	digits := len(whole) + len(bytes.TrimRight(fraction, "0"))
	zeros := 0
	if whole[0] == '0' {
		zeros = len(fraction) - len(bytes.TrimLeft(fraction, "0"))
		digits -= len(whole) + zeros
	}
	// Only the last places of a long mean may go.
	const keptPlaces = 4
	isMean := from == codec.FromFigures && len(whole)+keptPlaces <= numfmt.Digits
	switch {
	case len(exponent) > 0:
		return from != codec.FromFigures && isFloat(text, digits)
	case len(whole) > numfmt.Digits, digits > numfmt.Digits && !isMean && !isFloat(text, digits):
		return false
	}
	// Below 0.0001, General may turn to an exponent.
	showsInGeneral := len(unsigned) <= numfmt.GeneralWidth && !bytes.HasSuffix(fraction, []byte("0")) && zeros < 4
	if !showsInGeneral {
		c.typed.Code = numfmt.AppendPlaces(c.typed.Code, min(len(fraction), numfmt.Digits-len(whole)+zeros, numfmt.MaxPlaces))
	}
	return true
}

// isFloat reports whether a number with so many digits is no more than a float64, which is what a spreadsheet stores.
func isFloat(text []byte, digits int) bool {
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil || number == 0 {
		return err == nil && digits <= 0
	}
	shortest := strconv.FormatFloat(math.Abs(number), 'e', -1, 64)
	return digits <= numfmt.Digits || digits == strings.IndexByte(shortest, 'e')-len(".")
}

// readDay leaves out an offset, so that a timestamp shows its own clock.
func (c *Column) readDay(text []byte, from codec.Provenance, hasTime bool) bool {
	day := numfmt.ISODay(text)
	serial, isSure := numfmt.Serial(day)
	if from == codec.FromSheet && day.Year == 1900 && day.Month <= 2 {
		// Excel counts a 29 February 1900, and the cell was read that way.
		serial = int64(31*(day.Month-1) + day.Day)
	} else if _, isDay := value.ReadISO(text[:len(time.DateOnly)]); !isDay || !isSure {
		return false
	}
	clock, _ := numfmt.CutClock(bytes.TrimPrefix(text[len(time.DateOnly):], []byte(" ")))
	c.typed.Number = numfmt.AppendSerial(c.typed.Number[:0], serial, clock.Duration)
	c.typed.Code = append(c.typed.Code, "yyyy-mm-dd"...)
	if hasTime || clock.HourDigits > 0 {
		clock.HasSeconds = true
		c.typed.Code = clock.AppendCode(append(c.typed.Code, " hh"...))
	}
	return true
}

// readClock refuses a negative duration, which Excel would show as ###.
func (c *Column) readClock(text []byte) bool {
	const mostHourDigits = 6
	clock, _ := numfmt.CutClock(text)
	if clock.HourDigits == 0 || clock.HourDigits > mostHourDigits {
		return false
	}
	c.typed.Number = numfmt.AppendSerial(c.typed.Number[:0], 0, clock.Duration)
	hours := "hh"
	if clock.Duration >= 24*time.Hour {
		hours = "[h]"
	}
	c.typed.Code = clock.AppendCode(append(c.typed.Code, hours...))
	return true
}
