package marks

import (
	"cmp"

	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
)

// rerun runs the job again with a status column each, and keeps only the statuses.
func (m *Marker) rerun() (*statuses, error) {
	m.running.Lock()
	defer m.running.Unlock()
	runner := m.newRunner(m.open)
	runner.Budget = m.run.Budget()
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
	again, err := m.run.WithCarried(run.Carried{Marks: m.joins})
	if err != nil {
		return nil, err
	}
	places := again.Columns.Places()
	var statuses []int
	for _, joined := range m.joins {
		statuses = append(statuses, places[table.ID{Role: table.CarriedStatus, Maker: joined.Step.Stage}])
	}
	rows, err := m.run.Replay(tables, m.run.Root, again, statuses)
	if err != nil {
		return nil, err
	}
	return store(runner, rows)
}
