// Package sweep finds a reducer's pairs under a condition by a secondary sort: it sorts the keys of both sides
// on storage, by their equal parts and then by value, and passes over them together. It sees no row, only keys
// and the places of their rows in the reducer's input.
//
// A nearest value takes one pass, a range a heap of those that are open, and an overlap such a heap for each side.
// Pairs are counted first, so that a result which explodes is never stored.
package sweep

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/step/join/sums"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Findings takes what a sweep finds, in no order.
type Findings interface {
	// Allows is asked once, if left rows may have several partners, with the number of all pairs. If it reports false, none follows.
	Allows(pairs int64) bool
	// Matched tells of a left row that has so many partners.
	Matched(left uint32, partners int64)
	// Pair is to be written. A left row's go by their turns, and then by their right places.
	Pair(left, right, turn uint32)
	// Key tells of each different right key once, with the rows that it has on each side.
	Key(key []byte, lefts, rights int64)
	// RightRow tells of a right row that is matched, or that Rule.Match passes over, or both.
	RightRow(right uint32, isMatched, isUsed bool)
	// SeveralKeys tells of a text that holds more than one key.
	SeveralKeys()
	// Doubt says why the rows with a key are in no sum.
	Doubt(side spec.Side, key []byte, doubt *sums.Doubt)
}

type sweep struct {
	env  *task.Env
	rule partner.Rule
	// budget is for one sorter.
	budget      int64
	found       Findings
	left, right *side
	spilled     int64
	// pairs counts those that are to be written, and writes says that they are.
	pairs  int64
	writes bool
}

// Run sweeps one partition in about so much memory, and returns how many records it sorted on storage. A failure is left in env.
func Run(env *task.Env, rule partner.Rule, memory int64, left, right []shuffle.Segment, found Findings) (spilled int64) {
	s := &sweep{env: env, rule: rule, budget: memory / 2, found: found, writes: true}
	s.right = s.sortSide(spec.Right, right)
	if rule.Kind() == spec.InText {
		s.findTexts(left)
		return s.spilled
	}
	s.left = s.sortSide(spec.Left, left)
	pass := s.pass()
	// Counting first keeps a result that explodes from being stored at all.
	s.writes = rule.Match != spec.MatchAll
	pass()
	if rule.Match == spec.MatchAll && found.Allows(s.pairs) {
		s.found = onlyPairs{found}
		s.writes = true
		s.left.rewind()
		s.right.rewind()
		pass()
	}
	return s.spilled
}

func (s *sweep) pass() func() {
	pairsOff := s.rule.Match == spec.MatchOnce
	switch kind := s.rule.Kind(); {
	case kind.HasRanges():
		return s.findRanges
	case kind == spec.AddsUp:
		return s.findSums
	case kind == spec.NearestPlace && pairsOff:
		return s.pairOffPlaces
	case kind == spec.NearestPlace:
		return s.findPlaces
	case pairsOff && s.rule.ExcludeEqual && s.rule.Direction == spec.Either:
		return s.pairOffUnequal
	case pairsOff:
		return s.pairOffNearest
	}
	return s.findNearest
}

// onlyPairs takes the findings of a second pass.
type onlyPairs struct{ Findings }

func (onlyPairs) Matched(uint32, int64)       {}
func (onlyPairs) Key([]byte, int64, int64)    {}
func (onlyPairs) RightRow(uint32, bool, bool) {}

// pairRuns gives each row of a left run the used rows of a right one. Other runs may have more partners for it.
func (s *sweep) pairRuns(left, right *run) {
	first, last := s.rule.Used(right.size())
	s.pairs += left.size() * (last - first)
	for rank := left.from; rank < left.to && s.writes; rank++ {
		s.pairRow(s.left.place(rank), right, 0)
	}
}

func (s *sweep) pairRow(left uint32, right *run, turn uint32) {
	first, last := s.rule.Used(right.size())
	for i := first; i < last; i++ {
		s.found.Pair(left, s.right.place(right.from+uint32(i)), turn)
	}
	if last-first > 1 && s.env.Err() != nil {
		s.writes = false
	}
}

// matched tells of the rows of a left run, which each have so many partners.
func (s *sweep) matched(left *run, partners int64) {
	for rank := left.from; rank < left.to && partners > 0; rank++ {
		s.found.Matched(s.left.place(rank), partners)
	}
}

// pairOff makes two rows partners, and uses the right one up.
func (s *sweep) pairOff(left, right uint32) { s.pairOffInTurn(left, right, 0) }

func (s *sweep) pairOffInTurn(left, right, turn uint32) {
	s.found.Matched(left, 1)
	s.found.Pair(left, right, turn)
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
		isUsed := i >= first && i < last
		isMatched := right.lefts > 0 && (isUsed || !s.rule.LeavesUnused())
		if isMatched || !isUsed {
			s.found.RightRow(s.right.place(right.from+uint32(i)), isMatched, isUsed)
		}
	}
}
