// Package marks tells in which tables a row of a result found no partner.
//
// The result's rows have no room for that, as they are also its CSV. But a row without a partner has
// the null text in all of that table's columns, so any other cell there proves a partner. Null text
// all along proves that there is none, if the table has no such row of its own: one reading of it tells.
// Only otherwise do the joins run again, with a status column each. Both answers are kept.
package marks

import (
	"context"
	"slices"
	"sync"

	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Lack is a table in which a row found no partner.
type Lack struct {
	Step int
	Side spec.Side
}

// Marker finds the marks of one result's rows. It is safe for concurrent use.
type Marker struct {
	run       *run.Run
	questions *asking
	// joins are those that can leave a mark.
	joins    []*plan.Node
	statuses lazy[*statuses]

	newRunner func(context.Context) *task.Runner
	// running is held while joins run.
	running sync.Locker
	// open ends with Close. Work goes on until then, so that a caller who gives up has not wasted it.
	open  context.Context
	close context.CancelFunc
}

// New returns a marker for a run's result. It runs no task until it must.
func New(finished *run.Run, newRunner func(context.Context) *task.Runner, running sync.Locker) *Marker {
	m := &Marker{run: finished, newRunner: newRunner, running: running}
	m.questions = m.questionsAbout(finished.Root, finished.Rows.Places())
	m.open, m.close = context.WithCancel(context.Background())
	return m
}

// Close ends the marker's work. Its blobs go with those of its runners.
func (m *Marker) Close() { m.close() }

// Marks is what is known of one row.
type Marks struct {
	// Lacks are by step.
	Lacks []Lack
	// Err says why they cannot be worked out any more, as when an input has changed.
	Err error
}

// Of returns each row's marks. A row's own error must not keep the result from being seen, so the only other is the context's.
func (m *Marker) Of(ctx context.Context, rows []sink.Row) ([]Marks, error) {
	marks := make([]Marks, len(rows))
	var doubtful []int
	var numbers []int64
	for i, row := range rows {
		var sure bool
		marks[i].Lacks, sure = m.questions.ask(func(q *question) (bool, bool) { return m.answerByCells(ctx, q, row.Cells) })
		if !sure {
			doubtful = append(doubtful, i)
			numbers = append(numbers, row.Number)
		}
	}
	if len(doubtful) == 0 || ctx.Err() != nil {
		return marks, ctx.Err()
	}
	initials, err := m.lookUp(ctx, numbers)
	for i, row := range doubtful {
		marks[row].Err = err
		if err == nil {
			marks[row].Lacks, _ = m.questions.ask(func(q *question) (bool, bool) {
				return initials[i][slices.Index(m.joins, q.join)] == statusWithout(q.Side)[0], true
			})
		}
	}
	return marks, ctx.Err()
}

func (m *Marker) answerByCells(ctx context.Context, q *question, cells []string) (lacking, sure bool) {
	switch {
	case q.status >= 0:
		return cells[q.status] == statusWithout(q.Side), true
	case len(q.shown) == 0:
		return false, false
	case slices.ContainsFunc(q.shown, func(column int) bool { return cells[column] != *q.join.Step.Null }):
		return false, true
	}
	hasOwn, err := q.hasNullRow.get(ctx, func() (bool, error) {
		return hasNullRow(m.newRunner(m.open), m.run.Joins[q.Step], q.Side, q.inTable)
	})
	return true, err == nil && !hasOwn
}

// lookUp returns the initials of each row's statuses.
func (m *Marker) lookUp(ctx context.Context, numbers []int64) ([][]byte, error) {
	stored, err := m.statuses.get(ctx, m.rerun)
	if err != nil {
		return nil, err
	}
	runner := m.newRunner(ctx)
	runner.Brief = true
	return stored.read(runner, numbers)
}

func statusWithout(side spec.Side) string { return [2]string{spec.RightOnly, spec.LeftOnly}[side] }
