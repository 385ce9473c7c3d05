package notation

import (
	"cmp"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Typed respells a value that the user will compare with the column, so that it reads in one way.
// It is taken to be written as the column's text is, if all its files agree on that.
func (c *Column) Typed(at *step.Context, text string) (string, error) {
	var seen Evidence
	seen.Amounts.See([]byte(text))
	seen.Dates.See([]byte(text))
	m := &decimalMark
	if seen.Dates.Unsettled != "" {
		m = &dateOrder
	}
	if m.clues(&seen).unsettled == "" {
		return text, nil
	}
	found := cmp.Or(c.sharedBy(at.Options, m), m.chosen(at.Options.Decimal, at.Options.DateOrder))
	mention := human.Quote(text) + " in the test on " + human.Quote(c.name)
	switch {
	case found != unsettled:
	case m == &decimalMark && !slices.ContainsFunc(c.files, func(f *file) bool { return f.hasKind(kind.Text) }):
		found.Decimal = spec.DecimalPoint // So do numbers that have a kind, and totals.
	case m == &decimalMark && seen.Amounts.SuggestsPoint() && c.mayAssumePoint():
		found.Decimal = spec.DecimalPoint
		at.Advise(commaOf(c.remediesForTyped(m)), pointAssumed, mention)
	default:
		return "", fault.New(m.fault, "%s %s, and the column's values do not settle it", mention, m.doubt).
			Try(m.advice).Offer(c.remediesForTyped(m)...)
	}
	return string(found.Respell(nil, []byte(text))), nil
}

// sharedBy returns the one notation that the column's files prove or, failing that, were given.
func (c *Column) sharedBy(options *spec.Options, m *matter) value.Notation {
	if proved := m.provedBy(c.files...); proved != unsettled {
		return proved
	}
	for _, f := range c.files {
		if !f.Member.HasOwnReading || len(c.files) == 1 {
			return cmp.Or(m.givenFor(f), m.givenInStep(f, options))
		}
	}
	return unsettled
}

// remediesForTyped are for the column's table if that is one plain file, so that they reach no other. Otherwise they are for the step.
func (c *Column) remediesForTyped(m *matter) []fault.Remedy {
	if len(c.files) == 1 {
		return c.remedies(c.files, m)
	}
	return []fault.Remedy{m.answers[0].forStep, m.answers[1].forStep}
}
