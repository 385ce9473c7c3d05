package sweep

import (
	"slices"

	"mrjoin/joincore/spec"
)

// pairMost pairs the members anew, if more pairs can be made than the closest. Each row that has a mate still gets one.
func (c *cluster) pairMost() {
	lefts, rights := c.members[spec.Left], c.members[spec.Right]
	inOrder, count := c.pairInOrder()
	if count == c.paired {
		return
	}
	// From a free left row, the two pairings lead in turn to a row that one of them lacks. If that is a free right row, both ends can be had.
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

// pairInOrder gives each left member the lowest right one in reach that is still free, which makes as many pairs as can be.
func (c *cluster) pairInOrder() (mates []int32, count int) {
	lefts, rights := c.members[spec.Left], c.members[spec.Right]
	mates = slices.Repeat([]int32{none}, len(lefts))
	for left, right := 0, 0; left < len(lefts) && right < len(rights); {
		place := c.ruler.Place(c.text(lefts[left].tail), c.text(rights[right].tail))
		if place == 0 {
			mates[left] = int32(right)
			count++
		}
		if place >= 0 {
			left++
		}
		if place <= 0 {
			right++
		}
	}
	return mates, count
}
