package search

import (
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Query is what to look for.
type Query struct {
	Text string
	// Columns are those to look in. nil is all.
	Columns []int `json:",omitempty"`
	// ByWords asks for the rows that hold each word of the text in any of their cells, whatever its accents.
	ByWords bool `json:",omitempty"`
}

// matcher finds the rows that a query asks for. The filter's own test judges the cells whose clue is no proof.
type matcher struct {
	checker *filter.Checker
	clues   clues
	// clue is the first that has not been followed.
	clue clue
	// wanted marks the columns to look in, up to the last of them. nil is all.
	wanted []bool
	// words is nil unless the query is by words, which has no clues.
	words *Words
}

func newMatcher(q *Query) *matcher {
	if q.ByWords {
		return &matcher{words: NewWords(q.Text), clues: everywhere{}}
	}
	test := filter.Test{Test: spec.Test{Is: spec.Contains, Value: q.Text}, Scale: value.NewScale(report.Text)}
	m := &matcher{checker: filter.NewChecker(filter.Filter{test}), clues: cluesTo(q.Text)}
	for _, column := range q.Columns {
		for len(m.wanted) <= column {
			m.wanted = append(m.wanted, false)
		}
		m.wanted[column] = true
	}
	return m
}

// eachHit calls visit with the place and the bounds of each hit among whole plain rows, until it returns false.
func (m *matcher) eachHit(rows []byte, visit func(place int64, start, end int) bool) {
	m.clue = m.clues.next(rows, 0)
	for place, start := int64(0), 0; m.clue.at < len(rows); place++ {
		end := scan.RowEnd(rows, start)
		if m.clue.at <= end && m.isHit(rows, start, end) {
			if !visit(place, start, end) {
				return
			}
			m.clue = m.clues.next(rows, end+1)
		}
		start = end + 1
	}
}

// isHit follows the clues in a row. If it is no hit, none of them is left.
func (m *matcher) isHit(rows []byte, start, end int) bool {
	if m.words != nil {
		m.clue = m.clues.next(rows, end+1)
		return m.words.AreIn(scan.Strings(rows[start:end]))
	}
	if m.clue.isProof && m.wanted == nil {
		return true
	}
	for column := 0; m.clue.at <= end; column++ {
		cellEnd := scan.CellEnd(rows, start, end)
		if m.clue.at <= cellEnd {
			if m.looksIn(column) && (m.clue.isProof || m.checker.Passes(rows, start, cellEnd)) {
				return true
			}
			m.clue = m.clues.next(rows, cellEnd+1)
		}
		start = cellEnd + 1
	}
	return false
}

func (m *matcher) looksIn(column int) bool {
	return m.wanted == nil || column < len(m.wanted) && m.wanted[column]
}
