package filter

import (
	"cmp"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Stats is what a filter met.
type Stats struct {
	Dropped int64 `json:",omitempty"`
	// Unread has, for each test, the cells that failed it for not being of its kind.
	Unread []Unread `json:",omitempty"`
	// Clash is the first amount that was in another currency than its test, in a row that no other test dropped.
	Clash *Clash `json:",omitempty"`
}

// Unread counts such cells, and remembers the first.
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
	s.Dropped += later.Dropped
	s.Clash = cmp.Or(s.Clash, later.Clash)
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
			log.Warn("%s of %s failed the test that %s, for holding other text than %s, such as %s.",
				human.Count(stats.Unread[i].Count, "row"), rows, report.TestsInWords(tests[i:]), test.Kind, human.Quote(stats.Unread[i].First))
		}
	}
	if kept == 0 && stats.Dropped > 0 {
		log.Warn("There is no row of %s where %s.", rows, report.TestsInWords(tests))
	}
}
