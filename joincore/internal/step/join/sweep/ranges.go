package sweep

import (
	"bytes"
	"sort"

	"mrjoin/joincore/spec"
)

// rangeSweep holds the ranges of both sides that overlap at one value.
type rangeSweep struct {
	*sweep
	held  heldRanges
	equal []byte
	// open has each side's by their upper ends. opened and closed count its rows, and runs the right runs.
	open           [2]heap[ending]
	opened, closed [2]uint32
	runs           uint32

	// The next three are for the first or the last match. preferred has the open right runs, with some closed ones among them.
	preferred heap[choice]
	// recent has those that opened while a left one was open, less each that a later one beats. waiting has those that closed since.
	recent, waiting []int32

	// claims are for pairing values off with ranges, and wait until no range is open.
	claims  []claim
	scratch []byte
}

// choice is a right run, and its openRange.place.
type choice struct {
	place uint32
	held  int32
}

func (s *sweep) findRanges() {
	r := rangeSweep{sweep: s, held: heldRanges{longTails: map[int32][]byte{}}}
	for side := range r.open {
		r.open[side].less = r.held.endsBefore
	}
	r.preferred.less = func(a, b *choice) bool { return s.rule.Prefers(a.place, b.place) }
	var left, right run
	s.left.next(&left)
	s.right.next(&right)
	for left.isThere() || right.isThere() {
		if !left.isThere() || right.isThere() && bytes.Compare(r.start(&right), r.start(&left)) <= 0 {
			r.take(spec.Right, &right)
			s.right.next(&right)
		} else {
			r.take(spec.Left, &left)
			s.left.next(&left)
		}
	}
	r.closeUpTo(nil)
}

// start is a run's key without its upper end.
func (r *rangeSweep) start(own *run) []byte {
	return own.key[:own.equalSize+r.rule.Key.Tail.LowSize(own.tail())]
}

func (r *rangeSweep) take(side spec.Side, own *run) {
	if !bytes.Equal(own.equal(), r.equal) {
		r.closeUpTo(nil)
		r.equal = append(r.equal[:0], own.equal()...)
	}
	start := r.start(own)
	low, high := start[own.equalSize:], own.key[len(start):]
	r.closeUpTo(low)
	if len(high) == 0 {
		r.scratch = append(append(r.scratch[:0], low...), 0)
		high = r.scratch
	}
	if bytes.Compare(high, low) <= 0 {
		if side == spec.Right {
			r.close(own)
		}
		return
	}
	added := r.held.add(openRange{from: own.from, to: own.to, missed: r.closed[side.Other()], number: r.runs, best: none}, low, high)
	r.pairWithOpen(side, own)
	if side == spec.Right {
		r.openRight(own, added)
	} else if r.takesOne() {
		r.held.at(added).best = r.preferredOpen()
	}
	r.open[side].push(ending{prefixOf(high), added, own.from})
	r.opened[side] += own.to - own.from
}

func (r *rangeSweep) takesOne() bool {
	return r.rule.Match == spec.MatchFirst || r.rule.Match == spec.MatchLast
}

func (r *rangeSweep) pairWithOpen(side spec.Side, own *run) {
	if r.rule.Match != spec.MatchAll || !r.writes {
		return
	}
	for _, open := range r.open[side.Other()].items {
		if other := r.held.at(open.held).run(); side == spec.Left {
			r.pairRuns(own, &other)
		} else {
			r.pairRuns(&other, own)
		}
	}
}

func (r *rangeSweep) preferredOpen() int32 {
	for len(r.preferred.items) > 0 {
		first := r.preferred.items[0]
		// Its number may be another's by now, but no other has its place.
		if right := r.held.at(first.held); !right.isClosed && right.place == first.place {
			return first.held
		}
		r.preferred.pop()
	}
	return none
}

func (r *rangeSweep) openRight(own *run, added int32) {
	r.runs++
	if r.rule.Match == spec.MatchOnce {
		r.close(own)
	}
	if !r.takesOne() {
		return
	}
	first, _ := r.rule.Used(own.size())
	place := 1 + r.right.place(own.from+uint32(first))
	r.held.at(added).place = place
	if len(r.preferred.items) > 2*len(r.open[spec.Right].items) {
		r.preferred.items = r.preferred.items[:0]
		for _, open := range r.open[spec.Right].items {
			r.preferred.push(choice{r.held.at(open.held).place, open.held})
		}
	}
	r.preferred.push(choice{place, added})
	if len(r.open[spec.Left].items) == 0 {
		return
	}
	for len(r.recent) > 0 && r.prefers(added, r.recent[len(r.recent)-1]) {
		r.recent = r.recent[:len(r.recent)-1]
	}
	r.recent = append(r.recent, added)
}

func (r *rangeSweep) prefers(right, other int32) bool {
	return other == none || r.rule.Prefers(r.held.at(right).place, r.held.at(other).place)
}

// closeUpTo closes the ranges that end before a value, or all for nil, in the order of their ends.
func (r *rangeSweep) closeUpTo(value []byte) {
	for {
		lefts, rights := r.open[spec.Left].items, r.open[spec.Right].items
		if len(rights) == 0 {
			r.settleClaims()
		}
		side := spec.Left
		if len(lefts) == 0 || len(rights) > 0 && r.held.endsBefore(&rights[0], &lefts[0]) {
			side = spec.Right
		}
		if open := r.open[side].items; len(open) == 0 || value != nil && bytes.Compare(r.held.end(open[0].held), value) > 0 {
			return
		}
		r.closeRange(side, r.open[side].pop().held)
		if len(r.open[spec.Left].items) == 0 {
			r.letGo()
		}
	}
}

func (r *rangeSweep) closeRange(side spec.Side, held int32) {
	closed := r.held.at(held)
	closed.isClosed = true
	r.closed[side] += closed.to - closed.from
	met := r.opened[side.Other()] - closed.missed
	switch {
	case r.rule.Match == spec.MatchOnce:
		r.closeOnce(side, closed)
		r.held.release(held)
	case side == spec.Left:
		r.closeLeft(closed, int64(met))
		r.held.release(held)
	case r.takesOne():
		if !r.rule.Chooses() {
			closed.lefts = met
		}
		r.waiting = append(r.waiting, held)
	default:
		closed.lefts = met
		r.tellOfRight(held)
	}
}

func (r *rangeSweep) closeLeft(closed *openRange, partners int64) {
	left := closed.run()
	r.matched(&left, partners)
	if !r.takesOne() {
		r.pairs += left.size() * partners
		return
	}
	best := closed.best
	since := sort.Search(len(r.recent), func(i int) bool { return r.held.at(r.recent[i]).number >= closed.number })
	if since < len(r.recent) && r.prefers(r.recent[since], best) {
		best = r.recent[since]
	}
	if best == none {
		return
	}
	if r.rule.Chooses() {
		r.held.at(best).lefts += left.to - left.from
	}
	r.pairRuns(&left, new(r.held.at(best).run()))
}

// letGo tells of the closed right runs, once no left one is open that could still choose them.
func (r *rangeSweep) letGo() {
	for _, held := range r.waiting {
		r.tellOfRight(held)
	}
	r.waiting = r.waiting[:0]
	r.recent = r.recent[:0]
}

func (r *rangeSweep) tellOfRight(held int32) {
	r.scratch = append(append(r.scratch[:0], r.equal...), r.held.tail(held)...)
	right := r.held.at(held).run()
	right.key = r.scratch
	r.close(&right)
	r.held.release(held)
}
