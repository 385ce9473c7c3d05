package value

import (
	"bytes"
	"cmp"
	"strings"

	"mrjoin/joincore/spec"
)

// AmountEvidence is what a column's values say about point or comma.
// Each field holds the first value of its kind, clipped, or "".
type AmountEvidence struct {
	// Point and Comma prove that mark: by a fraction, or by grouping with the other.
	Point, Comma string
	// Unsettled reads both ways, and UnsettledComma does so with a comma, as 1,200 does.
	Unsettled, UnsettledComma string
	// HasUnmarked says that some amount has neither mark.
	HasUnmarked bool `json:",omitempty"`
	// Booked has a bank's DR or CR for its sign.
	Booked string `json:",omitempty"`
	Named
}

// Named has the currencies that some amounts name. HasBare says that one names none.
type Named struct {
	Currencies Currencies `json:",omitempty"`
	HasBare    bool       `json:",omitempty"`
}

// longestExample is how many bytes of a value are kept.
const longestExample = 40

// See takes in one value, and returns the outcome of reading it without a mark.
func (e *AmountEvidence) See(text []byte) Outcome {
	if a, ok := readPlain(text, false); ok {
		if a.places > 0 {
			keepFirst(&e.Point, text)
		} else {
			e.HasUnmarked = true
		}
		e.HasBare = true
		return Read
	}
	s, outcome := parseSpelling(text)
	if outcome != Read {
		return outcome
	}
	currency := s.currency()
	e.Currencies.Add(currency)
	e.HasBare = e.HasBare || currency == 0
	if s.booking != 0 {
		keepFirst(&e.Booked, text)
	}
	switch {
	case s.eitherWay:
		keepFirst(&e.Unsettled, text)
		if s.mark == spec.DecimalComma {
			keepFirst(&e.UnsettledComma, text)
		}
		return Unsettled
	case s.mark == spec.DecimalPoint:
		keepFirst(&e.Point, text)
	case s.mark == spec.DecimalComma:
		keepFirst(&e.Comma, text)
	default:
		e.HasUnmarked = true
	}
	return Read
}

func keepFirst(example *string, text []byte) {
	if *example == "" {
		*example = clip(bytes.TrimSpace(text))
	}
}

func clip(text []byte) string {
	if len(text) <= longestExample {
		return string(text)
	}
	return strings.ToValidUTF8(string(text[:longestExample]), "") + "…"
}

// Add takes in the evidence of later values.
func (e *AmountEvidence) Add(later AmountEvidence) {
	e.Point = cmp.Or(e.Point, later.Point)
	e.Comma = cmp.Or(e.Comma, later.Comma)
	e.Unsettled = cmp.Or(e.Unsettled, later.Unsettled)
	e.UnsettledComma = cmp.Or(e.UnsettledComma, later.UnsettledComma)
	e.Booked = cmp.Or(e.Booked, later.Booked)
	e.HasUnmarked = e.HasUnmarked || later.HasUnmarked
	e.HasBare = e.HasBare || later.HasBare
	e.Currencies.Add(later.Currencies...)
}

// Proved returns the mark that the values prove. It is "" if they prove none, or both.
func (e *AmountEvidence) Proved() spec.Decimal {
	switch {
	case e.Point != "" && e.Comma == "":
		return spec.DecimalPoint
	case e.Comma != "" && e.Point == "":
		return spec.DecimalComma
	}
	return ""
}

// SuggestsPoint reports whether the only clue is the likes of 1.200. Beside 950, or with a currency, that is as likely over a thousand.
func (e *AmountEvidence) SuggestsPoint() bool {
	return e.Point == "" && e.Comma == "" && e.UnsettledComma == "" && !e.HasUnmarked && len(e.Currencies) == 0
}
