package ods

import (
	"bytes"
	"cmp"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/cellfmt"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/format/xmlzip"
)

// cell is a cell as the file has it.
type cell struct {
	// count is how often it stands in its row. A merged cell is higher or wider than 1.
	count, height, width int
	// format is nil if it has no style of its own.
	format    *cellfmt.Format
	valueType valueType
	// value is that of the attribute which its type asks for. currency is a code such as EUR.
	value, currency []byte
	// shown is the text of its paragraphs.
	shown                              []byte
	hasValue, hasParagraph, hasFormula bool
	isError                            bool
	scratch                            []byte
}

type valueType uint8

const (
	untyped valueType = iota
	floatValue
	percentageValue
	currencyValue
	dateValue
	timeValue
	booleanValue
	stringValue
)

// valueTypes has the attribute that holds the value of each type.
var valueTypes = map[string]struct {
	valueType
	attribute string
}{
	"float": {floatValue, "value"}, "percentage": {percentageValue, "value"}, "currency": {currencyValue, "value"},
	"date": {dateValue, "date-value"}, "time": {timeValue, "time-value"},
	"boolean": {booleanValue, "boolean-value"}, "string": {stringValue, "string-value"},
}

func (c *cell) isEmpty() bool { return len(c.value) == 0 && len(c.shown) == 0 && !c.hasFormula }

// readCell reads the open cell to its end.
func (r *sheetReader) readCell() (err error) {
	c := &r.cell
	*c = cell{count: 1, height: 1, width: 1, value: c.value[:0], currency: c.currency[:0], shown: c.shown[:0], scratch: c.scratch}
	attributes := r.tokens.Body()
	valueName := ""
	for name, value, rest := xmlzip.CutAttribute(attributes); len(name) > 0; name, value, rest = xmlzip.CutAttribute(rest) {
		switch string(localName(name)) {
		case "number-columns-repeated":
			c.count, err = parseCount(value)
		case "number-rows-spanned":
			c.height, err = parseCount(value)
		case "number-columns-spanned":
			c.width, err = parseCount(value)
		case "style-name":
			c.format = cmp.Or(r.formats[string(value)], cellfmt.General)
		case "formula":
			c.hasFormula = len(value) > 0
		case "currency":
			c.currency, err = xmlzip.AppendValue(c.currency, value)
		case "value-type":
			// LibreOffice gives the type a second time, and only there says that it is an error.
			c.isError = c.isError || string(value) == "error"
			if known, ok := valueTypes[string(value)]; ok {
				c.valueType = known.valueType
				valueName = known.attribute
			}
		}
		if err != nil {
			return err
		}
	}
	if valueName != "" {
		value := attribute(attributes, valueName)
		c.hasValue = value != nil
		if c.value, err = xmlzip.AppendValue(c.value, value); err != nil {
			return err
		}
	}
	return r.readShown()
}

// The formats for a value whose style does not show its type.
var (
	plainPercentage = cellfmt.New("0.00%")
	plainDate       = cellfmt.New("yyyy-mm-dd")
	plainTimestamp  = cellfmt.New("yyyy-mm-dd hh:mm:ss")
	plainDuration   = cellfmt.New("[h]:mm:ss")
)

// stored gives typed its type, settles its format, and returns the value as an xlsx file would store it.
func (c *cell) stored(typed *book.Cell) []byte {
	typed.HasValue = c.hasValue || c.hasParagraph || c.valueType == stringValue
	value := bytes.TrimSpace(c.value)
	switch {
	case c.showsError():
		typed.Type = book.ErrorValue
		if len(c.shown) == 0 {
			return value
		}
		return excelError(c.shown)
	case c.valueType == stringValue && len(c.value) > 0:
		typed.Type = book.Text
		return c.value
	case len(value) == 0:
		typed.Type = book.Text
		return c.shown
	case c.valueType == booleanValue, c.standsForTruth(typed.Format):
		typed.Type = book.Truth
	case c.valueType == dateValue:
		return storedDate(typed, value)
	case c.valueType == timeValue:
		return c.storedTime(typed, value)
	case c.valueType == percentageValue && typed.Format == cellfmt.General:
		typed.Format = plainPercentage
	case c.valueType == currencyValue && typed.Format == cellfmt.General && len(c.currency) > 0:
		typed.Format = cellfmt.New("#,##0.00 [$" + string(c.currency) + "]")
	}
	return value
}

