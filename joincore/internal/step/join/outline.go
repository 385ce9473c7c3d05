package join

import (
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Outline is a planned join with all its columns found, for another system to run.
type Outline struct {
	Inputs [2]input.Plan
	// Named has each side's columns with its combined ones.
	Named    [2]*table.Columns
	Verdicts []alike.VerdictSet
	// Changed is the left column in which a comparison's rows must differ, or -1.
	Changed int
	// MayBeCodes marks the compared columns that have the rule amount only for the sake of a tolerance.
	MayBeCodes []bool
	// Cells has an entry for each result column. Unlike in a match.Shape, Right is a column of the right table.
	Cells []match.Cell
	// Passes has the keys of each, from the first.
	Passes [][2]keys.Spec
}

// Outline describes the join.
func (s *Step) Outline() *Outline {
	o := &Outline{Inputs: s.inputs, Named: s.named, Verdicts: s.verdicts, Changed: -1}
	if s.comparison != nil {
		o.MayBeCodes = s.comparison.MayBeCodes
	}
	if s.comparison != nil && s.comparison.Only >= 0 {
		o.Changed = s.inputs[spec.Left].Compared.Columns[s.comparison.Only]
	}
	for _, p := range s.passes {
		o.Passes = append(o.Passes, p.keys)
	}
	shape := s.shape()
	for _, cell := range shape.Cells {
		if cell.Right >= 0 {
			cell.Right = shape.Carry[cell.Right]
		}
		o.Cells = append(o.Cells, cell)
	}
	return o
}
