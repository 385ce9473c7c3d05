package sweep

import (
	"slices"

	"mrjoin/joincore/spec"
)

// maximizePairs pairs the members anew if pairing the closest first has made fewer pairs than are possible. Each
// row that had a mate still gets one.
func (c *cluster) maximizePairs() {
	lefts, rights := c.members[spec.Left], c.members[spec.Right]
	inOrder, count := c.pairInOrder()
	if count == c.paired {
		return
	}
	// Following the two matchings in turn from a free left row gives an alternating path. If that ends at a free
	// right row, it is an augmenting path, so both of its ends can be paired as well.
	var gained [][2]int32
	for start := range lefts {
		if lefts[start].mate != none {
			continue
		}
		right := inOrder[start]
		for right != none && rights[right].mate != none {
			right = inOrder[rights[right].mate]
		}
		if right != none {
			gained = append(gained, [2]int32{int32(start), right})
		}
	}
	for _, ends := range gained {
		lefts[ends[spec.Left]].mate = ends[spec.Right]
		rights[ends[spec.Right]].mate = ends[spec.Left]
	}
	// Rows that can all be paired can also be paired in the order of their values.
	var right int32
	for i := range lefts {
		if lefts[i].mate == none {
			continue
		}
		for rights[right].mate == none {
			right++
		}
		lefts[i].mate = right
		right++
	}
}

// pairInOrder gives each left member the lowest free right member in reach, which is a maximum matching.
func (c *cluster) pairInOrder() (mates []int32, count int) {
	lefts, rights := c.members[spec.Left], c.members[spec.Right]
	mates = slices.Repeat([]int32{none}, len(lefts))
	for left, right := 0, 0; left < len(lefts) && right < len(rights); {
		order := c.ruler.Locate(c.text(lefts[left].tail), c.text(rights[right].tail))
		if order == 0 {
			mates[left] = int32(right)
			count++
		}
		if order >= 0 {
			left++
		}
		if order <= 0 {
			right++
		}
	}
	return mates, count
}
