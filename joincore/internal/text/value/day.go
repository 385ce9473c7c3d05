package value

import (
	"bytes"
	"time"

	"mrjoin/joincore/spec"
)

// Day is a calendar day. Its month and day may still be the wrong way round.
type Day struct {
	Year, Month, Day int
	// Evidence is what the spelling says of its column: the order that it
	// proves, or EitherOrder if it reads both ways. It is then held day first.
	Evidence spec.DateOrder
}

// EitherOrder is the Evidence of a day such as 03/02/2025.
const EitherOrder spec.DateOrder = "?"

// In returns the day as a column of the given order means it.
func (d Day) In(order spec.DateOrder) Day {
	if order == spec.MonthFirst && d.Evidence == EitherOrder {
		d.Day, d.Month = d.Month, d.Day
	}
	return d
}

// Append appends the day in the form 2025-01-31.
func (d Day) Append(dst []byte) []byte {
	digit := func(n int) byte { return byte('0' + n%10) }
	return append(dst, digit(d.Year/1000), digit(d.Year/100), digit(d.Year/10), digit(d.Year), '-',
		digit(d.Month/10), digit(d.Month), '-', digit(d.Day/10), digit(d.Day))
}

func (d Day) midnight() time.Time {
	return time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC)
}

// field is a number of some width, or a month's name with width 0.
type field struct{ value, width int }

// CutDay reads three fields after an optional weekday, and returns what follows them unjudged.
func CutDay(text []byte) (d Day, rest []byte, ok bool) {
	var fields [3]field
	for n := 0; n < len(fields); {
		digits, after := CutDigits(text)
		switch {
		case len(digits) > 4:
			return Day{}, nil, false
		case len(digits) > 0:
			fields[n] = field{ToInt(digits), len(digits)}
			text = skipOrdinal(after)
			n++
		default:
			var word dateWord
			word, text = cutDateWord(text)
			switch {
			case word >= january:
				fields[n] = field{value: int(word)}
				n++
			case word == noWord, word == weekday && n > 0:
				return Day{}, nil, false
			}
		}
		if n < len(fields) {
			text = skipDateSeparators(text)
		}
	}
	d, ok = arrange(fields[0], fields[1], fields[2])
	return d, skipDateEnd(text), ok
}

// CompactDay reads the likes of 20250131. Years far from ours are rather other numbers, but for the 9999 of an open end.
func CompactDay(text []byte) (Day, bool) {
	if len(text) != len("20250131") {
		return Day{}, false
	}
	if _, rest := CutDigits(text); len(rest) > 0 {
		return Day{}, false
	}
	d, ok := arrange(field{ToInt(text[:4]), 4}, field{ToInt(text[4:6]), 2}, field{ToInt(text[6:]), 2})
	return d, ok && (d.Year >= 1900 && d.Year < 2200 || d.Year == 9999)
}

func arrange(a, b, c field) (Day, bool) {
	var d Day
	switch {
	case a.width == 4 && c.width > 0:
		d = Day{Year: a.value, Month: b.value, Day: c.value}
	case c.width != 2 && c.width != 4, a.width > 2, b.width > 2, a.width+b.width == 0:
		return d, false
	case a.width == 0:
		d = Day{Month: a.value, Day: b.value}
	case b.width == 0 || a.value == b.value:
		d = Day{Day: a.value, Month: b.value}
	case b.value > 12:
		d = Day{Month: a.value, Day: b.value, Evidence: spec.MonthFirst}
	case a.value > 12:
		d = Day{Day: a.value, Month: b.value, Evidence: spec.DayFirst}
	default:
		d = Day{Day: a.value, Month: b.value, Evidence: EitherOrder}
	}
	if a.width != 4 {
		// Two digits mean 1969 to 2068, as in POSIX.
		d.Year = c.value
		if c.width == 2 {
			d.Year = 1969 + (c.value+31)%100
		}
	}
	valid := d.Month >= 1 && d.Month <= 12 && d.Day >= 1 && d.Day <= 31
	// Only the last days of a month need the calendar.
	return d, valid && (d.Day <= 28 || d.midnight().Day() == d.Day)
}

func skipDateSeparators(text []byte) []byte {
	// One mark before a digit is the usual case, and far cheaper than the trim.
	if len(text) > 1 && (text[0] == '-' || text[0] == '/' || text[0] == '.') && isDigit(text[1]) {
		return text[1:]
	}
	return bytes.TrimLeft(text, " -/.,年月")
}

func skipOrdinal(text []byte) []byte {
	if len(text) < 2 || text[0] < 'A' {
		return text
	}
	if isOneOf(cutLetters(text), "st", "nd", "rd", "th", "er") || string(text[:2]) == "º" || string(text[:2]) == "°" {
		return text[2:]
	}
	return text
}

// skipDateEnd skips the 日 of East Asia, and the closing dot of Hungary and its neighbours.
func skipDateEnd(text []byte) []byte {
	if len(text) > 0 && text[0] == '.' && (len(text) == 1 || text[1] == ' ') {
		return text[1:]
	}
	return bytes.TrimPrefix(text, []byte("日"))
}
