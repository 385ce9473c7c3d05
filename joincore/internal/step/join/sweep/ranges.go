package sweep

import (
	"bytes"
	"sort"

	"mrjoin/joincore/spec"
)

// rangeSweep moves a sweep line up through the values. A range is open while the line is within it, so a range
// that opens overlaps just those of the other side that are open.
type rangeSweep struct {
	*sweep
	pool  rangePool
	equal []byte
	// open has each side's open ranges, with the one that ends first on top.
	open [2]heap[rangeEnd]
	// opened and closed count each side's rows whose range has opened or closed so far.
	opened, closed [2]uint32
	// runs counts the right runs that have opened.
	runs uint32

	// The next three fields serve MatchFirst and MatchLast. preferred has the open right runs, with the one that
	// is taken on top. Closed runs are removed from it lazily.
	preferred heap[choice]
	// recent is a monotonic stack of the right runs that opened while a left one was open. A run is dropped from
	// it when a later one is preferred to it.
	recent []int32
	// waiting has the closed right runs that an open left one may still take.
	waiting []int32

	// claims serves to pair off values with ranges. They are collected until no right range is open.
	claims  []claim
	scratch []byte
}

// choice is an entry of the preferred heap: a right run's openRange.position, and its index in the pool.
type choice struct {
	position uint32
	held     int32
}

func (s *sweep) findRanges() {
	r := rangeSweep{sweep: s, pool: rangePool{longTails: map[int32][]byte{}}}
	for side := range r.open {
		r.open[side].less = r.pool.endsBefore
	}
	r.preferred.less = func(a, b *choice) bool { return s.rule.Prefers(a.position, b.position) }
	var left, right run
	s.left.next(&left)
	s.right.next(&right)
	for left.exists() || right.exists() {
		if !left.exists() || right.exists() && bytes.Compare(r.start(&right), r.start(&left)) <= 0 {
			r.take(spec.Right, &right)
			s.right.next(&right)
		} else {
			r.take(spec.Left, &left)
			s.left.next(&left)
		}
	}
	r.closeUpTo(nil)
}

// start returns a run's key without the upper end of its range.
func (r *rangeSweep) start(own *run) []byte {
	return own.key[:own.equalSize+r.rule.Key.Tail.LowSize(own.tail())]
}

// take moves the sweep line to the lower end of a run, and opens the run's range unless it is empty.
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
	added := r.pool.add(openRange{from: own.from, to: own.to, closedBefore: r.closed[side.Other()], number: r.runs, best: none}, low, high)
	r.pairWithOpen(side, own)
	if side == spec.Right {
		r.openRight(own, added)
	} else if r.takesOne() {
		r.pool.at(added).best = r.preferredOpen()
	}
	r.open[side].push(rangeEnd{prefixOf(high), added, own.from})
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
		if other := r.pool.at(open.held).run(); side == spec.Left {
			r.pairRuns(own, &other)
		} else {
			r.pairRuns(&other, own)
		}
	}
}

func (r *rangeSweep) preferredOpen() int32 {
	for len(r.preferred.items) > 0 {
		first := r.preferred.items[0]
		// Its index in the pool may have been reused, but no other run has its position.
		if right := r.pool.at(first.held); !right.isClosed && right.position == first.position {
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
	position := 1 + r.right.position(own.from+uint32(first))
	r.pool.at(added).position = position
	if len(r.preferred.items) > 2*len(r.open[spec.Right].items) {
		r.preferred.items = r.preferred.items[:0]
		for _, open := range r.open[spec.Right].items {
			r.preferred.push(choice{r.pool.at(open.held).position, open.held})
		}
	}
	r.preferred.push(choice{position, added})
	if len(r.open[spec.Left].items) == 0 {
		return
	}
	for len(r.recent) > 0 && r.prefers(added, r.recent[len(r.recent)-1]) {
		r.recent = r.recent[:len(r.recent)-1]
	}
	r.recent = append(r.recent, added)
}

func (r *rangeSweep) prefers(right, other int32) bool {
	return other == none || r.rule.Prefers(r.pool.at(right).position, r.pool.at(other).position)
}

// closeUpTo closes the ranges that end before a value, in the order of their ends. If value is nil, it closes all.
func (r *rangeSweep) closeUpTo(value []byte) {
	for {
		lefts, rights := r.open[spec.Left].items, r.open[spec.Right].items
		if len(rights) == 0 {
			r.settleClaims()
		}
		side := spec.Left
		if len(lefts) == 0 || len(rights) > 0 && r.pool.endsBefore(&rights[0], &lefts[0]) {
			side = spec.Right
		}
		if open := r.open[side].items; len(open) == 0 || value != nil && bytes.Compare(r.pool.end(open[0].held), value) > 0 {
			return
		}
		r.closeRange(side, r.open[side].pop().held)
		if len(r.open[spec.Left].items) == 0 {
			r.reportWaiting()
		}
	}
}

func (r *rangeSweep) closeRange(side spec.Side, held int32) {
	closed := r.pool.at(held)
	closed.isClosed = true
	r.closed[side] += closed.to - closed.from
	met := r.opened[side.Other()] - closed.closedBefore
	switch {
	case r.rule.Match == spec.MatchOnce:
		r.closeOnce(side, closed)
		r.pool.release(held)
	case side == spec.Left:
		r.closeLeft(closed, int64(met))
		r.pool.release(held)
	case r.takesOne():
		if !r.rule.Chooses() {
			closed.lefts = met
		}
		r.waiting = append(r.waiting, held)
	default:
		closed.lefts = met
		r.reportRight(held)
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
	since := sort.Search(len(r.recent), func(i int) bool { return r.pool.at(r.recent[i]).number >= closed.number })
	if since < len(r.recent) && r.prefers(r.recent[since], best) {
		best = r.recent[since]
	}
	if best == none {
		return
	}
	if r.rule.Chooses() {
		r.pool.at(best).lefts += left.to - left.from
	}
	r.pairRuns(&left, new(r.pool.at(best).run()))
}

// reportWaiting reports the closed right runs. It is called when no left range is open that could still take them.
func (r *rangeSweep) reportWaiting() {
	for _, held := range r.waiting {
		r.reportRight(held)
	}
	r.waiting = r.waiting[:0]
	r.recent = r.recent[:0]
}

func (r *rangeSweep) reportRight(held int32) {
	r.scratch = append(append(r.scratch[:0], r.equal...), r.pool.tail(held)...)
	right := r.pool.at(held).run()
	right.key = r.scratch
	r.close(&right)
	r.pool.release(held)
}
