package filter

import (
	"bytes"
	"cmp"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Checker is a filter at work in one task.
type Checker struct {
	Stats Stats

	tests    []check
	unquoter scan.Unquoter
	compared []byte
	// clash is that of the present row.
	clash *Clash
}

// check is a test with its value in the form that cells are compared in.
type check struct {
	*Test
	normalizer *keys.Normalizer
	text       []byte
	number     value.Amount
	currency   value.Currency
	instant    value.Instant
}

// NewChecker prepares a filter. Unless that is settled, a value that reads in two ways does not pass.
func NewChecker(filter Filter) *Checker {
	c := &Checker{Stats: Stats{Tests: make([]TestStats, len(filter))}}
	for i := range filter {
		c.tests = append(c.tests, newCheck(&filter[i]))
	}
	return c
}

func newCheck(test *Test) check {
	c := check{Test: test, normalizer: keys.Form{Rules: test.Rules}.Normalizer(test.BlankWords)}
	typed := []byte(cmp.Or(test.Respelled, test.Value))
	switch {
	case test.Is == spec.Contains:
		caseless := keys.Form{Rules: []spec.Rule{spec.IgnoreCase}}
		c.normalizer = caseless.Normalizer(test.BlankWords)
		c.text = caseless.Normalizer(nil).Append(nil, typed)
		return c
	case test.Kind == report.Instants:
		c.instant, _ = test.ReadInstant(typed)
	case test.Kind != report.Text:
		c.number, _ = test.ReadNumber(typed)
		money, _ := value.ReadMoney(typed, spec.DecimalPoint)
		c.currency = money.Currency
	}
	c.text = c.normalizer.Append(nil, typed)
	return c
}

// Passes judges the plain row buf[start:end], and counts it if it does not pass.
func (c *Checker) Passes(buf []byte, start, end int) bool {
	for i := range c.tests {
		if !c.passes(i, c.unquoter.Text(scan.CellAt(buf, start, end, c.tests[i].cell()))) {
			c.endRow(i)
			return false
		}
	}
	c.endRow(len(c.tests))
	return true
}

// endRow takes the number of tests that the row has passed.
func (c *Checker) endRow(passed int) {
	isKept := passed == len(c.tests)
	if !isKept {
		c.Stats.Tests[passed].Dropped++
	}
	if c.clash == nil {
		return
	}
	if isKept {
		c.Stats.Clash = cmp.Or(c.Stats.Clash, c.clash)
	}
	c.clash = nil
}

// PassesTexts judges a row of a sample. A test on a column that the sample lacks is passed.
func (c *Checker) PassesTexts(cells []string) bool {
	for i, test := range c.tests {
		if test.Index < len(cells) && !c.passes(i, []byte(cells[test.Index])) {
			return false
		}
	}
	return true
}

// KeepPassing takes the rows that do not pass out of a batch of so many, and returns how many are left.
// A column may have no cells, and rows may be nil.
func (c *Checker) KeepPassing(columns []scan.Column, count int, rows []scan.Row) (kept int) {
	for row := range count {
		test := 0
		for test < len(c.tests) && c.passes(test, c.unquoter.Text(columns[c.tests[test].cell()].At(row))) {
			test++
		}
		c.endRow(test)
		if test < len(c.tests) {
			continue
		}
		for _, column := range columns {
			if len(column.Cells) > 0 {
				column.Cells[kept] = column.Cells[row]
			}
		}
		if rows != nil {
			rows[kept] = rows[row]
		}
		kept++
	}
	return kept
}

func (c *Checker) passes(number int, text []byte) bool {
	test := &c.tests[number]
	if test.Kind == report.Text {
		c.compared = test.normalizer.Append(c.compared[:0], text)
		if test.Is == spec.Contains {
			return bytes.Contains(c.compared, test.text)
		}
		return bytes.Equal(c.compared, test.text) == (test.Is == spec.Equal)
	}
	if test.normalizer.IsBlankWord(text) {
		return false
	}
	if test.currency != 0 && c.noteClash(number, text) {
		return true // The other tests say whether that matters.
	}
	order, outcome := test.compare(text)
	if outcome == value.Unreadable || outcome == value.Unsettled {
		c.Stats.Tests[number].Unread.note(text)
	}
	switch {
	case outcome != value.Read:
		return false
	case order < 0:
		return test.Is == spec.Less || test.Is == spec.AtMost
	case order > 0:
		return test.Is == spec.Greater || test.Is == spec.AtLeast
	}
	return test.Is == spec.AtMost || test.Is == spec.AtLeast
}

// noteClash reports whether a cell is in another currency than its test.
func (c *Checker) noteClash(number int, text []byte) bool {
	money, _ := value.ReadMoney(text, spec.DecimalPoint)
	wanted := c.tests[number].currency
	if money.Currency.GoesWith(wanted) {
		return false
	}
	c.clash = &Clash{Test: number, Text: string(text), Found: money.Currency, Wanted: wanted}
	return true
}

func (t *check) compare(text []byte) (order int, outcome value.Outcome) {
	if t.Kind == report.Instants {
		instant, outcome := t.ReadInstant(text)
		return instant.Compare(t.instant), outcome
	}
	number, outcome := t.ReadNumber(text)
	return number.Compare(t.number), outcome
}
