// Package cellfmt reads a workbook's numbers under their format codes: as amounts, ids, dates, times or durations.
package cellfmt

import (
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/codec"
)

// Format is a number format as the workbook has it, and as it is read.
type Format struct {
	codec.NumberFormat
	sections numberFormat
}

// General is the format of a cell that has no other.
var General = &Format{}

// TextCode is the format that keeps what is typed into a cell as text.
const TextCode = "@"

// New takes a format code of Excel.
func New(code string) *Format { return newFormat(code, 0) }

func newFormat(code string, builtIn int) *Format {
	if code == "" || strings.EqualFold(code, "General") || utf8.RuneCountInString(code) > maxFormatLength {
		return General
	}
	return &Format{codec.NumberFormat{Code: code, BuiltIn: builtIn}, parseNumberFormat(code)}
}

// Reading is what a format makes of a value.
type Reading struct {
	IsID bool
	// IsMoment is set for a date, a time and a duration.
	IsMoment  bool
	ShowsTime bool
}

func (s *formatSection) reading() Reading {
	return Reading{IsID: s.kind == idFormat, IsMoment: s.kind >= dateFormat, ShowsTime: s.showsTime}
}

// AppendNumber appends the text of a number that is stored as a decimal.
func (f *Format) AppendNumber(dst, stored []byte, date1904 bool) ([]byte, Reading) {
	dst, section := appendNumber(dst, stored, f.sections, date1904)
	return dst, section.reading()
}

// AppendISODate appends the text of a date or time that is stored in ISO 8601.
func (f *Format) AppendISODate(dst, stored []byte) ([]byte, Reading) {
	return appendISODate(dst, stored, f.sections), f.Usual()
}

// Usual is the reading of a value that meets no special condition.
func (f *Format) Usual() Reading {
	section := f.sections.sectionFor(0)
	return section.reading()
}

// Styles has the format of each cell style, by its index.
type Styles []*Format

// At gives General for a style that is not listed.
func (s Styles) At(index int) *Format {
	if index < 0 || index >= len(s) {
		return General
	}
	return s[index]
}

// List gathers the formats and cell styles of an Excel workbook, in any order.
type List struct {
	byID      map[int]*Format
	formatIDs []int
}

// Define gives a format's id its code.
func (l *List) Define(id int, code string) { l.set(id, New(code)) }

func (l *List) set(id int, format *Format) {
	if l.byID == nil {
		l.byID = map[int]*Format{}
	}
	l.byID[id] = format
}

// AddStyle adds the next cell style.
func (l *List) AddStyle(formatID int) { l.formatIDs = append(l.formatIDs, formatID) }

// Styles takes an id that was not defined for a built-in one.
func (l *List) Styles() Styles {
	styles := make(Styles, len(l.formatIDs))
	for i, id := range l.formatIDs {
		if l.byID[id] == nil {
			l.set(id, newFormat(builtInCode(id), id))
		}
		styles[i] = l.byID[id]
	}
	return styles
}
