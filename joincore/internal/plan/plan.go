// Package plan turns a job's choices into steps. It is a pure function of those
// choices and of the tables' descriptions: it reads no row and runs no task, so
// every step's columns are checked before the first step runs.
package plan

import (
	"slices"

	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/keep"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Stage is a join and the steps that follow it: what users know as one step of a chain.
type Stage struct {
	Join *join.Step
	// Steps run in order, each on the table of the one before. The first is the join, or has the join fused into it.
	Steps []step.Step
	// Listed is the last step's columns as a user of the library sees them.
	Listed []table.Column
	// Sources has, for each of those, the column of the join's tables whose cells it holds. A total holds none.
	Sources []table.Column
}

// Columns describes the table that the stage gives.
func (s *Stage) Columns() *table.Columns { return s.Steps[len(s.Steps)-1].Columns() }

// followers lists what can follow a join, in the order in which it happens. Each adds its step, if the options ask for one.
var followers = []func(*Stage, *spec.Options) error{addFilter, addTotals, addSort, addKeep}

// New plans a stage. options have their defaults and a key; given are as the user made them.
func New(options, given *spec.Options, left *table.Columns, right *table.Table) (*Stage, error) {
	joined, err := join.Plan(options, given, left, right)
	if err != nil {
		return nil, err
	}
	stage := &Stage{Join: joined, Steps: []step.Step{joined}, Listed: joined.Listed, Sources: joined.Listed}
	for _, add := range followers {
		if err := add(stage, options); err != nil {
			return nil, err
		}
	}
	return stage, nil
}

// addFilter fuses the tests into the join's last tasks, so that rows which fail are never stored.
func addFilter(stage *Stage, options *spec.Options) (err error) {
	stage.Join.Where, err = filter.Plan(options.Where, options.BlankKeys, stage.Columns())
	return err
}

// addTotals makes the join's last tasks the mappers of the totals, and has them make only the columns that those read.
func addTotals(stage *Stage, options *spec.Options) error {
	if !options.HasTotals() {
		return nil
	}
	totalled, err := totals.New(options, stage.Columns())
	if err != nil {
		return err
	}
	stage.Join.Narrow(totalled.Inputs())
	totalled.Mappers = stage.Join
	stage.Steps = []step.Step{totalled}
	stage.Listed = make([]table.Column, totalled.Columns().Count)
	for i := range stage.Listed {
		stage.Listed[i] = totalled.Columns().At(spec.Left, i)
		stage.Listed[i].Index = table.WorkedOut
	}
	stage.Sources = slices.Clone(stage.Listed)
	for i, group := range totalled.Inputs()[:len(options.GroupBy)] {
		stage.Sources[i] = stage.Join.Listed[*group]
	}
	return nil
}

func addSort(stage *Stage, options *spec.Options) error {
	if len(options.Sort) == 0 {
		return nil
	}
	sorted, err := sorting.Plan(options.Sort, options.BlankKeys, stage.Columns())
	if err != nil {
		return err
	}
	stage.Steps = append(stage.Steps, sorted)
	return nil
}

func addKeep(stage *Stage, options *spec.Options) error {
	if len(options.Keep) == 0 {
		return nil
	}
	indexes, err := keep.Find(options.Keep, stage.Columns())
	if err != nil {
		return err
	}
	stage.keep(stage.Columns().WithTwins(indexes))
	return nil
}

// DropTwins ends a job, whose result shows none.
func (s *Stage) DropTwins() {
	if columns := s.Columns(); columns.Shown() < columns.Count {
		s.keep(table.Every(columns.Shown()))
	}
}

// keep costs no pass of its own where nothing but the join comes before it.
func (s *Stage) keep(indexes []int) {
	kept := keep.New(indexes, s.Columns())
	listed := make([]table.Column, len(kept.Indexes))
	sources := make([]table.Column, len(kept.Indexes))
	for i, column := range kept.Indexes {
		sources[i] = s.Sources[column]
		listed[i] = s.Listed[column]
		// A name such as "id_right" stays, though the "id" that it gave way to may go.
		listed[i].Name = kept.Columns().Name(i)
	}
	s.Listed = listed
	s.Sources = sources
	if s.Steps[len(s.Steps)-1] == s.Join && len(s.Join.Where) == 0 {
		s.Join.Pick(kept.Indexes)
	} else {
		s.Steps = append(s.Steps, kept)
	}
}
