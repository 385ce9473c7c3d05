package join

import (
	"slices"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Omission says of each column of a join's two tables whether it was left out of an output.
type Omission [2][]bool

// Has reports whether one of the join's listed columns is among those left out.
func (o Omission) Has(column table.Column) bool {
	return column.Index != table.WorkedOut && o[column.Side][column.Index]
}

// LeftOut finds the columns that an output lacks, given the listed ones whose cells it has.
// A right key that only repeats a left one goes with that one, and a combined column with its parts.
func (s *Step) LeftOut(written []table.Column) Omission {
	var leftOut Omission
	for side, columns := range s.named {
		leftOut[side] = slices.Repeat([]bool{true}, columns.Count)
		clear(leftOut[side][:columns.Margin])
	}
	for _, column := range written {
		if column.Index == table.WorkedOut {
			continue
		}
		leftOut[column.Side][column.Index] = false
		for _, part := range s.partsOf(column.Side, column.Index) {
			leftOut[column.Side][part] = false
		}
	}
	isLeftOut := func(column int) bool { return leftOut[spec.Left][column] }
	rightKey := &s.inputs[spec.Right].Key
	equal := rightKey.EqualColumns()
	for i, column := range equal {
		hasOtherUse := slices.Contains(rightKey.AllColumns()[len(equal):], column)
		leftKey := s.partsOf(spec.Left, s.inputs[spec.Left].Key.Columns[i])
		if !hasOtherUse && !slices.ContainsFunc(leftKey, isLeftOut) {
			leftOut[spec.Right][column] = false
		}
	}
	return leftOut
}

// partsOf lists the columns that a combined one is made of. Any other is its own one part.
func (s *Step) partsOf(side spec.Side, column int) []int {
	if !s.isHidden(side, column) {
		return []int{column}
	}
	combined := s.inputs[side].Combine
	return combined[len(combined)-(s.named[side].Count-column)]
}
