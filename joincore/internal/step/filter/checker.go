package filter

import (
	"bytes"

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
}

// check is a test with its value in the form that cells are compared in.
type check struct {
	*Test
	normalizer *keys.Normalizer
	text       []byte
	amount     value.Amount
	instant    value.Instant
}

// NewChecker prepares a filter. Unless that is settled, a value that reads in two ways does not pass.
func NewChecker(filter Filter) *Checker {
	c := &Checker{Stats: Stats{Unread: make([]Unread, len(filter))}}
	for i := range filter {
		test, typed := check{Test: &filter[i], normalizer: keys.NewNormalizer(nil)}, []byte(filter[i].Value)
		if test.Is == spec.Contains {
			test.normalizer = keys.NewNormalizer([]spec.Rule{spec.IgnoreCase})
		}
		test.text = test.normalizer.Append(nil, typed)
		test.amount, _ = value.ReadAmount(typed, test.Decimal)
		test.instant, _ = value.ReadInstant(typed, test.DateOrder)
		c.tests = append(c.tests, test)
	}
	return c
}

// Passes judges the plain row buf[start:end], and counts it if it does not pass.
func (c *Checker) Passes(buf []byte, start, end int) bool {
	for i := range c.tests {
		if !c.passes(i, c.unquoter.Text(scan.CellAt(buf, start, end, c.tests[i].Index))) {
			c.Stats.Dropped++
			return false
		}
	}
	return true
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

// KeepPassing takes the rows that do not pass out of a batch, and returns how many are left.
func (c *Checker) KeepPassing(columns []scan.Column) (kept int) {
	rows := len(columns[0].Cells)
	for row := range rows {
		test := 0
		for test < len(c.tests) && c.passes(test, c.unquoter.Text(columns[c.tests[test].Index].At(row))) {
			test++
		}
		if test < len(c.tests) {
			continue
		}
		for _, column := range columns {
			column.Cells[kept] = column.Cells[row]
		}
		kept++
	}
	c.Stats.Dropped += int64(rows - kept)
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
	order, outcome := test.compare(text)
	if outcome == value.Unreadable {
		c.Stats.Unread[number].note(text)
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

func (t *check) compare(text []byte) (order int, outcome value.Outcome) {
	if t.Kind == report.Amounts {
		amount, outcome := value.ReadAmount(text, t.Decimal)
		return amount.Compare(t.amount), outcome
	}
	instant, outcome := value.ReadInstant(text, t.DateOrder)
	return instant.Compare(t.instant), outcome
}

func (u *Unread) note(text []byte) {
	const enoughToShow = 512
	if u.Count == 0 {
		u.First = string(text[:min(len(text), enoughToShow)])
	}
	u.Count++
}
