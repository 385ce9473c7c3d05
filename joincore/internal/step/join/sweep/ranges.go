package sweep

import (
	"bytes"
	"math"
	"slices"

	"mrjoin/joincore/spec"
)

// openRange is a right run whose lower end the sweep has passed.
type openRange struct {
	run
	high []byte
	// firstLeft is the rank of the first left row at or above its lower end.
	firstLeft uint32
	// chosen is the place of the row that the first or the last match would take.
	chosen   uint32
	isClosed bool
}

// rangeSweep holds the ranges that overlap at one value.
type rangeSweep struct {
	*sweep
	// open has them by their upper ends, and rows counts their right rows.
	open heap[*openRange]
	rows int64
	// best has them by chosen, with some closed ones among them.
	best heap[*openRange]
	// claims are for pairing off, and wait until no range is open.
	claims []claim
}

func (s *sweep) findRanges() {
	r := rangeSweep{sweep: s}
	r.open.less = func(a, b **openRange) bool { return bytes.Compare((*a).high, (*b).high) < 0 }
	r.best.less = func(a, b **openRange) bool { return ((*a).chosen < (*b).chosen) == (s.rule.Match == spec.MatchFirst) }
	var left, right run
	var passed uint32
	for s.right.next(&right); s.left.next(&left); passed = left.to {
		r.closeBelow(&left, passed)
		// The upper end follows the lower one in the key, so the keys must be compared without it.
		for ; right.isThere() && bytes.Compare(r.withoutHigh(&right), left.key) <= 0; s.right.next(&right) {
			if high := right.key[len(r.withoutHigh(&right)):]; right.tailBeside(&left) != nil && bytes.Compare(high, left.tail()) > 0 {
				r.add(right, len(high), passed)
			} else {
				s.close(&right)
			}
		}
		for rank := left.from; rank < left.to && r.rows > 0 && s.rule.Match != spec.MatchOnce; rank++ {
			r.pair(s.left.place(rank))
		}
	}
	r.closeBelow(&left, passed)
	for ; right.isThere(); s.right.next(&right) {
		s.close(&right)
	}
}

func (r *rangeSweep) withoutHigh(right *run) []byte {
	return right.key[:right.equalSize+r.rule.Key.Tail.LowSize(right.tail())]
}

func (r *rangeSweep) add(right run, highSize int, firstLeft uint32) {
	right.key = slices.Clone(right.key)
	added := &openRange{run: right, high: right.key[len(right.key)-highSize:], firstLeft: firstLeft}
	r.open.push(added)
	r.rows += right.size()
	if r.rule.Match != spec.MatchFirst && r.rule.Match != spec.MatchLast {
		return
	}
	first, _ := r.rule.Used(right.size())
	added.chosen = r.right.place(right.from + uint32(first))
	r.best.push(added)
	if len(r.best.items) > 2*len(r.open.items) {
		r.best.items = r.best.items[:0]
		for _, open := range r.open.items {
			r.best.push(open)
		}
	}
}

// closeBelow closes the ranges that do not reach a left run, before which come so many left rows.
func (r *rangeSweep) closeBelow(left *run, passed uint32) {
	for len(r.open.items) > 0 {
		if next := r.open.items[0]; left.isThere() && next.tailBeside(left) != nil && bytes.Compare(next.high, left.tail()) > 0 {
			return
		}
		closed := r.open.pop()
		closed.isClosed, closed.lefts, r.rows = true, int64(passed-closed.firstLeft), r.rows-closed.size()
		r.close(&closed.run)
		for rank := closed.from; rank < closed.to && r.rule.Match == spec.MatchOnce; rank++ {
			r.claims = append(r.claims, claim{r.right.place(rank), closed.firstLeft, passed})
		}
	}
	r.settleClaims(passed)
}

func (r *rangeSweep) pair(left uint32) {
	if r.rule.Match != spec.MatchAll {
		for r.best.items[0].isClosed {
			r.best.pop()
		}
		r.found.Matched(left, r.rows, 1)
		r.found.Pair(left, r.best.items[0].chosen)
		return
	}
	if !r.found.Matched(left, r.rows, r.rows) {
		return
	}
	for _, open := range r.open.items {
		for rank := open.from; rank < open.to; rank++ {
			r.found.Pair(left, r.right.place(rank))
		}
	}
}

// claim is a right row, and the ranks of the left rows that its range holds.
type claim struct{ place, from, to uint32 }

// settleClaims lets each right row in file order take the first free left row in its range. As both
// sides prefer earlier rows, the left rows would make the same pairs. The claims end before a rank.
func (r *rangeSweep) settleClaims(end uint32) {
	const taken = math.MaxUint64
	if len(r.claims) == 0 {
		return
	}
	start := slices.MinFunc(r.claims, func(a, b claim) int { return int(a.from) - int(b.from) }).from
	// free is a binary tree of the least leaf below each node. A leaf is a place, and then its own number.
	leaves := int(end - start)
	free := make([]uint64, 2*leaves)
	for node := len(free) - 1; node > 0; node-- {
		if node >= leaves {
			free[node] = uint64(r.left.place(start+uint32(node-leaves)))<<32 | uint64(node-leaves)
		} else {
			free[node] = min(free[2*node], free[2*node+1])
		}
	}
	slices.SortFunc(r.claims, func(a, b claim) int { return int(a.place) - int(b.place) })
	for _, c := range r.claims {
		least := uint64(taken)
		for from, to := leaves+int(c.from-start), leaves+int(c.to-start); from < to; from, to = (from+1)/2, to/2 {
			least = min(least, free[from], free[to-1])
		}
		if least == taken {
			continue
		}
		r.pairOff(uint32(least>>32), c.place)
		node := leaves + int(uint32(least))
		for free[node] = taken; node > 1; node /= 2 {
			free[node/2] = min(free[node], free[node^1])
		}
	}
	r.claims = r.claims[:0]
}
