package input

import (
	"slices"

	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Pair is a column of each table, whose cells are to meet.
type Pair struct {
	Named   [2]*table.Columns
	Columns [2]int
}

func (p Pair) kinds(side spec.Side) kind.Set { return p.Named[side].KindsOf(p.Columns[side]) }

// formsIn returns those of a key in one kind of join. Two versions of a table may well be in two formats.
func (p Pair) formsIn(how spec.Kind, rules []spec.Rule) [2]keys.Form {
	if how == spec.Compare {
		return p.ComparedForms(rules)
	}
	return p.KeyForms(rules)
}

// KeyForms returns the forms of a pair of key columns. Two that both have a kind compare by value, unless rules say how else.
func (p Pair) KeyForms(rules []spec.Rule) [2]keys.Form {
	isForCells := func(rule spec.Rule) bool {
		return rule.IsForWholeCells() || rule == spec.Exact || rule == spec.Digits || rule == spec.IgnorePunctuation
	}
	if slices.ContainsFunc(rules, isForCells) {
		return p.forms(rules)
	}
	// The remaining rules are for text, of which typed columns have none.
	left, right := p.kinds(spec.Left), p.kinds(spec.Right)
	if left|right == kind.Number && p.showsTwoCurrencies() {
		return p.forms([]spec.Rule{spec.Amount})
	}
	isVaried := p.Named[spec.Left].IsVaried(p.Columns[spec.Left]) || p.Named[spec.Right].IsVaried(p.Columns[spec.Right])
	if isVaried && left != 0 && right != 0 {
		if byValue := table.ValueRules(left | right); byValue != nil {
			rules = byValue
		}
	}
	return p.forms(rules)
}

// ComparedForms returns the forms of a compared column. Without rules, it is compared by value if either version has a kind.
func (p Pair) ComparedForms(rules []spec.Rule) [2]keys.Form {
	both := p.kinds(spec.Left) | p.kinds(spec.Right)
	if rules != nil || !both.Has(kind.Text) {
		return p.KeyForms(rules)
	}
	if both.Has(kind.Number) {
		rules = append(rules, spec.Amount)
	}
	if both.Has(kind.Date | kind.Timestamp | kind.Time) {
		rules = append(rules, spec.Instant)
	}
	// Other text may change in its letter case alone.
	if p.kinds(spec.Left) == kind.Truth || p.kinds(spec.Right) == kind.Truth {
		rules = append(rules, spec.IgnoreCase)
	}
	return p.forms(rules)
}

// showsTwoCurrencies reports whether number formats tell that two equal numbers of the pair may not be equal amounts.
func (p Pair) showsTwoCurrencies() bool {
	var shown [2]value.Currencies
	for side := range shown {
		shown[side] = p.Named[side].ShownCurrencies(p.Columns[side])
	}
	return mayClash(shown[spec.Left], shown[spec.Right]) != nil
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
