// Package filter keeps the rows that pass some tests. A filter has no tasks of its
// own: it is fused into those that read a join's tables, or write its rows.
package filter

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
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
	Kind  report.ValueKind
	// Decimal and DateOrder are set by Settle, for their kind.
	Decimal   spec.Decimal   `json:",omitempty"`
	DateOrder spec.DateOrder `json:",omitempty"`
}

// Plan checks tests against a table's columns.
func Plan(tests []spec.Test, columns *table.Columns) (Filter, error) {
	var filter Filter
	for _, test := range tests {
		column, err := columns.FindFor(test.Column, "to test")
		if err != nil {
			return nil, err
		}
		kind, err := kindOf(test)
		if err != nil {
			return nil, err
		}
		filter = append(filter, Test{Test: test, Index: column, Kind: kind})
	}
	return filter, nil
}

func kindOf(test spec.Test) (report.ValueKind, *fault.Error) {
	if test.Is == spec.Equal || test.Is == spec.NotEqual || test.Is == spec.Contains {
		return report.Text, nil
	}
	if _, outcome := value.ReadAmount([]byte(test.Value), spec.DecimalPoint); outcome == value.Read {
		return report.Amounts, nil
	}
	if _, outcome := value.ReadInstant([]byte(test.Value), spec.DayFirst); outcome == value.Read {
		return report.Instants, nil
	}
	return "", fault.New(fault.Usage, "%s compares amounts or dates, and %s in the test on %s is neither", test.Is, human.Quote(test.Value), human.Quote(test.Column)).
		Try("Write a value such as 1200.50 or 2025-03-31. Text is compared with = != or ~.")
}

// Columns returns the places of the column indexes that the filter reads, for a plan to move them.
func (f Filter) Columns() []*int {
	var indexes []*int
	for i := range f {
		indexes = append(indexes, &f[i].Index)
	}
	return indexes
}

// Reads lists the columns that it tests.
func (f Filter) Reads() (columns []int) {
	for _, test := range f {
		columns = append(columns, test.Index)
	}
	return columns
}

// At returns the tests on columns that come from one table alone, as tests on that table.
func (f Filter) At(origin *table.Table, columns *table.Columns) Filter {
	var moved Filter
	for _, test := range f {
		if origins := columns.Origins[test.Index]; len(origins) == 1 && origins[0].Table == origin {
			test.Index = origins[0].Column
			moved = append(moved, test)
		}
	}
	return moved
}

// Settle fills in the notation of each column that the filter reads as amounts or instants.
func (f Filter) Settle(c *step.Context, columns *table.Columns) (err error) {
	for i := 0; i < len(f) && err == nil; i++ {
		switch test := &f[i]; test.Kind {
		case report.Amounts:
			test.Decimal, err = notation.Decimal(c, columns, test.Index, test.Value)
		case report.Instants:
			test.DateOrder, err = notation.DateOrder(c, columns, test.Index, test.Value)
		}
	}
	return err
}

// Stats is what a filter met.
type Stats struct {
	Dropped int64 `json:",omitempty"`
	// Unread has, for each test, the cells that failed it for not being of its kind.
	Unread []Unread `json:",omitempty"`
}

// Unread counts such cells, and remembers the first.
type Unread struct {
	Count int64
	First string
}

// Add takes in the stats of later rows.
func (s *Stats) Add(later Stats) {
	s.Dropped += later.Dropped
	if len(s.Unread) == 0 {
		s.Unread = make([]Unread, len(later.Unread))
	}
	for i, unread := range later.Unread {
		if s.Unread[i].Count == 0 {
			s.Unread[i].First = unread.First
		}
		s.Unread[i].Count += unread.Count
	}
}

// Warn tells of rows that the filter may have dropped against the user's will. rows says whose they are.
func (f Filter) Warn(log *remark.Log, stats Stats, kept int64, rows string) {
	var tests []spec.Test
	for i, test := range f {
		tests = append(tests, test.Test)
		if i < len(stats.Unread) && stats.Unread[i].Count > 0 {
			log.Warn("%s of %s failed the test that %s, for holding other text than %s, such as %s.", human.Count(stats.Unread[i].Count, "row"), rows,
				report.TestsInWords(tests[i:]), test.Kind, human.Quote(stats.Unread[i].First))
		}
	}
	if kept == 0 && stats.Dropped > 0 {
		log.Warn("There is no row of %s where %s.", rows, report.TestsInWords(tests))
	}
}
