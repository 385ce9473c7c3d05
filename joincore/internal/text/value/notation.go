package value

import (
	"bytes"

	"mrjoin/joincore/spec"
)

// Notation says how to read the cells that could mean two things. The zero value leaves them unsettled.
type Notation struct {
	Decimal   spec.Decimal   `json:",omitempty"`
	DateOrder spec.DateOrder `json:",omitempty"`
	// Compact takes 20250131 for a date.
	Compact bool `json:",omitempty"`
	// OwnDay takes an instant with an offset for its own calendar day, as it is to meet plain dates.
	OwnDay bool `json:",omitempty"`
	// Ends says what an upper end at midnight covers.
	Ends Ends `json:",omitempty"`
}

// Ends says whether a midnight stands for its whole day, at the upper end of a range.
type Ends int

// The ways to tell.
const (
	// AsWritten takes a date without a time for its whole day.
	AsWritten Ends = iota
	// Moments is for a column of timestamps, which leave their midnight out.
	Moments
	// WholeDays is for a column of timestamps that are all midnights.
	WholeDays
)

// Contradicts reports whether one text could mean two things, in a column of this notation and in one of another.
func (n *Notation) Contradicts(other *Notation) bool {
	return n.Decimal != other.Decimal || n.DateOrder != other.DateOrder
}

// CutDay is the function of that name, with the day in this notation.
func (n *Notation) CutDay(text []byte) (d Day, rest []byte, ok bool) {
	if n.Compact {
		if d, ok := CompactDay(text); ok {
			return d, nil, true
		}
	}
	d, rest, ok = CutDay(text)
	return d.In(n.DateOrder), rest, ok
}

// CoversDay reports whether an instant that is written so stands for its whole day, at the upper end of a range.
func (n *Notation) CoversDay(text []byte) bool {
	// Only a time of day has a colon.
	return n.Ends == WholeDays || n.Ends == AsWritten && bytes.IndexByte(text, ':') < 0
}

// Respell appends a cell so that it needs no notation to mean what it does in this one. Most cells stay as they are.
func (n *Notation) Respell(dst, text []byte) []byte {
	if s, outcome := parseSpelling(text); outcome == Read && s.eitherWay && n.Decimal != "" {
		before, after, _ := bytes.Cut(text, s.mantissa)
		dst = append(dst, before...)
		if n.Decimal == s.mark {
			// No group of thousands follows a leading zero.
			dst = append(append(dst, '0'), s.mantissa...)
		} else {
			dst = appendDigits(dst, s.mantissa)
		}
		return append(dst, after...)
	}
	day, clock, isDay := n.CutDay(bytes.TrimSpace(text))
	switch {
	case isDay && len(clock) == 0 && n.Ends == Moments:
		return append(day.Append(dst), " 00:00"...)
	case isDay && day.Evidence == EitherOrder && n.DateOrder != "":
		return append(day.Append(dst), clock...)
	}
	return append(dst, text...)
}
