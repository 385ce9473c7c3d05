package sweep

import (
	"bytes"
	"cmp"

	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// cluster is the free rows of one equal key, up to a gap that is wider than the limit. The closest
// pair is always of two neighbours, so only those are weighed, and anew when a value's rows run out.
type cluster struct {
	*sweep
	ruler partner.Ruler
	equal []byte
	stops []stop
	// tails and places hold those of the stops, one after another.
	tails  []byte
	places []uint32
	offers heap[offer]
}

// stop is one value, with its free rows. They are all of one side, as the others have been paired with those.
type stop struct {
	side spec.Side
	// tail and places are stretches of the cluster's lists.
	tail, places [2]uint32
	// below and above are the nearest stops that have free rows, or -1.
	below, above int32
}

func (s *stop) isFree() bool { return s.places[0] < s.places[1] }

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
		takesLeft, takesRight := left.isThere() && (order <= 0 || !right.isThere()), right.isThere() && (order >= 0 || !left.isThere())
		if takesRight {
			s.close(&right)
		}
		for ; takesLeft && takesRight && left.isThere() && right.isThere(); left.from, right.from = left.from+1, right.from+1 {
			s.pairOff(s.left.place(left.from), s.right.place(right.from))
		}
		if takesLeft {
			c.add(spec.Left, s.left, &left)
			s.left.next(&left)
		}
		if takesRight {
			c.add(spec.Right, s.right, &right)
			s.right.next(&right)
		}
	}
	c.settle()
}

func (c *cluster) add(which spec.Side, from *side, free *run) {
	if !free.isThere() {
		return
	}
	if last := int32(len(c.stops) - 1); last >= 0 && (!bytes.Equal(c.equal, free.equal()) || !c.ruler.Reaches(c.ruler.Distance(c.tailOf(last), free.tail()))) {
		c.settle()
	}
	added := stop{side: which, tail: [2]uint32{uint32(len(c.tails))}, places: [2]uint32{uint32(len(c.places))}, below: int32(len(c.stops) - 1), above: -1}
	c.equal, c.tails = append(c.equal[:0], free.equal()...), append(c.tails, free.tail()...)
	for rank := free.from; rank < free.to; rank++ {
		c.places = append(c.places, from.place(rank))
	}
	added.tail[1], added.places[1] = uint32(len(c.tails)), uint32(len(c.places))
	c.stops = append(c.stops, added)
	c.link(added.below, added.below+1)
}

func (c *cluster) tailOf(number int32) []byte {
	return c.tails[c.stops[number].tail[0]:c.stops[number].tail[1]]
}

// link makes two stops neighbours, and offers their first rows if those may pair. Either may be -1.
func (c *cluster) link(lower, upper int32) {
	if lower >= 0 {
		c.stops[lower].above = upper
	}
	if upper >= 0 {
		c.stops[upper].below = lower
	}
	if lower < 0 || upper < 0 || c.stops[lower].side == c.stops[upper].side {
		return
	}
	wrongWay := [2]spec.Direction{spec.Left: spec.Before, spec.Right: spec.After}[c.stops[lower].side]
	if distance := c.ruler.Distance(c.tailOf(lower), c.tailOf(upper)); c.ruler.Direction != wrongWay && c.ruler.Reaches(distance) {
		c.offers.push(offer{distance, c.firstRows(lower, upper), lower, upper})
	}
}

func (c *cluster) firstRows(lower, upper int32) (rows [2]uint32) {
	for _, s := range [2]*stop{&c.stops[lower], &c.stops[upper]} {
		rows[s.side] = c.places[s.places[0]]
	}
	return rows
}

// settle takes the offers, the best first, and empties the cluster.
func (c *cluster) settle() {
	for len(c.offers.items) > 0 {
		best := c.offers.pop()
		lower, upper := &c.stops[best.lower], &c.stops[best.upper]
		if !lower.isFree() || !upper.isFree() {
			continue
		}
		if best.rows == c.firstRows(best.lower, best.upper) {
			c.pairOff(best.rows[spec.Left], best.rows[spec.Right])
			lower.places[0]++
			upper.places[0]++
		}
		if !lower.isFree() {
			best.lower = lower.below
		}
		if !upper.isFree() {
			best.upper = upper.above
		}
		c.link(best.lower, best.upper)
	}
	c.stops, c.tails, c.places = c.stops[:0], c.tails[:0], c.places[:0]
}
