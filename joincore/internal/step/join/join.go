// Package join matches the rows of two tables by key.
//
// A map-side join broadcasts the right table, and each mapper probes it with its
// left rows. A reduce-side join shuffles both tables by key, and then weaves the
// reducers' rows back into input order. Either way package match decides what a
// left row and its partners give, so the two cannot disagree. Package partner
// finds those partners among right rows in memory, and package sweep on storage.
//
// Plan checks the columns. A run then chooses a strategy, whose tasks leave their
// findings. The counts, the warnings, the hints and the trace are made from those.
package join

import (
	"slices"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Step is a planned join.
type Step struct {
	// On and Similar are the key, as Options should name it.
	On, Similar []spec.KeyPair
	// Listed is the result's columns as a user of the library sees them.
	Listed []table.Column
	// Where is fused into the tasks that write the joined rows.
	Where filter.Filter
	// Finished is set once the step has run.
	Finished *Finished

	options *spec.Options
	// repeatsExpected says that the user has shown that they know that rows may multiply.
	repeatsExpected bool
	right           *table.Table
	inputs          [2]input.Plan
	// named has each side's columns with its hidden ones.
	named    [2]*table.Columns
	columns  *table.Columns
	verdicts []alike.VerdictSet
	// comparison is nil for other kinds of join.
	comparison *comparison
}

// Plan checks a join against its tables' columns. options have their defaults and a key; given are as the user made them.
func Plan(options, given *spec.Options, left *table.Columns, right *table.Table) (*Step, error) {
	s := &Step{On: []spec.KeyPair{}, options: options, right: right, repeatsExpected: given.Match != "" || given.Expect == spec.OneToMany || given.AllowLarge}
	visible := [2]*table.Columns{left, right.Columns}
	for _, side := range spec.Sides {
		plan, named, err := input.NewPlan(options, side, visible[side])
		if err != nil {
			return nil, err
		}
		s.inputs[side], s.named[side] = plan, named
	}
	if err := s.planKey(visible); err != nil {
		return nil, err
	}
	if err := s.planColumns(visible); err != nil {
		return nil, err
	}
	return s, s.checkCombinedAreUsed()
}

// TestsOn implements totals.Mappers.
func (s *Step) TestsOn(t *table.Table) filter.Filter {
	return slices.Concat(s.inputs[spec.Left].Where.At(t, s.named[spec.Left]), s.inputs[spec.Right].Where.At(t, s.named[spec.Right]), s.Where.At(t, s.columns))
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Narrow has the join make only the columns that Where and the given indexes name, and moves all those indexes to match.
func (s *Step) Narrow(indexes []*int) {
	indexes = append(s.Where.Columns(), indexes...)
	var needed []int
	for _, index := range indexes {
		needed = append(needed, *index)
	}
	slices.Sort(needed)
	needed = slices.Compact(needed)
	for _, index := range indexes {
		*index, _ = slices.BinarySearch(needed, *index)
	}
	s.Pick(needed)
}

// Pick has the join make only some of its columns, in their given order. It does not move Where's indexes.
func (s *Step) Pick(columns []int) {
	all := s.Listed
	s.Listed, s.columns = nil, s.columns.Pick(columns)
	for _, column := range columns {
		s.Listed = append(s.Listed, all[column])
	}
}
