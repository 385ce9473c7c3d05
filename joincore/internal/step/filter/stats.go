package filter

import (
	"cmp"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Stats is what a filter met.
type Stats struct {
	Tests []TestStats `json:",omitempty"`
	// Clash is the first amount that was in another currency than its test, in a row that no other test dropped.
	Clash *Clash `json:",omitempty"`
}

// TestStats counts the rows for which one test was the first to fail.
type TestStats struct {
	Dropped int64  `json:",omitempty"`
	Unread  Unread `json:",omitzero"`
}

// Unread counts the cells that failed a test for not being of its kind, and remembers the first.
type Unread struct {
	Count int64
	First string
}

// Clash is an amount that a test cannot judge. Test indexes the filter.
type Clash struct {
	Test          int
	Text          string
	Found, Wanted value.Currency
}

func (u *Unread) note(text []byte) {
	const enoughToShow = 512
	if u.Count == 0 {
		u.First = string(text[:min(len(text), enoughToShow)])
	}
	u.Count++
}

// Add takes in the stats of later rows.
func (s *Stats) Add(later Stats) {
	s.Clash = cmp.Or(s.Clash, later.Clash)
	if len(s.Tests) == 0 {
		s.Tests = make([]TestStats, len(later.Tests))
	}
	for i, more := range later.Tests {
		test := &s.Tests[i]
		if test.Unread.Count == 0 {
			test.Unread.First = more.Unread.First
		}
		test.Unread.Count += more.Unread.Count
		test.Dropped += more.Dropped
	}
}

// Dropped counts the rows that failed.
func (s *Stats) Dropped() (rows int64) {
	for _, test := range s.Tests {
		rows += test.Dropped
	}
	return rows
}

// Cut divides the stats of filters that ran as one, after so many tests.
func (s *Stats) Cut(tests int) (first, rest Stats) {
	at := min(tests, len(s.Tests))
	first.Tests = s.Tests[:at]
	rest.Tests = s.Tests[at:]
	switch {
	case s.Clash == nil:
	case s.Clash.Test < tests:
		first.Clash = s.Clash
	default:
		rest.Clash = new(*s.Clash)
		rest.Clash.Test -= tests
	}
	return first, rest
}

// Warn tells of rows that the filter may have dropped against the user's will. rows says whose they are.
func (f Filter) Warn(log *remark.Log, stats Stats, kept int64, rows string) {
	var tests []spec.Test
	for i, test := range f {
		tests = append(tests, test.Test)
		if i < len(stats.Tests) && stats.Tests[i].Unread.Count > 0 {
			unread := stats.Tests[i].Unread
			log.Warn("%s of %s failed the test that %s, for holding other text than %s, such as %s.",
				human.Count(unread.Count, "row"), rows, spec.TestsInWords(tests[i:]), test.Kind, human.Quote(unread.First))
		}
	}
	if kept == 0 && stats.Dropped() > 0 {
		log.Warn("There is no row of %s where %s.", rows, spec.TestsInWords(tests))
	}
}