// showsError also knows the errors of older programs, which save them as 0 or as no text.
func (c *cell) showsError() bool {
	if c.isError || !c.hasFormula || len(c.value) > 0 && string(c.value) != "0" {
		return c.isError
	}
	return codec.SpellingOf(c.shown) == codec.ErrorValue || bytes.HasPrefix(c.shown, []byte("Err:"))
}

var numberedErrors = map[string]string{
	"502": "#NUM!", "503": "#NUM!", "504": "#VALUE!", "511": "#VALUE!", "519": "#VALUE!",
	"521": "#NULL!", "524": "#REF!", "525": "#NAME?", "532": "#DIV/0!",
}

// excelError gives an error that LibreOffice only numbers, such as Err:502, its name in Excel.
func excelError(shown []byte) []byte {
	if number, isNumbered := bytes.CutPrefix(shown, []byte("Err:")); isNumbered {
		return []byte(cmp.Or(numberedErrors[string(number)], "#N/A"))
	}
	return shown
}

// standsForTruth knows the result of a test, which LibreOffice saves as a number, and shows as a word in its own language.
func (c *cell) standsForTruth(format *cellfmt.Format) bool {
	if c.valueType != floatValue || string(c.value) != "0" && string(c.value) != "1" {
		return false
	}
	first, _ := utf8.DecodeRune(c.shown)
	showsWord := format == cellfmt.General && unicode.IsLetter(first) || codec.SpellingOf(c.shown) == codec.TruthValue
	return format == truthFormat || c.hasFormula && showsWord
}

func storedDate(typed *book.Cell, value []byte) []byte {
	typed.Type = book.ISODate
	if !typed.Format.Usual().IsMoment {
		typed.Format = plainDate
		if len(value) > len(time.DateOnly) {
			typed.Format = plainTimestamp
		}
	}
	// Day 0 is no date, so a value on it is a time under any format.
	const dayZero = "1899-12-30"
	if string(value) == dayZero {
		return []byte("00:00:00")
	}
	return bytes.TrimPrefix(value, []byte(dayZero+"T"))
}

func (c *cell) storedTime(typed *book.Cell, value []byte) []byte {
	days, ok := parseDuration(value)
	if !ok {
		typed.Type = book.Text
		return value
	}
	if !typed.Format.Usual().IsMoment {
		typed.Format = plainDuration
	}
	c.scratch = strconv.AppendFloat(c.scratch[:0], days, 'f', -1, 64)
	return c.scratch
}

// parseDuration reads one such as -P1DT12H30M05.5S. Years and months have no fixed length, so there must be none.
func parseDuration(text []byte) (days float64, ok bool) {
	text, isNegative := bytes.CutPrefix(text, []byte("-"))
	text, ok = bytes.CutPrefix(text, []byte("P"))
	date, clock, _ := bytes.Cut(text, []byte("T"))
	seconds := 0.0
	take := func(rest []byte, unit string, size float64) []byte {
		digits, after, found := bytes.Cut(rest, []byte(unit))
		if !found {
			return rest
		}
		count, err := strconv.ParseFloat(string(digits), 64)
		ok = ok && err == nil && (size > 0 || count == 0)
		seconds += count * size
		return after
	}
	const secondsPerDay = 24 * 60 * 60
	date = take(take(take(date, "Y", 0), "M", 0), "D", secondsPerDay)
	clock = take(take(take(clock, "H", 60*60), "M", 60), "S", 1)
	if isNegative {
		seconds = -seconds
	}
	return seconds / secondsPerDay, ok && len(date)+len(clock) == 0
}
