// Package fused does the steps that follow another inside that one's tasks, so that they cost no pass of their own.
package fused

import (
	"slices"

	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
)

// Steps is part of the arguments of a task that makes finished rows. They pass Where and Later, and then go to Keep or to Totals.
type Steps struct {
	Where filter.Filter `json:",omitempty"`
	Later []Later       `json:",omitempty"`
	// Keep, if set, lists the columns to write.
	Keep   []int        `json:",omitempty"`
	Totals *totals.Plan `json:",omitempty"`
	// Columns is the width of the rows as they come, and Number the task's place in their order.
	Columns, Number int
}

// Numbered returns the steps for one task.
func (s Steps) Numbered(number int) Steps {
	s.Number = number
	return s
}

// Reads lists the columns whose values Later and Totals need, of those that the rows come with.
func (s *Steps) Reads() (columns []int) {
	for _, step := range s.Later {
		columns = append(columns, step.Reads()...)
	}
	if s.Totals != nil {
		columns = append(columns, s.Totals.Reads()...)
	}
	slices.Sort(columns)
	return s.Unadded(slices.Compact(columns))
}

// Unadded leaves out the columns that formulas add.
func (s *Steps) Unadded(columns []int) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return column >= s.Columns })
}

// Written is what became of such a task's rows: a part or, under totals, a partial.
type Written struct {
	Part     table.Part
	Partial  *totals.Partial `json:",omitempty"`
	Filtered filter.Stats    `json:",omitzero"`
	// Later has an entry for each such step.
	Later []LaterStats  `json:",omitempty"`
	Stop  *compute.Stop `json:",omitempty"`
}

// Output is where a step's rows go. Deliver takes what its tasks wrote, in order.
type Output struct {
	Steps
	Deliver func(*Written) error
}
