package search

import (
	"unicode/utf8"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Query is what to look for.
type Query struct {
	Text string
	// Columns are those to look in. nil is all.
	Columns []int `json:",omitempty"`
}

// matcher finds the rows that a query asks for. The filter's own test judges each cell,
// but only those cells are put to it whose raw bytes have a clue.
type matcher struct {
	checker *filter.Checker
	clues   clues
	// wanted marks the columns to look in, up to the last of them. nil is all.
	wanted []bool
}

func newMatcher(q *Query) *matcher {
	test := filter.Test{Test: spec.Test{Is: spec.Contains, Value: q.Text}, Kind: report.Text}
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
	clue := m.clues.next(rows, 0)
	for place, start := int64(0), 0; clue < len(rows); place++ {
		end := scan.RowEnd(rows, start)
		if clue <= end {
			var hit bool
			hit, clue = m.judge(rows, start, end, clue)
			if hit && !visit(place, start, end) {
				return
			}
		}
		start = end + 1
	}
}

// judge tests the cells of a row that have a clue, and returns the first clue after the row.
func (m *matcher) judge(rows []byte, start, end, clue int) (hit bool, nextClue int) {
	for column := 0; clue <= end; column++ {
		cellEnd := scan.CellEnd(rows, start, end)
		if clue <= cellEnd {
			if m.looksIn(column) && m.checker.Passes(rows, start, cellEnd) {
				return true, m.clues.next(rows, end+1)
			}
			clue = m.clues.next(rows, cellEnd+1)
		}
		start = cellEnd + 1
	}
	return false, clue
}

func (m *matcher) looksIn(column int) bool {
	return m.wanted == nil || column < len(m.wanted) && m.wanted[column]
}

// clues finds the places in plain rows where a text may be. Every cell that contains the text has one.
type clues struct {
	// everywhere says that the text is empty.
	everywhere bool
	// anchor is the text's longest run of ASCII as a row spells it, with caseBit set in each byte.
	anchor []byte
}

const (
	// caseBit is all that tells an ASCII letter's two cases apart. Setting it in other bytes only adds false clues.
	caseBit = 0x20
	// longestAnchor keeps the reads past the last row within word.Slack.
	longestAnchor = word.Slack - 8
)

func cluesTo(text string) clues {
	folded := keys.NewNormalizer([]spec.Rule{spec.IgnoreCase}).Append(nil, []byte(text), "")
	var longest []byte
	start := 0
	for i, c := range folded {
		if c >= utf8.RuneSelf {
			start = i + 1
		} else if i+1-start > len(longest) {
			longest = folded[start : i+1]
		}
	}
	var anchor []byte
	for _, c := range longest {
		anchor = append(anchor, c|caseBit)
		if c == '"' {
			anchor = append(anchor, c|caseBit)
		}
	}
	return clues{everywhere: len(folded) == 0, anchor: anchor[max(len(anchor)-longestAnchor, 0):]}
}

// next returns the first clue at or after from, or a place at or past the end if there is none.
func (c *clues) next(rows []byte, from int) int {
	switch {
	case c.everywhere:
		return from
	case len(c.anchor) == 0:
		return nextBeyondASCII(rows, from)
	}
	const caseBits = word.Ones * caseBit
	span := len(c.anchor) - 1
	firsts, lasts := word.Ones*uint64(c.anchor[0]), word.Ones*uint64(c.anchor[span])
	for ; from < len(rows); from += 8 {
		w := word.Load(rows, from)
		differences := ((w | caseBits) ^ firsts) | ((word.Load(rows, from+span) | caseBits) ^ lasts)
		// Only the first byte of a character beyond ASCII has its two top bits set.
		for marks := word.Below(differences, 1) | w&(w<<1)&word.Tops; marks != 0; marks &= marks - 1 {
			at := from + word.First(marks)
			if c.anchorIsAt(rows, at) || mayFoldToASCII(word.Byte(rows, at), word.Byte(rows, at+1)) {
				return at
			}
		}
	}
	return from
}

func (c *clues) anchorIsAt(rows []byte, at int) bool {
	for i, wanted := range c.anchor {
		if word.Byte(rows, at+i)|caseBit != wanted {
			return false
		}
	}
	return true
}

func nextBeyondASCII(rows []byte, from int) int {
	for ; from < len(rows); from += 8 {
		if marks := word.Load(rows, from) & word.Tops; marks != 0 {
			return from + word.First(marks)
		}
	}
	return from
}

// mayFoldToASCII knows, by their first two bytes, the few characters whose compared form has ASCII in it.
func mayFoldToASCII(first, second byte) bool {
	switch uint16(first)<<8 | uint16(second) {
	case 0xc39f, 0xc4b0, 0xc589, 0xc5bf: // ß İ ŉ ſ
		return true
	case 0xcdbe, 0xe1ba, 0xe1bf, 0xe284, 0xefac: // The Greek question mark, ẚ and ẞ, the Greek varia, the Kelvin sign, ligatures
		return true
	}
	return false
}
