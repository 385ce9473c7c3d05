package marks

import (
	"cmp"
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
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
	var rows *table.Table
	for i, stage := range m.stages {
		own := tables.Within(strconv.Itoa(i))
		var err error
		rows, err = stage.rerun(own, rows, i+1)
		if err == nil && i < len(m.stages)-1 {
			rows, err = stage.narrow(own, rows, i+1)
		}
		if err != nil {
			return nil, err
		}
		tables.Within(strconv.Itoa(i - 1)).Remove(task.Everything)
	}
	return store(runner, rows, len(m.stages))
}

// rerun gives the stage's rows in their order, with the join's columns and then so many statuses. left has all but the last of those.
func (s Stage) rerun(runner *task.Runner, left *table.Table, statuses int) (*table.Table, error) {
	joining := runner.Within("join")
	parts, err := s.Join.Finished.RerunWithStatus(joining, left)
	if err != nil {
		return nil, err
	}
	rows := table.Stored(withStatuses(s.Join.Columns(), statuses), parts)
	if rows.Rows != s.Report.ResultRows {
		return nil, fault.InputChanged("")
	}
	if s.Report.Sort == nil {
		return rows, nil
	}
	defer joining.Remove(task.Everything)
	return s.sort(runner.Within("sort"), rows)
}

func (s Stage) sort(runner *task.Runner, rows *table.Table) (*table.Table, error) {
	defer runner.Remove(task.Temporary)
	var keys []spec.SortKey
	for _, column := range s.Report.Sort.By {
		keys = append(keys, column.SortKey)
	}
	sorted, err := sorting.Plan(keys, s.Join.Columns())
	if err != nil {
		return nil, err
	}
	var out table.Collector
	err = sorted.Run(&step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: s.Options}, rows, &out)
	return table.Stored(rows.Columns, out.Parts), err
}

// narrow leaves of the join's columns only those that the stage gives.
func (s Stage) narrow(runner *task.Runner, rows *table.Table, statuses int) (*table.Table, error) {
	var keep []int
	for _, column := range s.Listed {
		isSame := func(joined table.Column) bool { return joined.Side == column.Side && joined.Index == column.Index }
		keep = append(keep, slices.IndexFunc(s.Join.Listed, isSame))
	}
	keep = append(keep, table.Every(rows.Count)[rows.Count-statuses:]...)
	parts, err := sink.Lines(runner, codec.Sheet{Columns: rows.Count, Keep: keep}, rows.Parts, sink.Plain)
	for i := range parts {
		parts[i].Rows = rows.Parts[i].Rows
	}
	return table.Stored(withStatuses(s.Columns(), statuses), parts), err
}

func withStatuses(columns *table.Columns, statuses int) *table.Columns {
	for range statuses {
		columns = columns.With("", nil)
	}
	return columns
}
