package table

import (
	"slices"

	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/spec"
)

// KindsOf returns the kinds of the cells that a column may have. One that mrjoin works out has none.
func (c *Columns) KindsOf(column int) (kinds kind.Set) {
	for _, origin := range c.Origins[column] {
		if origin.IsPart {
			return kind.Text
		}
		for _, file := range origin.Table.Files {
			kinds |= file.KindsOf(origin.Column)
		}
	}
	return kinds
}

// IsVaried reports whether a column's equal values may be spelled differently, as 10.50 and 10.5 are.
// If not, comparing their text is enough, and far quicker.
func (c *Columns) IsVaried(column int) bool {
	return c.KindsOf(column) == kind.Truth ||
		slices.ContainsFunc(c.Origins[column], func(origin Origin) bool { return origin.Table.TypeOf(origin.Column).Varied })
}

// ValueRules returns the key rules under which cells compare by value. They are nil unless all the cells are of one kind.
func ValueRules(kinds kind.Set) []spec.Rule {
	switch {
	case kinds == kind.Number:
		return []spec.Rule{spec.Number}
	case kinds == kind.Truth:
		return []spec.Rule{spec.IgnoreCase}
	case kinds.IsOnly(kind.Date | kind.Timestamp), kinds == kind.Time:
		return []spec.Rule{spec.Instant}
	}
	return nil
}
