package sweep

import (
	"bytes"
	"slices"

	"mrjoin/joincore/spec"
)

// holdRuns appends the runs from next on that have some equal parts. next is then the first that has others.
func (d *side) holdRuns(held []run, next *run, equal []byte) []run {
	for ; next.isThere() && bytes.Equal(next.equal(), equal); d.next(next) {
		own := *next
		own.key = slices.Clone(next.key)
		held = append(held, own)
	}
	return held
}

// row is one of a held run.
type row struct {
	key, tail []byte
	place     uint32
}

// eachGroup visits the rows of each equal key that both sides have, in the order of their keys. It is for pairing off.
func (s *sweep) eachGroup(visit func(rows [2][]row)) {
	var next [2]run
	var held []run
	sides := [2]*side{s.left, s.right}
	for side, from := range sides {
		from.next(&next[side])
	}
	for (next[spec.Left].isThere() || next[spec.Right].isThere()) && s.env.Err() == nil {
		first := &next[spec.Right]
		if !first.isThere() || next[spec.Left].isThere() && bytes.Compare(next[spec.Left].key, first.key) < 0 {
			first = &next[spec.Left]
		}
		equal := slices.Clone(first.equal())
		var rows [2][]row
		for _, side := range spec.Sides {
			held = sides[side].holdRuns(held[:0], &next[side], equal)
			for i := range held {
				for rank := held[i].from; rank < held[i].to; rank++ {
					rows[side] = append(rows[side], row{held[i].key, held[i].tail(), sides[side].place(rank)})
				}
				if side == spec.Right {
					s.close(&held[i])
				}
			}
		}
		if rows[spec.Left] != nil && rows[spec.Right] != nil {
			visit(rows)
		}
	}
}
