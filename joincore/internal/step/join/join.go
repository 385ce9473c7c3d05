// Package join matches the rows of two tables by key.
//
// A map-side join broadcasts the right table, and each mapper probes it with its
// left rows. A reduce-side join shuffles both tables by key, and then weaves the
// reducers' rows back into input order. Either way package match decides what a
// left row and its partners give, so the two cannot disagree. Package partner
// finds those partners among right rows in memory, and package sweep on storage.
//
// A join of several passes is one such join for each, over the rows that are still free, and then a merge of their rows.
//
// Plan checks the columns. A run then chooses a strategy, whose tasks leave their
// findings. The counts, the warnings, the hints and the trace are made from those.
//
// A comparison is a full join that pairs rows off, and drops the equal pairs as it writes.
package join

import (
	"slices"

	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Step is a planned join.
type Step struct {
	// On and Similar are the key, as Options should name it.
	On, Similar []spec.KeyPair
	// Listed has, for each of the result's columns, its place in the two tables.
	Listed []table.Column

	options *spec.Options
	stage   int
	// repeatsExpected says that the user has shown that they know that rows may multiply.
	repeatsExpected bool
	inputs          [2]input.Plan
	// named has each side's columns with its combined ones.
	named    [2]*table.Columns
	columns  *table.Columns
	verdicts []alike.VerdictSet
	// passes has at least one. The step's own key is that of the first.
	passes []pass
	// comparison is nil for other kinds of join.
	comparison *comparison
}

// Plan checks a join against its tables' columns. The step must be resolved, and name its key.
// isMarked adds a carried column with each row's status.
func Plan(chosen *spec.Step, visible [2]*table.Columns, isMarked bool) (*Step, error) {
	given := chosen.Chosen
	s := &Step{On: []spec.KeyPair{}, options: &chosen.Options, stage: chosen.Stage,
		repeatsExpected: given.Match != "" || given.Expect == spec.OneToMany || given.AllowLarge}
	for _, side := range spec.Sides {
		plan, named, err := input.NewPlan(chosen, side, visible[side])
		if err != nil {
			return nil, err
		}
		s.inputs[side] = plan
		s.named[side] = named
	}
	if err := s.planPasses(visible); err != nil {
		return nil, err
	}
	if err := s.planColumns(visible); err != nil {
		return nil, err
	}
	s.carryTwins()
	s.carryOthers(isMarked)
	return s, s.checkCombinedAreUsed()
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Stage is the one that the join was written in.
func (s *Step) Stage() int { return s.stage }

// Settled implements step.Settler, for the tests on the two tables.
func (s *Step) Settled(c *step.Context) (step.Step, error) {
	settled := *s
	for side, named := range s.named {
		tests, err := s.inputs[side].Where.Settled(c, named)
		if err != nil {
			return nil, err
		}
		settled.inputs[side].Where = tests
	}
	return &settled, nil
}

// TestsOn returns those of the join's own tests that a row of a file must pass.
func (s *Step) TestsOn(t *table.Table) filter.Filter {
	return slices.Concat(s.inputs[spec.Left].Where.At(t, s.named[spec.Left]), s.inputs[spec.Right].Where.At(t, s.named[spec.Right]))
}

// Narrowed returns the join that makes only some of these columns, in their given order.
func (s *Step) Narrowed(columns []int) *Step {
	narrowed := *s
	narrowed.columns = s.columns.Pick(columns)
	narrowed.Listed = nil
	for _, column := range columns {
		narrowed.Listed = append(narrowed.Listed, s.Listed[column])
	}
	return &narrowed
}
