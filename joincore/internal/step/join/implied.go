package join

import (
	"slices"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// AddImplied adds, to the columns that an output shows, those of the two tables whose cells it shows all the same:
// the parts of a combined column, and a right key that only repeats a left one.
func (s *Step) AddImplied(isShown map[table.ID]bool) {
	for side, named := range s.named {
		for column := named.Count - len(s.inputs[side].Combine); column < named.Count; column++ {
			for _, part := range s.partsOf(spec.Side(side), column) {
				isShown[part] = isShown[part] || isShown[named.ID(column)]
			}
		}
	}
	isLeftOut := func(id table.ID) bool { return !isShown[id] }
	rightKey := &s.inputs[spec.Right].Key
	equal := s.repeatedKey(spec.Right)
	for i, column := range equal {
		hasOtherUse := slices.Contains(rightKey.AllColumns()[len(equal):], column)
		leftKey := s.partsOf(spec.Left, s.inputs[spec.Left].Key.Columns[i])
		if !hasOtherUse && !slices.ContainsFunc(leftKey, isLeftOut) {
			isShown[s.named[spec.Right].ID(column)] = true
		}
	}
}

// partsOf lists the columns that a combined one is made of. Any other is its own one part.
func (s *Step) partsOf(side spec.Side, column int) (ids []table.ID) {
	named := s.named[side]
	parts := []int{column}
	if s.isCombined(side, column) {
		combined := s.inputs[side].Combine
		parts = combined[len(combined)-(named.Count-column)]
	}
	for _, part := range parts {
		ids = append(ids, named.ID(part))
	}
	return ids
}
