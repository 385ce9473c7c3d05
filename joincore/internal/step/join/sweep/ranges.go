package sweep

import (
	"bytes"
	"slices"
	"sort"

	"mrjoin/joincore/spec"
)

// openRange is a run whose lower end the sweep has passed. A left value counts as a range that holds just itself.
type openRange struct {
	run
	// end is its equal parts and the least value above it.
	end []byte
	// missed counts the other side's rows that had closed when it opened, and number the right runs that had opened.
	missed, number int64
	// best is, for a left run, the right one that the first or the last match would take so far.
	// place is, for a right run, that of the row which they would take.
	best     *openRange
	place    uint32
	isClosed bool
}

// rangeSweep holds the ranges of both sides that overlap at one value.
type rangeSweep struct {
	*sweep
	// open has each side's by their upper ends. opened and closed count its rows, and runs the right runs.
	open           [2]heap[*openRange]
	opened, closed [2]int64
	runs           int64

	// The next three are for the first or the last match. preferred has the open right runs, with some closed ones among them.
	preferred heap[*openRange]
	// recent has those that opened while a left one was open, less each that a later one beats. waiting has those that closed since.
	recent, waiting []*openRange

	// claims are for pairing values off with ranges, and wait until no range is open.
	claims []claim
}

func (s *sweep) findRanges() {
	r := rangeSweep{sweep: s}
	for side := range r.open {
		r.open[side].less = func(a, b **openRange) bool {
			order := bytes.Compare((*a).end, (*b).end)
			return order < 0 || order == 0 && (*a).from < (*b).from
		}
	}
	r.preferred.less = func(a, b **openRange) bool { return s.rule.Prefers((*a).place, (*b).place) }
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
	start := r.start(own)
	r.closeUpTo(start)
	added := &openRange{run: *own, missed: r.closed[side.Other()], number: r.runs}
	added.end = slices.Concat(own.equal(), own.key[len(start):])
	if len(start) == len(own.key) {
		added.end = append(slices.Clone(start), 0)
	}
	switch isEmpty := bytes.Compare(added.end, start) <= 0; {
	case isEmpty && side == spec.Right:
		r.close(own)
		return
	case isEmpty:
		return
	case side == spec.Right:
		added.key = slices.Clone(own.key)
		r.openRight(added)
	default:
		added.key = nil
		r.openLeft(added)
	}
	r.open[side].push(added)
	r.opened[side] += added.size()
}

func (r *rangeSweep) takesOne() bool {
	return r.rule.Match == spec.MatchFirst || r.rule.Match == spec.MatchLast
}

func (r *rangeSweep) openLeft(left *openRange) {
	if r.rule.Match == spec.MatchAll && r.writes {
		for _, right := range r.open[spec.Right].items {
			r.pairRuns(&left.run, &right.run)
		}
	}
	if r.takesOne() && len(r.open[spec.Right].items) > 0 {
		for r.preferred.items[0].isClosed {
			r.preferred.pop()
		}
		left.best = r.preferred.items[0]
	}
}

func (r *rangeSweep) openRight(right *openRange) {
	r.runs++
	if r.rule.Match == spec.MatchAll && r.writes {
		for _, left := range r.open[spec.Left].items {
			r.pairRuns(&left.run, &right.run)
		}
	}
	if r.rule.Match == spec.MatchOnce {
		r.found.Key(right.key, 0, right.size())
	}
	if !r.takesOne() {
		return
	}
	first, _ := r.rule.Used(right.size())
	right.place = r.right.place(right.from + uint32(first))
	if len(r.preferred.items) > 2*len(r.open[spec.Right].items) {
		r.preferred.items = r.preferred.items[:0]
		for _, open := range r.open[spec.Right].items {
			r.preferred.push(open)
		}
	}
	r.preferred.push(right)
	if len(r.open[spec.Left].items) == 0 {
		return
	}
	for len(r.recent) > 0 && r.rule.Prefers(right.place, r.recent[len(r.recent)-1].place) {
		r.recent = r.recent[:len(r.recent)-1]
	}
	r.recent = append(r.recent, right)
}

// closeUpTo closes the ranges that end before a key, or all for nil, in the order of their ends.
func (r *rangeSweep) closeUpTo(key []byte) {
	for {
		lefts, rights := r.open[spec.Left].items, r.open[spec.Right].items
		if len(rights) == 0 {
			r.settleClaims()
		}
		side := spec.Left
		if len(lefts) == 0 || len(rights) > 0 && bytes.Compare(rights[0].end, lefts[0].end) < 0 {
			side = spec.Right
		}
		if open := r.open[side].items; len(open) == 0 || key != nil && bytes.Compare(open[0].end, key) > 0 {
			return
		}
		closed := r.open[side].pop()
		closed.isClosed = true
		r.closed[side] += closed.size()
		switch met := r.opened[side.Other()] - closed.missed; {
		case r.rule.Match == spec.MatchOnce:
			r.closeOnce(side, closed)
		case side == spec.Left:
			r.closeLeft(closed, met)
		case r.rule.Chooses():
			r.waiting = append(r.waiting, closed)
		default:
			closed.lefts = met
			r.close(&closed.run)
		}
		r.letGo()
	}
}

func (r *rangeSweep) closeLeft(left *openRange, partners int64) {
	r.matched(&left.run, partners)
	if !r.takesOne() {
		if !r.writes {
			r.pairs += left.size() * partners
		}
		return
	}
	since := sort.Search(len(r.recent), func(i int) bool { return r.recent[i].number >= left.number })
	if since < len(r.recent) && (left.best == nil || r.rule.Prefers(r.recent[since].place, left.best.place)) {
		left.best = r.recent[since]
	}
	if left.best != nil {
		left.best.lefts += left.size()
		r.pairRuns(&left.run, &left.best.run)
	}
}

// letGo tells of the closed right runs once no open left one could still choose them.
func (r *rangeSweep) letGo() {
	if len(r.open[spec.Left].items) > 0 {
		return
	}
	for _, right := range r.waiting {
		r.close(&right.run)
	}
	r.waiting = r.waiting[:0]
	r.recent = r.recent[:0]
}
