package engine

import (
	"cmp"
	"slices"
	"strings"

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
	forms := make([][]string, len(cells))
	for _, guess := range []value.Notation{
		{DateOrder: spec.DayFirst, Decimal: spec.DecimalPoint},
		{DateOrder: spec.MonthFirst, Decimal: spec.DecimalComma},
	} {
		form := keys.Form{Rules: rules}
		form.DateOrder = cmp.Or(dates.Proved(), options.DateOrder, guess.DateOrder)
		form.Decimal = cmp.Or(amounts.Proved(), options.Decimal, guess.Decimal)
		form.Compact = !dates.HasOther
		normalizer := form.Normalizer(options.BlankKeys)
		for i, cell := range cells {
			forms[i] = slices.Compact(append(forms[i], string(normalizer.Append(nil, []byte(cell)))))
		}
	}
	return forms
}

// KindOf says what a condition would take some cells for. It is report.Text if they are blank, or of no one kind.
func KindOf(cells []string) report.ValueKind {
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return strings.TrimSpace(cell) == "" })
	for _, kind := range value.Kinds {
		isStray := func(cell string) bool { return !value.FitOf([]byte(cell)).Has(kind) }
		if len(filled) > 0 && !slices.ContainsFunc(filled, isStray) {
			return kind
		}
	}
	return report.Text
}
