// Package sweep finds a reducer's pairs under a condition by a secondary sort: it sorts the keys of both sides
// on storage, by their equal parts and then by value, and passes over them together. It sees no row, only keys
// and the places of their rows in the reducer's input.
package sweep

import (
	"bytes"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Findings takes what a sweep finds, in no order.
type Findings interface {
	// Matched tells of a left row that has so many partners, of which used are to be written. If it reports false, they do not follow.
	Matched(left uint32, partners, used int64) bool
	Pair(left, right uint32)
	// Key tells of each different right key once, with the rows that it has on each side.
	Key(key []byte, lefts, rights int64)
	// RightRow tells of a right row that is matched, or that Rule.Match passes over, or both.
	RightRow(right uint32, isMatched, isUsed bool)
}

type sweep struct {
	env  *task.Env
	rule partner.Rule
	// budget is for one sorter.
	budget      int64
	found       Findings
	left, right *side
	spilled     int64
}

// Run sweeps one partition in about so much memory, and returns how many records it sorted on storage.
func Run(env *task.Env, rule partner.Rule, memory int64, left, right []shuffle.Segment, found Findings) (spilled int64) {
	s := &sweep{env: env, rule: rule, budget: memory / 2, found: found}
	s.right = s.sortSide(spec.Right, right)
	if rule.Kind() == spec.InText {
		s.findTexts(left)
		return s.spilled
	}
	s.left = s.sortSide(spec.Left, left)
	switch {
	case rule.Kind() == spec.InRange:
		s.findRanges()
	case rule.Match == spec.MatchOnce:
		s.pairOffNearest()
	default:
		s.findNearest()
	}
	return s.spilled
}

// pairWith gives one left row the used rows of a right run.
func (s *sweep) pairWith(left uint32, right *run) {
	first, last := s.rule.Used(right.size())
	if s.found.Matched(left, right.size(), last-first) {
		for i := first; i < last; i++ {
			s.found.Pair(left, s.right.place(right.from+uint32(i)))
		}
	}
}

// pairOff makes two rows each other's only partner.
func (s *sweep) pairOff(left, right uint32) {
	s.found.Matched(left, 1, 1)
	s.found.Pair(left, right)
	s.found.RightRow(right, true, true)
}

// close tells of a right run, once no more left rows can come to it.
func (s *sweep) close(right *run) {
	s.found.Key(right.key, right.lefts, right.size())
	if s.rule.Match == spec.MatchOnce {
		return
	}
	first, last := s.rule.Used(right.size())
	for i := range right.size() {
		if isUsed := i >= first && i < last; right.lefts > 0 || !isUsed {
			s.found.RightRow(s.right.place(right.from+uint32(i)), right.lefts > 0, isUsed)
		}
	}
}

func (s *sweep) findNearest() {
	ruler := s.rule.Ruler()
	// lower and higher are the right runs around the left one.
	var left, lower, higher run
	s.right.next(&higher)
	for s.left.next(&left) {
		for higher.isThere() && bytes.Compare(higher.key, left.key) <= 0 {
			s.stepUp(&lower, &higher)
		}
		var chosen *run
		switch ruler.Choose(lower.tailBeside(&left), left.tail(), higher.tailBeside(&left)) {
		case partner.Lower:
			chosen = &lower
		case partner.Higher:
			chosen = &higher
		case partner.Neither:
			continue
		}
		chosen.lefts += left.size()
		for rank := left.from; rank < left.to; rank++ {
			s.pairWith(s.left.place(rank), chosen)
		}
	}
	for lower.isThere() || higher.isThere() {
		s.stepUp(&lower, &higher)
	}
}

func (s *sweep) stepUp(lower, higher *run) {
	if lower.isThere() {
		s.close(lower)
	}
	*lower, *higher = *higher, *lower
	s.right.next(higher)
}
