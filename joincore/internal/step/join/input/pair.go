package input

import (
	"slices"

	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Pair is a column of each table, whose cells are to meet.
type Pair struct {
	Named   [2]*table.Columns
	Columns [2]int
}

func (p Pair) kinds(side spec.Side) kind.Set { return p.Named[side].KindsOf(p.Columns[side]) }

// KeyForms returns the forms of a pair of key columns. Two that both have a kind compare by value, unless rules say how else.
func (p Pair) KeyForms(rules []spec.Rule) [2]keys.Form {
	isForCells := func(rule spec.Rule) bool {
		return rule.IsForWholeCells() || rule == spec.Exact || rule == spec.Digits || rule == spec.IgnorePunctuation
	}
	if slices.ContainsFunc(rules, isForCells) {
		return p.forms(rules)
	}
	switch both := p.kinds(spec.Left) | p.kinds(spec.Right); {
	case p.kinds(spec.Left) == 0 || p.kinds(spec.Right) == 0:
	case both == kind.Truth && !slices.Contains(rules, spec.IgnoreCase):
		rules = append(slices.Clip(rules), spec.IgnoreCase)
	case !p.hasVariedSpellings():
	case both == kind.Number:
		rules = append(slices.Clip(rules), spec.Number)
	case both.IsOnly(kind.Date | kind.Timestamp):
		rules = append(slices.Clip(rules), spec.Instant)
	}
	return p.forms(rules)
}

// ComparedForms returns the forms of a compared column. Without rules, it is compared by value if either version has a kind.
func (p Pair) ComparedForms(rules []spec.Rule) [2]keys.Form {
	left, right := p.kinds(spec.Left), p.kinds(spec.Right)
	if rules != nil || !(left | right).Has(kind.Text) {
		return p.KeyForms(rules)
	}
	switch {
	case left == kind.Number || right == kind.Number:
		return p.forms([]spec.Rule{spec.Amount})
	case left == kind.Truth || right == kind.Truth:
		return p.forms([]spec.Rule{spec.IgnoreCase})
	case left.IsOnly(kind.Date|kind.Timestamp|kind.Time) || right.IsOnly(kind.Date|kind.Timestamp|kind.Time):
		return p.forms([]spec.Rule{spec.Instant})
	}
	return p.forms(nil)
}

// hasVariedSpellings is false where equal values are equal text, which is far quicker to compare.
func (p Pair) hasVariedSpellings() bool {
	origins := slices.Concat(p.Named[spec.Left].Origins[p.Columns[spec.Left]], p.Named[spec.Right].Origins[p.Columns[spec.Right]])
	return slices.ContainsFunc(origins, func(origin table.Origin) bool { return origin.Table.TypeOf(origin.Column).Varied })
}

func (p Pair) forms(rules []spec.Rule) (forms [2]keys.Form) {
	for side := range forms {
		forms[side].Rules = rules
		if forms[side].Has(spec.Amount, spec.Date, spec.Instant) {
			forms[side].Twin = p.Named[side].TwinOf(p.Columns[side])
		}
	}
	return forms
}
