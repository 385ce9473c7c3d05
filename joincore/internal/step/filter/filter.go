// Package filter keeps the rows that pass some tests. A filter has no tasks of its
// own: it is fused into those that read a table, or write a join's rows.
package filter

import (
	"cmp"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Filter is tests that must all pass. The nil filter keeps every row.
type Filter []Test

// Test is a spec.Test with its column found.
type Test struct {
	spec.Test
	Index int
	// Twin, if not 0, is the column whose cells are read in place of its own. A twin is never the first.
	Twin int `json:",omitempty"`
	// Scale gets its notation from Settled.
	value.Scale
	// Respelled stands in for a Value that reads in two ways, once that is settled.
	Respelled  string   `json:",omitempty"`
	BlankWords []string `json:",omitempty"`
	// Rules are those under which cells are equal to the value.
	Rules []spec.Rule `json:",omitempty"`
}

// cell is the column that the test reads.
func (t *Test) cell() int { return cmp.Or(t.Twin, t.Index) }

// New checks tests against a table's columns. blankWords count as blank cells.
func New(tests []spec.Test, blankWords []string, columns *table.Columns) (Filter, error) {
	var filter Filter
	for _, test := range tests {
		column, err := columns.FindFor(test.Column, "to test")
		if err != nil {
			return nil, err
		}
		as, err := kindOf(test)
		if err != nil {
			return nil, err
		}
		planned := Test{Test: test, Index: column, Scale: value.NewScale(as), BlankWords: blankWords}
		if as != report.Text {
			planned.Twin = columns.TwinOf(column)
		}
		if test.Is == spec.Equal || test.Is == spec.NotEqual {
			planned.Rules = rulesFor(columns.KindsOf(column), test.Value)
		}
		filter = append(filter, planned)
	}
	return filter, nil
}

// rulesFor lets a number be sought as its sheet shows it, such as 12.5%.
func rulesFor(kinds kind.Set, sought string) []spec.Rule {
	if money, _ := value.ReadMoney([]byte(sought), spec.DecimalPoint); kinds == kind.Number && money.Currency == 0 {
		return []spec.Rule{spec.Amount, spec.Number}
	}
	return table.ValueRules(kinds)
}

func kindOf(test spec.Test) (report.ValueKind, *fault.Error) {
	if test.Is == spec.Equal || test.Is == spec.NotEqual || test.Is == spec.Contains {
		return report.Text, nil
	}
	if as := value.FitOf([]byte(test.Value)).Plainest(); as != report.Text {
		return as, nil
	}
	return "", fault.New(fault.Usage, "%s compares amounts or dates, and %s in the test on %s is neither",
		test.Is, human.Quote(test.Value), human.Quote(test.Column)).
		Try("Write a value such as 1200.50, 2025-03-31 or 14:30. Text is compared with = != or ~.")
}

// Moved returns the filter for rows in which each column stands at its place in places.
func (f Filter) Moved(places []int) Filter {
	moved := slices.Clone(f)
	for i := range moved {
		test := &moved[i]
		test.Index = places[test.Index]
		if test.Twin != 0 {
			test.Twin = places[test.Twin]
		}
	}
	return moved
}

// Reads lists the columns that it tests, and the twins that it reads for them.
func (f Filter) Reads() (columns []int) {
	for _, test := range f {
		columns = append(columns, test.Index, test.cell())
	}
	return columns
}

// At returns the tests on columns that come from one table alone, as tests on that table.
func (f Filter) At(origin *table.Table, columns *table.Columns) Filter {
	var moved Filter
	for _, test := range f {
		if origins := columns.Origins[test.Index]; len(origins) == 1 && origins[0].Table == origin {
			test.Index = origins[0].Column
			if test.Twin != 0 {
				test.Twin = origin.TwinOf(test.Index)
			}
			moved = append(moved, test)
		}
	}
	return moved
}

// Settled returns the filter with the notation of each column that it reads as amounts or instants.
func (f Filter) Settled(c *step.Context, columns *table.Columns) (Filter, error) {
	settled := slices.Clone(f)
	for i := range settled {
		test := &settled[i]
		if test.Kind != report.Amounts && test.Kind != report.Instants {
			continue
		}
		if err := test.settle(c, columns); err != nil {
			return nil, err
		}
	}
	return settled, nil
}

func (t *Test) settle(c *step.Context, columns *table.Columns) error {
	if money, _ := value.ReadMoney([]byte(t.Value), spec.DecimalPoint); money.Currency != 0 {
		if err := notation.ShowCurrencies(columns, t.Index); err != nil {
			return err
		}
	}
	subject := notation.Subject{Amounts: t.Kind == report.Amounts, Dates: t.Kind == report.Instants}
	column, err := notation.Survey(c.Runner, columns, t.Index, subject)
	if err != nil {
		return err
	}
	if subject.Amounts {
		t.Decimal, err = column.Decimal(c)
	} else {
		t.DateOrder, err = column.DateOrder(c)
		t.OwnDay = t.CoversDay([]byte(t.Value))
	}
	if err != nil {
		return err
	}
	t.Respelled, err = column.Typed(c, t.Value)
	return err
}
