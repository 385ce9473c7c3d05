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
}

// longestExample is how many bytes of a value are kept.
const longestExample = 40

// See takes in one value, and returns the outcome of reading it without a mark.
func (e *AmountEvidence) See(text []byte) Outcome {
	if a, ok := readPlain(text, false); ok {
		if a.places > 0 {
			keepFirst(&e.Point, text)
		}
		return Read
	}
	s, outcome := parseSpelling(text)
	switch {
	case outcome != Read:
		return outcome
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
	*e = AmountEvidence{Point: cmp.Or(e.Point, later.Point), Comma: cmp.Or(e.Comma, later.Comma),
		Unsettled: cmp.Or(e.Unsettled, later.Unsettled), UnsettledComma: cmp.Or(e.UnsettledComma, later.UnsettledComma)}
}

// Mark settles the column. asked is for one whose values do not. Without it, a
// column that only has the likes of 1.200 is assumed to use a point. ok is false
// for the likes of 1,200, and for values that read both ways among both marks.
func (e *AmountEvidence) Mark(asked spec.Decimal) (mark spec.Decimal, assumed, ok bool) {
	switch {
	case e.Point != "" && e.Comma == "":
		return spec.DecimalPoint, false, true
	case e.Comma != "" && e.Point == "":
		return spec.DecimalComma, false, true
	case asked != "":
		return asked, false, true
	case e.Unsettled == "":
		return spec.DecimalPoint, false, true
	case e.Point == "" && e.UnsettledComma == "":
		return spec.DecimalPoint, true, true
	}
	return "", false, false
}
