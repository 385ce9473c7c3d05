package run

import (
	"errors"
	"slices"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// mappers is the work of a unit up to its totals.
type mappers struct{ *work }

// Size implements totals.Mappers.
func (m *mappers) Size() int64 { return m.sources[spec.Left].Size }

// Combine implements totals.Mappers.
func (m *mappers) Combine(runner *task.Runner, planned *totals.Plan, take func(*totals.Partial) error) error {
	forget := m.markOutcomes()
	err := m.makeRows(runner, fused.Steps{Totals: planned.Moved(m.Places)}, func(written *fused.Written) error {
		if written.Partial == nil {
			return nil // The split held no row, so it had no task.
		}
		return take(written.Partial)
	})
	if _, isStop := errors.AsType[*totals.Stop](err); isStop {
		forget()
	}
	return err
}

// TestsOn implements totals.Mappers.
func (m *mappers) TestsOn(t *table.Table) (tests filter.Filter) {
	for node := range m.Totals.All() {
		switch planned := node.Planned.(type) {
		case *filter.Step:
			tests = append(tests, planned.Tests.At(t, node.Columns)...)
		case *join.Step:
			tests = append(tests, planned.TestsOn(t)...)
		}
	}
	return tests
}

// FilledBy implements totals.Mappers.
func (m *mappers) FilledBy(text string) (stage int, found bool) {
	for _, node := range slices.Backward(m.Totals.Joins()) {
		if *node.Step.Null == text {
			return node.Step.Stage, true
		}
	}
	return 0, false
}
