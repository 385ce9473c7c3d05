package keys

import (
	"bytes"
	"cmp"
	"time"

	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// DateEvidence is what a column's values say about how it writes dates.
type DateEvidence struct {
	// Each of these holds the first value of its kind, or "".
	DayFirst, MonthFirst, Unsettled string
	Traits                          Traits
	// HasBare says that a date has no time, HasZone that one names its zone, and HasOffset that it does so as in +01:00.
	HasBare, HasZone, HasOffset bool `json:",omitempty"`
	// HasPadded and HasUnpadded say that a date such as 03/02/2025 has a day or a month written as 03, and as 3.
	HasPadded, HasUnpadded bool `json:",omitempty"`
	// HasCompact says that a value is the likes of 20250131, and HasOther that one is no date at all.
	HasCompact, HasOther bool `json:",omitempty"`
}

// See takes in one value.
func (e *DateEvidence) See(text []byte) {
	if _, isISO := value.ReadISO(text); isISO {
		e.seeISO(text[len(time.DateOnly):])
		return
	}
	text = bytes.TrimSpace(text)
	if _, isCompact := value.CompactDay(text); isCompact {
		e.HasCompact = true
		e.HasBare = true
		return
	}
	d, ok := parseDay(text, &value.Notation{})
	if !ok {
		e.HasOther = e.HasOther || len(text) > 0 && !HoldsPlaceholder(text)
		return
	}
	e.Traits |= d.traits(text)
	e.HasBare = e.HasBare || len(d.clock) == 0
	e.HasOffset = e.HasOffset || value.HasOffset(d.clock)
	e.HasZone = e.HasZone || e.HasOffset || bytes.ContainsAny(d.clock, "ZzUG")
	var first *string
	switch d.date.Evidence {
	case spec.DayFirst:
		first = &e.DayFirst
	case spec.MonthFirst:
		first = &e.MonthFirst
	case value.EitherOrder:
		first = &e.Unsettled
	}
	if first == nil {
		return
	}
	if *first == "" {
		*first = string(text)
	}
	for range 2 {
		digits, rest := value.CutDigits(text)
		e.HasPadded = e.HasPadded || len(digits) == 2 && digits[0] == '0'
		e.HasUnpadded = e.HasUnpadded || len(digits) == 1
		text = rest[min(len(rest), 1):]
	}
}

// seeISO is the short way for what follows the day in a text that value.ReadISO takes.
func (e *DateEvidence) seeISO(clock []byte) {
	e.Traits |= Date
	if len(clock) == 0 {
		e.HasBare = true
		return
	}
	e.Traits |= OddDate
	if string(clock[1:len(" 00:00:00")]) != "00:00:00" {
		e.Traits |= TimedDate
	}
	e.HasZone = e.HasZone || clock[len(clock)-1] == 'Z'
}

// Add takes in the evidence of later values.
func (e *DateEvidence) Add(later DateEvidence) {
	e.DayFirst = cmp.Or(e.DayFirst, later.DayFirst)
	e.MonthFirst = cmp.Or(e.MonthFirst, later.MonthFirst)
	e.Unsettled = cmp.Or(e.Unsettled, later.Unsettled)
	e.Traits |= later.Traits
	e.HasBare = e.HasBare || later.HasBare
	e.HasZone = e.HasZone || later.HasZone
	e.HasOffset = e.HasOffset || later.HasOffset
	e.HasPadded = e.HasPadded || later.HasPadded
	e.HasUnpadded = e.HasUnpadded || later.HasUnpadded
	e.HasCompact = e.HasCompact || later.HasCompact
	e.HasOther = e.HasOther || later.HasOther
}

// Proved returns the order that the values prove. It is "" if they prove none, or both.
func (e *DateEvidence) Proved() spec.DateOrder {
	switch {
	case e.DayFirst != "" && e.MonthFirst == "":
		return spec.DayFirst
	case e.MonthFirst != "" && e.DayFirst == "":
		return spec.MonthFirst
	}
	return ""
}

// ArePlainDates reports whether there are dates, and none has a zone or a time other than midnight.
func (e *DateEvidence) ArePlainDates() bool {
	return (e.Traits.Has(Date) || e.HasCompact) && !e.Traits.Has(TimedDate) && !e.HasZone
}
