package filter

import (
	"slices"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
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

// WarnAboutNames tells of a test whose value is a column's name, and so was likely meant for that column.
func WarnAboutNames(log *remark.Log, tests []spec.Test, columns *table.Columns) {
	for _, test := range tests {
		if columns.HasHeader() && test.Value != test.Column && test.Value != "" && slices.Contains(columns.Names, test.Value) {
			log.Warn("%s was tested against the text %s, and not against that column. To compare two columns, add one with a formula, and test that.",
				human.Quote(test.Column), human.Quote(test.Value))
		}
	}
}
