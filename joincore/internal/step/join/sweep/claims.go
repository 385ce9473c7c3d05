package sweep

import (
	"math"
	"slices"

	"mrjoin/joincore/spec"
)

// closeOnce pairs off the rows of a range that closes. If both sides have ranges, it takes the open ones that end
// soonest, which makes the most pairs. If the left side has values, it only notes claims for settleClaims.
func (r *rangeSweep) closeOnce(side spec.Side, closed *openRange) {
	if r.rule.Kind() == spec.InRange {
		for rank := closed.from; rank < closed.to && side == spec.Right; rank++ {
			r.claims = append(r.claims, claim{r.right.position(rank), closed.closedBefore, r.opened[spec.Left]})
		}
		return
	}
	others := &r.open[side.Other()]
	for closed.from < closed.to && len(others.items) > 0 {
		var both [2]*openRange
		both[side] = closed
		both[side.Other()] = r.pool.at(others.items[0].held)
		r.pairOff(r.left.position(both[spec.Left].from), r.right.position(both[spec.Right].from))
		for _, used := range both {
			used.from++
		}
		if other := both[side.Other()]; other.from == other.to {
			r.pool.release(others.pop().held)
		}
	}
}

// claim is a right row's position, and the ranks [from, to) of the left rows that its range holds.
type claim struct{ position, from, to uint32 }

// assignment is a right row's position, and the rank of the left row that it takes.
type assignment struct{ position, rank uint32 }

// settleClaims pairs rows in file order, as a user would expect, unless another matching has more pairs.
func (r *rangeSweep) settleClaims() {
	if len(r.claims) == 0 {
		return
	}
	start := slices.MinFunc(r.claims, func(a, b claim) int { return int(a.from) - int(b.from) }).from
	end := r.claims[len(r.claims)-1].to
	most := takeByEnds(r.claims, start, end)
	if inOrder := r.takeInFileOrder(start, end); len(inOrder) == len(most) {
		most = inOrder
	}
	for _, pair := range most {
		r.pairOff(r.left.position(pair.rank), pair.position)
	}
	r.claims = r.claims[:0]
}

// takeByEnds lets each claim take the lowest free value that it holds, which is a maximum matching. The claims
// must be in the order of their upper ends, and lie within the ranks [start, end).
func takeByEnds(claims []claim, start, end uint32) (taken []assignment) {
	// nextFree is a union-find that leads from each rank to the first free rank at or after it.
	nextFree := make([]uint32, end-start+1)
	for i := range nextFree {
		nextFree[i] = uint32(i)
	}
	for _, c := range claims {
		i := c.from - start
		for nextFree[i] != i {
			nextFree[i] = nextFree[nextFree[i]]
			i = nextFree[i]
		}
		if start+i < c.to {
			taken = append(taken, assignment{c.position, start + i})
			nextFree[i] = i + 1
		}
	}
	return taken
}

// takeInFileOrder lets each right row in turn take the first free left row in its range. As both
// sides prefer earlier rows, the left rows would make the same pairs.
func (r *rangeSweep) takeInFileOrder(start, end uint32) (taken []assignment) {
	const gone = math.MaxUint64
	// free is a segment tree of minima. A leaf has a left row's position in its upper half, and its own index in the lower.
	leaves := int(end - start)
	free := make([]uint64, 2*leaves)
	for node := len(free) - 1; node > 0; node-- {
		if node >= leaves {
			free[node] = uint64(r.left.position(start+uint32(node-leaves)))<<32 | uint64(node-leaves)
		} else {
			free[node] = min(free[2*node], free[2*node+1])
		}
	}
	slices.SortFunc(r.claims, func(a, b claim) int { return int(a.position) - int(b.position) })
	for _, c := range r.claims {
		least := uint64(gone)
		for from, to := leaves+int(c.from-start), leaves+int(c.to-start); from < to; from, to = (from+1)/2, to/2 {
			least = min(least, free[from], free[to-1])
		}
		if least == gone {
			continue
		}
		taken = append(taken, assignment{c.position, start + uint32(least)})
		node := leaves + int(uint32(least))
		for free[node] = gone; node > 1; node /= 2 {
			free[node/2] = min(free[node], free[node^1])
		}
	}
	return taken
}
