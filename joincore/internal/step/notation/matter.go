package notation

import (
	"cmp"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// matter is one of the two things that a file's values may leave open.
type matter struct {
	fault   fault.Kind
	answers [2]answer
	// doubt says what a value could be, and advice what to do.
	doubt, advice string
	// clues picks its part of the evidence, and chosen its part of what was chosen or proved.
	clues  func(*Evidence) clues
	chosen func(spec.Decimal, spec.DateOrder) value.Notation
}

type answer struct {
	// forStep gives it for both tables of a step.
	forStep  fault.Remedy
	notation value.Notation
}

// clues are a file's values that prove each answer, and one that needs an answer. Any may be "".
type clues struct {
	proofs    [2]string
	unsettled string
}

var decimalMark = matter{
	fault: fault.Decimal,
	answers: [2]answer{
		{fault.Set("The point is the decimal mark", "decimal", string(spec.DecimalPoint)), value.Notation{Decimal: spec.DecimalPoint}},
		{fault.Set("The comma is the decimal mark", "decimal", string(spec.DecimalComma)), value.Notation{Decimal: spec.DecimalComma}},
	},
	doubt: "could have a decimal mark or a mark for thousands", advice: "Say which is the decimal mark.",
	clues: func(e *Evidence) clues {
		return clues{[2]string{e.Amounts.Point, e.Amounts.Comma}, cmp.Or(e.Amounts.UnsettledComma, e.Amounts.Unsettled)}
	},
	chosen: func(mark spec.Decimal, _ spec.DateOrder) value.Notation { return value.Notation{Decimal: mark} },
}

var dateOrder = matter{
	fault: fault.DateOrder,
	answers: [2]answer{
		{fault.Set("Day first", "date-order", string(spec.DayFirst)), value.Notation{DateOrder: spec.DayFirst}},
		{fault.Set("Month first", "date-order", string(spec.MonthFirst)), value.Notation{DateOrder: spec.MonthFirst}},
	},
	doubt: "could have the day or the month first", advice: "Say which comes first.",
	clues: func(e *Evidence) clues {
		return clues{[2]string{e.Dates.DayFirst, e.Dates.MonthFirst}, e.Dates.Unsettled}
	},
	chosen: func(_ spec.Decimal, order spec.DateOrder) value.Notation { return value.Notation{DateOrder: order} },
}

// unsettled is the notation that answers nothing.
var unsettled value.Notation

// provedBy returns the answer that the values of some files prove, unless they prove none or both.
func (m *matter) provedBy(files ...*file) value.Notation {
	var all Evidence
	for _, f := range files {
		all.Add(f.Evidence)
	}
	return m.chosen(all.Amounts.Proved(), all.Dates.Proved())
}

// givenFor returns the user's answer for a file or its table.
func (m *matter) givenFor(f *file) value.Notation {
	return m.chosen(f.Reading.Decimal, f.Reading.DateOrder)
}

// givenInStep returns the answer for both tables of this step, or of the one that opened a file.
func (m *matter) givenInStep(f *file, options *spec.Options) value.Notation {
	return cmp.Or(m.chosen(options.Decimal, options.DateOrder), m.chosen(f.origin.Table.Decimal, f.origin.Table.DateOrder))
}

// need is the notation in which a file's text must be read. Without a file, it is that of cells which have a kind.
type need struct {
	*file
	notation value.Notation
}

// settle goes through the files that have a value which reads in two ways. open are those for which nothing answers.
func (c *Column) settle(at *step.Context, m *matter) (needs []need, open []*file) {
	models := m.modelsAmong(c.files)
	var followers []*file
	for _, f := range c.files {
		if m.clues(&f.Evidence).unsettled == "" {
			continue
		}
		own := cmp.Or(m.provedBy(f), m.givenFor(f))
		followed := m.provedBy(models.alike(m.styleOf(f))...)
		if own == unsettled && followed != unsettled {
			followers = append(followers, f)
		}
		found := cmp.Or(own, followed, m.givenInStep(f, at.Options))
		if found == unsettled {
			open = append(open, f)
		} else {
			needs = append(needs, need{f, found})
		}
	}
	if followers != nil && open == nil {
		c.tellOfFollowers(at, m, followers, models.alike(m.styleOf(followers[0])))
	}
	return needs, open
}
