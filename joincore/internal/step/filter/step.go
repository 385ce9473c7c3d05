package filter

import (
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Step is a planned filter.
type Step struct {
	Tests   Filter
	columns *table.Columns
}

// Plan checks a step's tests against a table's columns.
func Plan(chosen *spec.Step, columns *table.Columns) (*Step, error) {
	tests, err := New(chosen.Where, chosen.BlankKeys, columns)
	return &Step{Tests: tests, columns: columns.Copy()}, err
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Settled implements step.Settler.
func (s *Step) Settled(c *step.Context) (step.Step, error) {
	tests, err := s.Tests.Settled(c, s.columns)
	return &Step{Tests: tests, columns: s.columns}, err
}
