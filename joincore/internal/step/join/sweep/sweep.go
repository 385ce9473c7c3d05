// Package sweep finds a reducer's pairs under a condition, when the right rows do not fit in memory or rows are
// paired off. It is a sort-merge join: it sorts the keys of both sides on storage, by their equal parts and then
// by value, and passes over them together.
//
// It sees no rows, only keys and two numbers for each row. A row's position is where it stands in the reducer's
// input, and travels as shuffle.Record.Place. Its rank is where it stands after the sort.
//
// The nearest value takes one merging pass. Ranges take a sweep line, with a heap of each side's open ranges.
// Pairs are counted first, so that a result which explodes is never stored.
package sweep

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/step/join/sums"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Findings receives what a sweep finds, in no particular order. Rows are given by their positions.
type Findings interface {
	// Allows is asked once, with the number of all pairs, if left rows may have several partners. If it reports
	// false, Pair is never called.
	Allows(pairs int64) bool
	// Matched reports a left row and the number of its partners.
	Matched(left uint32, partners int64)
	// Pair reports a pair to be written. The pairs of one left row are to be ordered by turn, and then by right
	// position.
	Pair(left, right, turn uint32)
	// Key reports each distinct right key once, with the number of its rows on each side.
	Key(key []byte, lefts, rights int64)
	// RightRow reports a right row that is matched, or that Rule.Match passes over, or both.
	RightRow(right uint32, isMatched, isUsed bool)
	// SeveralKeys reports a text that holds more than one key.
	SeveralKeys()
	// Doubt says why the rows with a key are in no sum.
	Doubt(side spec.Side, key []byte, doubt *sums.Doubt)
}

type sweep struct {
	env  *task.Env
	rule partner.Rule
	// budget is the memory for one sorter.
	budget      int64
	found       Findings
	left, right *side
	spilled     int64
	// pairs counts the pairs that are to be written. writes is false while they are only counted.
	pairs  int64
	writes bool
}

// Run sweeps one partition in about memory bytes, and returns how many records it sorted on storage. A failure is
// left in env.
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
	isOneToOne := s.rule.Match == spec.MatchOnce
	switch kind := s.rule.Kind(); {
	case kind.HasRanges():
		return s.findRanges
	case kind == spec.AddsUp:
		return s.findSums
	case kind == spec.NearestPlace && isOneToOne:
		return s.pairOffPlaces
	case kind == spec.NearestPlace:
		return s.findPlaces
	case isOneToOne && s.rule.ExcludeEqual && s.rule.Direction == spec.Either:
		return s.pairOffUnequal
	case isOneToOne:
		return s.pairOffNearest
	}
	return s.findNearest
}

// onlyPairs receives the findings of the second pass, and drops those that the counting pass has already reported.
type onlyPairs struct{ Findings }

func (onlyPairs) Matched(uint32, int64)       {}
func (onlyPairs) Key([]byte, int64, int64)    {}
func (onlyPairs) RightRow(uint32, bool, bool) {}

// pairRuns pairs each row of a left run with the rows of a right run that Rule.Match uses. It does not report the
// left rows as matched, because other runs may have more partners for them.
func (s *sweep) pairRuns(left, right *run) {
	first, last := s.rule.Used(right.size())
	s.pairs += left.size() * (last - first)
	for rank := left.from; rank < left.to && s.writes; rank++ {
		s.pairRow(s.left.position(rank), right, 0)
	}
}

func (s *sweep) pairRow(left uint32, right *run, turn uint32) {
	first, last := s.rule.Used(right.size())
	for i := first; i < last; i++ {
		s.found.Pair(left, s.right.position(right.from+uint32(i)), turn)
	}
	if last-first > 1 && s.env.Err() != nil {
		s.writes = false
	}
}

// matched reports that each row of a left run has the given number of partners, unless that is 0.
func (s *sweep) matched(left *run, partners int64) {
	for rank := left.from; rank < left.to && partners > 0; rank++ {
		s.found.Matched(s.left.position(rank), partners)
	}
}

// pairOff makes two rows partners, and uses the right one up.
func (s *sweep) pairOff(left, right uint32) { s.pairOffInTurn(left, right, 0) }

func (s *sweep) pairOffInTurn(left, right, turn uint32) {
	s.found.Matched(left, 1)
	s.found.Pair(left, right, turn)
	s.found.RightRow(right, true, true)
}

// close reports a right run's key and rows. It is called once no more left rows can match the run.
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
			s.found.RightRow(s.right.position(right.from+uint32(i)), isMatched, isUsed)
		}
	}
}
