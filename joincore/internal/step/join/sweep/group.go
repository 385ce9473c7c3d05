package sweep

import (
	"bytes"
	"slices"

	"mrjoin/joincore/spec"
)

// holdRuns appends copies of the runs, from next on, that have the given equal parts. It leaves next at the first
// run that has other equal parts.
func (s *side) holdRuns(held []run, next *run, equal []byte) []run {
	for ; next.exists() && bytes.Equal(next.equal(), equal); s.next(next) {
		own := *next
		own.key = slices.Clone(next.key)
		held = append(held, own)
	}
	return held
}

// row is one row of a run that is held in memory.
type row struct {
	key, tail []byte
	position  uint32
}

// eachGroup calls visit with both sides' rows, in key order, for each value of the equal parts that both sides
// have. It serves the ways of pairing off that need all those rows in memory at once.
func (s *sweep) eachGroup(visit func(rows [2][]row)) {
	var next [2]run
	var held []run
	sides := [2]*side{s.left, s.right}
	for side, from := range sides {
		from.next(&next[side])
	}
	for (next[spec.Left].exists() || next[spec.Right].exists()) && s.env.Err() == nil {
		first := &next[spec.Right]
		if !first.exists() || next[spec.Left].exists() && bytes.Compare(next[spec.Left].key, first.key) < 0 {
			first = &next[spec.Left]
		}
		equal := slices.Clone(first.equal())
		var rows [2][]row
		for _, side := range spec.Sides {
			held = sides[side].holdRuns(held[:0], &next[side], equal)
			for i := range held {
				for rank := held[i].from; rank < held[i].to; rank++ {
					rows[side] = append(rows[side], row{held[i].key, held[i].tail(), sides[side].position(rank)})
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
