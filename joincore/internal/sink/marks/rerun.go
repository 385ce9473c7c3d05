package marks

import (
	"cmp"
	"slices"

	"mrjoin/joincore/internal/sink/rerun"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/task"
)

// rerun runs the stages again with a status column each, and keeps only the statuses.
func (m *Marker) rerun() (*statuses, error) {
	m.running.Lock()
	defer m.running.Unlock()
	runner := m.newRunner(m.open)
	runner.Budget = m.stages[0].Budget
	stored, err := m.storeStatuses(runner)
	// Close may have come too early to remove the last blobs.
	if err := cmp.Or(err, m.open.Err()); err != nil {
		runner.Remove(task.Everything)
		return nil, err
	}
	return stored, nil
}

func (m *Marker) storeStatuses(runner *task.Runner) (*statuses, error) {
	tables := runner.Within("tables")
	defer tables.Remove(task.Everything)
	rows, err := rerun.Run(tables, m.stages, slices.Repeat([]join.Extras{{Status: true}}, len(m.stages)))
	if err != nil {
		return nil, err
	}
	return store(runner, rows, len(m.stages))
}
