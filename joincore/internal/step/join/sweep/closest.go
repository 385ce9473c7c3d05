package sweep

import (
	"bytes"
	"cmp"

	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// cluster holds rows with the same equal parts, up to a gap between values that is wider than the limit. No pair
// can cross such a gap, so each cluster is paired off alone, closest pair first. The closest pair always has
// neighbouring values, so only neighbours are candidates. When a value's rows run out, the values on either side
// of it become neighbours.
type cluster struct {
	*sweep
	ruler partner.Ruler
	equal []byte
	// tails holds the values one after another, and latest is the last of them.
	tails  []byte
	latest span
	// members has each side's rows in the order of their values.
	members    [2][]member
	nodes      []node
	candidates heap[candidate]
	paired     int
}

type span struct{ from, to uint32 }

// member is a row of a cluster. mate is the index of its partner among the other side's members, or none.
type member struct {
	position uint32
	tail     span
	mate     int32
}

const none = -1

// node is an element of a doubly linked list in the order of values. It has one side's free members with one
// value.
type node struct {
	side spec.Side
	free span
	// below and above are the nearest nodes that have free members, or none.
	below, above int32
}

func (s *node) isFree() bool { return s.free.from < s.free.to }

// candidate is a possible pair: the first free rows of two neighbouring nodes. It may be out of date when it
// leaves the heap, but the pair that replaces it is never better, so it is enough to check it then.
type candidate struct {
	distance     value.Amount
	rows         [2]uint32
	lower, upper int32
}

func (s *sweep) pairOffNearest() {
	c := cluster{sweep: s, ruler: s.rule.Ruler()}
	c.candidates.less = func(a, b *candidate) bool {
		return cmp.Or(a.distance.Compare(b.distance), cmp.Compare(a.rows[0], b.rows[0]), cmp.Compare(a.rows[1], b.rows[1])) < 0
	}
	var left, right run
	s.left.next(&left)
	s.right.next(&right)
	for left.exists() || right.exists() {
		order := bytes.Compare(left.key, right.key)
		var here [2]run
		if left.exists() && (order <= 0 || !right.exists()) {
			here[spec.Left] = left
		}
		if right.exists() && (order >= 0 || !left.exists()) {
			here[spec.Right] = right
			s.close(&right)
		}
		c.add(here)
		if here[spec.Left].exists() {
			s.left.next(&left)
		}
		if here[spec.Right].exists() {
			s.right.next(&right)
		}
	}
	c.settle()
}

// add takes in both sides' rows with one value. One of the two runs may not exist.
func (c *cluster) add(here [2]run) {
	left, right := &here[spec.Left], &here[spec.Right]
	if left.exists() {
		c.moveTo(left)
	} else {
		c.moveTo(right)
	}
	equals := uint32(min(left.size(), right.size()))
	if c.ruler.ExcludeEqual {
		equals = 0
	}
	// Without a limit, pairing the closest first already makes the most pairs. Pairs of equal values are then
	// final, and need not be held.
	for ; equals > 0 && !c.ruler.IsLimited; equals-- {
		c.pairOff(c.left.position(left.from), c.right.position(right.from))
		left.from++
		right.from++
	}
	var free [2]span
	for side, from := range [2]*side{c.left, c.right} {
		free[side].from = uint32(len(c.members[side]))
		for rank := here[side].from; rank < here[side].to; rank++ {
			c.members[side] = append(c.members[side], member{from.position(rank), c.latest, none})
		}
		free[side].to = uint32(len(c.members[side]))
	}
	for range equals {
		c.mate(&free[spec.Left], &free[spec.Right])
	}
	// Equal values that must not pair are listed against the direction, so that link makes no candidate of them.
	first := spec.Left
	if c.ruler.Direction == spec.After {
		first = spec.Right
	}
	for _, side := range []spec.Side{first, first.Other()} {
		if added := (node{side: side, free: free[side], below: int32(len(c.nodes) - 1), above: none}); added.isFree() {
			c.nodes = append(c.nodes, added)
			c.link(added.below, added.below+1)
		}
	}
}

// moveTo makes a run's value the latest. If nothing in the cluster can reach that value, it first settles the
// cluster.
func (c *cluster) moveTo(next *run) {
	if len(c.tails) > 0 && (!bytes.Equal(c.equal, next.equal()) || !c.ruler.Reaches(c.ruler.Distance(c.text(c.latest), next.tail()))) {
		c.settle()
	}
	c.equal = append(c.equal[:0], next.equal()...)
	c.latest = span{uint32(len(c.tails)), uint32(len(c.tails) + len(next.tail()))}
	c.tails = append(c.tails, next.tail()...)
}

func (c *cluster) text(tail span) []byte { return c.tails[tail.from:tail.to] }

// mate pairs the first of some free left members with the first of some right ones.
func (c *cluster) mate(left, right *span) {
	c.members[spec.Left][left.from].mate = int32(right.from)
	c.members[spec.Right][right.from].mate = int32(left.from)
	left.from++
	right.from++
	c.paired++
}

func (c *cluster) firstFree(index int32) *member {
	return &c.members[c.nodes[index].side][c.nodes[index].free.from]
}

// link makes two nodes neighbours, and adds their first rows as a candidate if those may pair. Either may be none.
func (c *cluster) link(lower, upper int32) {
	if lower != none {
		c.nodes[lower].above = upper
	}
	if upper != none {
		c.nodes[upper].below = lower
	}
	if lower == none || upper == none || c.nodes[lower].side == c.nodes[upper].side {
		return
	}
	wrongWay := [2]spec.Direction{spec.Left: spec.Before, spec.Right: spec.After}[c.nodes[lower].side]
	distance := c.ruler.Distance(c.text(c.firstFree(lower).tail), c.text(c.firstFree(upper).tail))
	if c.ruler.Direction != wrongWay && c.ruler.Reaches(distance) {
		c.candidates.push(candidate{distance, c.firstRows(lower, upper), lower, upper})
	}
}

func (c *cluster) firstRows(lower, upper int32) (rows [2]uint32) {
	for _, index := range [2]int32{lower, upper} {
		rows[c.nodes[index].side] = c.firstFree(index).position
	}
	return rows
}

// settle pairs the rows off, and empties the cluster.
func (c *cluster) settle() {
	c.pairClosest()
	lefts, rights := c.members[spec.Left], c.members[spec.Right]
	if c.ruler.IsLimited && c.paired < min(len(lefts), len(rights)) {
		c.maximizePairs()
	}
	for _, left := range lefts {
		if left.mate != none {
			c.pairOff(left.position, rights[left.mate].position)
		}
	}
	c.members = [2][]member{lefts[:0], rights[:0]}
	c.nodes = c.nodes[:0]
	c.tails = c.tails[:0]
	c.paired = 0
}

// pairClosest pairs the candidates greedily, the closest first.
func (c *cluster) pairClosest() {
	for len(c.candidates.items) > 0 {
		best := c.candidates.pop()
		lower, upper := &c.nodes[best.lower], &c.nodes[best.upper]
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
