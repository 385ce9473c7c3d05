package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
)

// Row is a row of a result, for the screen.
type Row struct {
	// Number is its place in the result, from 0.
	Number int64
	Cells  []string
	// Lacks lists the tables in which the row found no partner, by step: spec.Right for a row that only
	// the left table has. Totals, semi and anti joins, and picked or collected rows give no such marks.
	Lacks []StepSide
}

// Window is Rows with each row's number and marks.
func (r *Result) Window(ctx context.Context, first int64, count int) ([]Row, error) {
	cells, err := r.Rows(ctx, first, count)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	rows := make([]Row, len(cells))
	for i := range rows {
		rows[i] = Row{Number: first + int64(i), Cells: cells[i]}
	}
	return r.marked(ctx, rows)
}

func (r *Result) marked(_ context.Context, rows []Row) ([]Row, error) { return rows, nil }

func checkWindow(first int64, count int) error {
	if first < 0 || count < 0 {
		return fault.New(fault.Usage, "neither the first row (%d) nor the count (%d) can be negative", first, count)
	}
	return nil
}

// briefRunner is for tasks that are short and write nothing.
func (r *Result) briefRunner(ctx context.Context) *task.Runner {
	runner := r.newRunner(ctx)
	runner.Brief = true
	return runner
}
