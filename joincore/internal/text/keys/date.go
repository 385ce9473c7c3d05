package keys

import (
	"bytes"
	"cmp"
	"time"

	"mrjoin/joincore/spec"
)

// day is a calendar day. Its month and day may still be the wrong way round.
type day struct {
	year, month, day int
	// evidence is what the spelling says of its column: the order that it
	// proves, or unsettled if it reads both ways. It is then held day first.
	evidence spec.DateOrder
	// timed says that a time other than midnight followed.
	timed bool
}

const unsettled spec.DateOrder = "?"

func (d day) read(order spec.DateOrder) day {
	if order == spec.MonthFirst && d.evidence == unsettled {
		d.day, d.month = d.month, d.day
	}
	return d
}

func (d day) append(dst []byte) []byte {
	digit := func(n int) byte { return byte('0' + n%10) }
	return append(dst, digit(d.year/1000), digit(d.year/100), digit(d.year/10), digit(d.year), '-',
		digit(d.month/10), digit(d.month), '-', digit(d.day/10), digit(d.day))
}

func (d day) traits(text []byte) Traits {
	var spelling [len("2025-01-31")]byte
	switch {
	case d.timed:
		return Date | OddDate | TimedDate
	case !bytes.Equal(d.append(spelling[:0]), text):
		return Date | OddDate
	}
	return Date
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
	clock := bytes.TrimPrefix(text, []byte("日"))
	if !isTimeOfDay(clock) {
		return day{}, false
	}
	d, ok := arrange(fields[0], fields[1], fields[2])
	d.timed = !isMidnight(clock)
	return d, ok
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

// isMidnight judges what isTimeOfDay accepts. The zone makes no difference.
func isMidnight(clock []byte) bool {
	clock = bytes.TrimLeft(clock, " ,Tt")
	if rest, ok := bytes.CutPrefix(clock, []byte("12:")); ok && bytes.ContainsAny(rest, "Aa") {
		clock = rest
	}
	rest := bytes.TrimLeft(clock, "0:.")
	return len(rest) == 0 || rest[0]-'0' > 9
}

// DateEvidence is what a column's values say about day or month first.
type DateEvidence struct {
	// Each of these holds the first value of its kind, or "".
	DayFirst, MonthFirst, Unsettled string
	Traits                          Traits
}

// See takes in one value.
func (e *DateEvidence) See(text []byte) {
	d, ok := parseDay(bytes.TrimSpace(text))
	if !ok {
		return
	}
	e.Traits |= d.traits(bytes.TrimSpace(text))
	var first *string
	switch d.evidence {
	case spec.DayFirst:
		first = &e.DayFirst
	case spec.MonthFirst:
		first = &e.MonthFirst
	case unsettled:
		first = &e.Unsettled
	}
	if first != nil && *first == "" {
		*first = string(text)
	}
}

// Add takes in the evidence of later values.
func (e *DateEvidence) Add(later DateEvidence) {
	*e = DateEvidence{DayFirst: cmp.Or(e.DayFirst, later.DayFirst), MonthFirst: cmp.Or(e.MonthFirst, later.MonthFirst),
		Unsettled: cmp.Or(e.Unsettled, later.Unsettled), Traits: e.Traits | later.Traits}
}

// Order settles the column. asked is for one whose values do not; ok is false if it was needed and is "".
func (e *DateEvidence) Order(asked spec.DateOrder) (order spec.DateOrder, ok bool) {
	switch {
	case e.DayFirst != "" && e.MonthFirst == "":
		return spec.DayFirst, true
	case e.MonthFirst != "" && e.DayFirst == "":
		return spec.MonthFirst, true
	}
	return asked, e.Unsettled == "" || asked != ""
}
