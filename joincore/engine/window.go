package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/sink"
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
	// Unmarked says why Lacks cannot be known for this row, or is nil.
	Unmarked *fault.Error
	// Changed lists those of the result's Versions that differ.
	Changed []Versions
}

// Window is Rows with each row's number and marks.
//
// Most marks follow from the cells. Where a table has a row that looks like a missing one, the first
// window that meets such cells waits for the joins to run again. If that fails, as when an input
// has changed since, the rows in doubt still come, and have Unmarked set.
func (r *RowSet) Window(ctx context.Context, first int64, count int) ([]Row, error) {
	cells, err := r.Rows(ctx, first, count)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	rows := make([]sink.Row, len(cells))
	for i := range rows {
		rows[i] = sink.Row{Number: first + int64(i), Cells: cells[i]}
	}
	return r.marked(ctx, rows)
}

func (r *RowSet) marked(ctx context.Context, rows []sink.Row) ([]Row, error) {
	marked := make([]Row, len(rows))
	for i, row := range rows {
		marked[i] = Row{Number: row.Number, Cells: row.Cells, Changed: r.changedIn(row.Cells)}
	}
	if r.marker == nil {
		return marked, nil
	}
	found, err := r.marker.Of(ctx, rows)
	if err != nil {
		return nil, err
	}
	for i := range marked {
		for _, lack := range found[i].Lacks {
			marked[i].Lacks = append(marked[i].Lacks, StepSide(lack))
		}
		if found[i].Err != nil {
			marked[i].Unmarked = cannotMark(found[i].Err)
		}
	}
	return marked, nil
}

func cannotMark(err error) *fault.Error {
	cause := fault.From(err)
	return fault.New(cause.Kind, "some rows without a partner cannot be marked: %s", cause.Problem).
		In(cause.File).Try("The rows themselves are right. Join again to see the marks.").Because(err)
}

func checkWindow(first int64, count int) error {
	if first < 0 || count < 0 {
		return fault.New(fault.Usage, "neither the first row (%d) nor the count (%d) can be negative", first, count)
	}
	return nil
}

// briefRunner is for tasks that are short and write nothing.
func (r *RowSet) briefRunner(ctx context.Context) *task.Runner {
	runner := r.newRunner(ctx)
	runner.Brief = true
	return runner
}
