package engine

import (
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// ComparedForms shows what rules make of some cells of one column. A cell has two forms
// where neither these cells nor the options settle the order of a date or the decimal mark.
func ComparedForms(cells []string, rules []spec.Rule, options *spec.Options) [][]string {
	var dates keys.DateEvidence
	var amounts value.AmountEvidence
	for _, cell := range cells {
		dates.See([]byte(cell))
		amounts.See([]byte(cell))
	}
	readings := []keys.Form{{Rules: rules, DateOrder: spec.DayFirst, Decimal: spec.DecimalPoint}, {Rules: rules, DateOrder: spec.MonthFirst, Decimal: spec.DecimalComma}}
	forms := make([][]string, len(cells))
	for _, reading := range readings {
		if order, ok := dates.Order(options.DateOrder); ok {
			reading.DateOrder = order
		}
		if mark, _, ok := amounts.Mark(options.Decimal); ok {
			reading.Decimal = mark
		}
		normalizer := reading.Normalizer(options.BlankKeys)
		for i, cell := range cells {
			forms[i] = slices.Compact(append(forms[i], string(normalizer.Append(nil, []byte(cell)))))
		}
	}
	return forms
}

// KindOf says what a condition would take some cells for. It is report.Text if they are blank, or of no one kind.
func KindOf(cells []string) report.ValueKind {
	var filled, amounts, instants int
	for _, cell := range cells {
		asAmount := new(value.AmountEvidence).See([]byte(cell))
		_, asInstant := value.ReadInstant([]byte(cell), "")
		switch {
		case asAmount == value.Blank:
			continue
		case asAmount != value.Unreadable:
			amounts++
		case asInstant != value.Unreadable:
			instants++
		}
		filled++
	}
	switch {
	case filled > 0 && amounts == filled:
		return report.Amounts
	case filled > 0 && instants == filled:
		return report.Instants
	}
	return report.Text
}
