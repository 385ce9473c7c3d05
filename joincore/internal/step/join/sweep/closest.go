package sweep

import (
	"bytes"
	"cmp"

	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// cluster is the rows of one equal key, up to a gap that is wider than the limit. The closest
// pair is always of two neighbours, so only those are weighed, and anew when a value's rows run out.
type cluster struct {
	*sweep
	ruler partner.Ruler
	equal []byte
	// tails holds the values one after another. latest is the last of them.
	tails  []byte
	latest stretch
	// members has each side's rows in the order of their values.
	members [2][]member
	stops   []stop
	offers  heap[offer]
	paired  int
}

type stretch struct{ from, to uint32 }

// member is a row. Its mate is a member of the other side, or none.
type member struct {
	place uint32
	tail  stretch
	mate  int32
}

const none = -1

// stop is one value, with the members of one side that are still free there.
type stop struct {
	side spec.Side
	free stretch
	// below and above are the nearest stops that have free rows, or none.
	below, above int32
}

func (s *stop) isFree() bool { return s.free.from < s.free.to }

// offer is the first free rows of two neighbours. It may be outdated, but never by a better one.
type offer struct {
	distance     value.Amount
	rows         [2]uint32
	lower, upper int32
}

func (s *sweep) pairOffNearest() {
	c := cluster{sweep: s, ruler: s.rule.Ruler()}
	c.offers.less = func(a, b *offer) bool {
		return cmp.Or(a.distance.Compare(b.distance), cmp.Compare(a.rows[0], b.rows[0]), cmp.Compare(a.rows[1], b.rows[1])) < 0
	}
	var left, right run
	s.left.next(&left)
	s.right.next(&right)
	for left.isThere() || right.isThere() {
		order := bytes.Compare(left.key, right.key)
		var here [2]run
		if left.isThere() && (order <= 0 || !right.isThere()) {
			here[spec.Left] = left
		}
		if right.isThere() && (order >= 0 || !left.isThere()) {
			here[spec.Right] = right
			s.close(&right)
		}
		c.add(here)
		if here[spec.Left].isThere() {
			s.left.next(&left)
		}
		if here[spec.Right].isThere() {
			s.right.next(&right)
		}
	}
	c.settle()
}

// add takes both sides' rows with one value. Either run may be missing.
func (c *cluster) add(here [2]run) {
	left, right := &here[spec.Left], &here[spec.Right]
	if left.isThere() {
		c.moveTo(left)
	} else {
		c.moveTo(right)
	}
	equals := uint32(min(left.size(), right.size()))
	if c.ruler.ExcludeEqual {
		equals = 0
	}
	// Without a limit, the closest pairs are as many as can be. Those of equal values then need not be held.
	for ; equals > 0 && !c.ruler.IsLimited; equals-- {
		c.pairOff(c.left.place(left.from), c.right.place(right.from))
		left.from++
		right.from++
	}
	var free [2]stretch
	for side, from := range [2]*side{c.left, c.right} {
		free[side].from = uint32(len(c.members[side]))
		for rank := here[side].from; rank < here[side].to; rank++ {
			c.members[side] = append(c.members[side], member{from.place(rank), c.latest, none})
		}
		free[side].to = uint32(len(c.members[side]))
	}
	for range equals {
		c.mate(&free[spec.Left], &free[spec.Right])
	}
	// Equal values that may not pair are put the wrong way round.
	first := spec.Left
	if c.ruler.Direction == spec.After {
		first = spec.Right
	}
	for _, side := range []spec.Side{first, first.Other()} {
		if added := (stop{side: side, free: free[side], below: int32(len(c.stops) - 1), above: none}); added.isFree() {
			c.stops = append(c.stops, added)
			c.link(added.below, added.below+1)
		}
	}
}

// moveTo makes a run's value the latest. It settles the cluster first if nothing in that can reach it.
func (c *cluster) moveTo(next *run) {
	if len(c.tails) > 0 && (!bytes.Equal(c.equal, next.equal()) || !c.ruler.Reaches(c.ruler.Distance(c.text(c.latest), next.tail()))) {
		c.settle()
	}
	c.equal = append(c.equal[:0], next.equal()...)
	c.latest = stretch{uint32(len(c.tails)), uint32(len(c.tails) + len(next.tail()))}
	c.tails = append(c.tails, next.tail()...)
}

func (c *cluster) text(tail stretch) []byte { return c.tails[tail.from:tail.to] }

// mate pairs the first of some free left members with the first of some right ones.
func (c *cluster) mate(left, right *stretch) {
	c.members[spec.Left][left.from].mate = int32(right.from)
	c.members[spec.Right][right.from].mate = int32(left.from)
	left.from++
	right.from++
	c.paired++
}

func (c *cluster) firstFree(number int32) *member {
	return &c.members[c.stops[number].side][c.stops[number].free.from]
}

// link makes two stops neighbours, and offers their first rows if those may pair. Either may be none.
func (c *cluster) link(lower, upper int32) {
	if lower != none {
		c.stops[lower].above = upper
	}
	if upper != none {
		c.stops[upper].below = lower
	}
	if lower == none || upper == none || c.stops[lower].side == c.stops[upper].side {
		return
	}
	wrongWay := [2]spec.Direction{spec.Left: spec.Before, spec.Right: spec.After}[c.stops[lower].side]
	distance := c.ruler.Distance(c.text(c.firstFree(lower).tail), c.text(c.firstFree(upper).tail))
	if c.ruler.Direction != wrongWay && c.ruler.Reaches(distance) {
		c.offers.push(offer{distance, c.firstRows(lower, upper), lower, upper})
	}
}

func (c *cluster) firstRows(lower, upper int32) (rows [2]uint32) {
	for _, number := range [2]int32{lower, upper} {
		rows[c.stops[number].side] = c.firstFree(number).place
	}
	return rows
}

// settle pairs the rows off, and empties the cluster.
func (c *cluster) settle() {
	c.takeOffers()
	lefts, rights := c.members[spec.Left], c.members[spec.Right]
	if c.ruler.IsLimited && c.paired < min(len(lefts), len(rights)) {
		c.pairMost()
	}
	for _, left := range lefts {
		if left.mate != none {
			c.pairOff(left.place, rights[left.mate].place)
		}
	}
	c.members = [2][]member{lefts[:0], rights[:0]}
	c.stops = c.stops[:0]
	c.tails = c.tails[:0]
	c.paired = 0
}

// takeOffers takes the best first.
func (c *cluster) takeOffers() {
	for len(c.offers.items) > 0 {
		best := c.offers.pop()
		lower, upper := &c.stops[best.lower], &c.stops[best.upper]
		if !lower.isFree() || !upper.isFree() {
			continue
		}
		switch {
		case best.rows != c.firstRows(best.lower, best.upper):
		case lower.side == spec.Left:
			c.mate(&lower.free, &upper.free)
		default:
			c.mate(&upper.free, &lower.free)
		}
		if !lower.isFree() {
			best.lower = lower.below
		}
		if !upper.isFree() {
			best.upper = upper.above
		}
		c.link(best.lower, best.upper)
	}
}
