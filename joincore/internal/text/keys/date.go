package keys

import (
	"bytes"
	"cmp"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// day is what the date rule makes of a text.
type day struct {
	date value.Day
	// timed says that a time other than midnight followed.
	timed bool
}

func (d day) traits(text []byte) Traits {
	var spelling [len("2025-01-31")]byte
	switch {
	case d.timed:
		return Date | OddDate | TimedDate
	case !bytes.Equal(d.date.Append(spelling[:0]), text):
		return Date | OddDate
	}
	return Date
}

// parseDay reads a day and an optional time of day, which need only look like one.
func parseDay(text []byte) (day, bool) {
	date, clock, ok := value.CutDay(text)
	if !ok || !isTimeOfDay(clock) {
		return day{}, false
	}
	return day{date: date, timed: !isMidnight(clock)}, true
}

// isTimeOfDay accepts nothing, or such as "T13:05:09Z" and ", 1:05 PM".
func isTimeOfDay(text []byte) bool {
	if len(text) == 0 {
		return true
	}
	clock := bytes.TrimLeft(text, " ,Tt")
	hour, rest := value.CutDigits(clock)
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
	switch d.date.Evidence {
	case spec.DayFirst:
		first = &e.DayFirst
	case spec.MonthFirst:
		first = &e.MonthFirst
	case value.EitherOrder:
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
