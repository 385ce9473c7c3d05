package keys

import (
	"bytes"
	"time"

	"mrjoin/joincore/spec"
)

// day is a calendar day. Its month and day may still be the wrong way round.
type day struct {
	year, month, day int
	// evidence is what the spelling says of its column: the order that it
	// proves, or unsettled if it reads both ways. It is then held day first.
	evidence spec.DateOrder
}

const unsettled spec.DateOrder = "?"

// EitherOrder makes both readings of 03/02/2025 compare equal, to find near misses.
const EitherOrder spec.DateOrder = "either"

func (d day) read(order spec.DateOrder) day {
	if order == spec.MonthFirst && d.evidence == unsettled || order == EitherOrder && d.day < d.month {
		d.day, d.month = d.month, d.day
	}
	return d
}

func (d day) append(dst []byte) []byte {
	digit := func(n int) byte { return byte('0' + n%10) }
	return append(dst, digit(d.year/1000), digit(d.year/100), digit(d.year/10), digit(d.year), '-',
		digit(d.month/10), digit(d.month), '-', digit(d.day/10), digit(d.day))
}

// field is a number of some width, or a month's name with width 0.
type field struct{ value, width int }

// parseDay reads three fields, after an optional weekday and before an optional time of day.
func parseDay(text []byte) (day, bool) {
	var fields [3]field
	for n := 0; n < len(fields); {
		digits, rest := cutDigits(text)
		name := cutLetters(rest)
		switch month := monthNumber(name); {
		case len(digits) > 0 && len(digits) <= 4:
			fields[n], text, n = field{toInt(digits), len(digits)}, rest, n+1
			if isOneOf(name, "st", "nd", "rd", "th") {
				text = text[2:]
			}
		case len(digits) > 0:
			return day{}, false
		case month > 0:
			fields[n], text, n = field{value: month}, text[len(name):], n+1
		case n == 0 && isWeekday(name):
			text = text[len(name):]
		default:
			return day{}, false
		}
		if n < len(fields) {
			text = bytes.TrimLeft(text, " -/.,年月")
		}
	}
	if !isTimeOfDay(bytes.TrimPrefix(text, []byte("日"))) {
		return day{}, false
	}
	return arrange(fields[0], fields[1], fields[2])
}

func arrange(a, b, c field) (day, bool) {
	var d day
	switch {
	case a.width == 4 && c.width > 0:
		d = day{year: a.value, month: b.value, day: c.value}
	case c.width != 2 && c.width != 4, a.width > 2, b.width > 2, a.width+b.width == 0:
		return d, false
	case a.width == 0:
		d = day{month: a.value, day: b.value}
	case b.width == 0 || a.value == b.value:
		d = day{day: a.value, month: b.value}
	case b.value > 12:
		d = day{month: a.value, day: b.value, evidence: spec.MonthFirst}
	case a.value > 12:
		d = day{day: a.value, month: b.value, evidence: spec.DayFirst}
	default:
		d = day{day: a.value, month: b.value, evidence: unsettled}
	}
	if a.width != 4 {
		// Two digits mean 1969 to 2068, as in POSIX.
		if d.year = c.value; c.width == 2 {
			d.year = 1969 + (c.value+31)%100
		}
	}
	valid := d.month >= 1 && d.month <= 12 && time.Date(d.year, time.Month(d.month), d.day, 0, 0, 0, 0, time.UTC).Day() == d.day
	return d, valid && d.day <= 31
}

func cutLetters(text []byte) []byte {
	n := 0
	for n < len(text) && text[n]|0x20-'a' < 26 {
		n++
	}
	return text[:n]
}

func isOneOf(name []byte, words ...string) bool {
	for _, word := range words {
		if len(name) == len(word) && bytes.EqualFold(name, []byte(word)) {
			return true
		}
	}
	return false
}

func monthNumber(name []byte) int {
	for month := time.January; len(name) >= 3 && month <= time.December; month++ {
		if full := month.String(); isOneOf(name, full, full[:3]) || month == time.September && isOneOf(name, "sept") {
			return int(month)
		}
	}
	return 0
}

func isWeekday(name []byte) bool {
	for weekday := time.Sunday; len(name) >= 3 && weekday <= time.Saturday; weekday++ {
		if full := weekday.String(); isOneOf(name, full, full[:3]) {
			return true
		}
	}
	return false
}

// isTimeOfDay accepts nothing, or such as "T13:05:09Z" and ", 1:05 PM".
func isTimeOfDay(text []byte) bool {
	if len(text) == 0 {
		return true
	}
	clock := bytes.TrimLeft(text, " ,Tt")
	hour, rest := cutDigits(clock)
	return len(clock) < len(text) && len(hour) >= 1 && len(hour) <= 2 && len(rest) >= 3 && rest[0] == ':' &&
		len(bytes.Trim(rest, "0123456789:.+- \u202fAPMapmZzUTCG")) == 0
}

// DateEvidence is what a column's values say about day or month first. Each
// field holds the first value of its kind, or "".
type DateEvidence struct{ DayFirst, MonthFirst, Unsettled string }

// See takes in one value.
func (e *DateEvidence) See(text []byte) {
	d, ok := parseDay(bytes.TrimSpace(text))
	if !ok || d.evidence == "" {
		return
	}
	first := &e.Unsettled
	switch d.evidence {
	case spec.DayFirst:
		first = &e.DayFirst
	case spec.MonthFirst:
		first = &e.MonthFirst
	}
	if *first == "" {
		*first = string(text)
	}
}
