package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/pick"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// BadRowsOf is the rows that were set aside as a table was read, as they stood in its files. The table
// is one side of a stage, counted from 0, or the one table from which that side was made.
func (r *Result) BadRowsOf(stage int, side spec.Side) (rows Output) {
	if t := r.tableOf(stage, side); t != nil {
		for _, some := range r.run.Accounts[t.Number].BadRows {
			rows.Blobs = append(rows.Blobs, some.Blob)
		}
	}
	return rows
}

// SkippedOf gives the rows of BadRowsOf cut into cells, for Export. They have no header. The caller closes them.
func (r *Result) SkippedOf(ctx context.Context, stage int, side spec.Side) (*RowSet, error) {
	t := r.tableOf(stage, side)
	if t == nil {
		return nil, fault.New(fault.Usage, "no one file is read as the %s table here, so it has no skipped rows", side).
			Try("Ask for them where the table is named.").InStep(stage)
	}
	runner := r.engine.newRunner(ctx)
	rows, err := pick.SetAside(runner, t, r.run.Accounts[t.Number].BadRows)
	if err != nil {
		runner.Remove(task.Everything)
		return nil, forCaller(ctx, fault.InStep(stage, err))
	}
	return r.engine.newRowSet(runner, rows), nil
}

// tableOf is nil if the stage has no such side, or if that is made from several tables.
func (r *Result) tableOf(stage int, side spec.Side) *table.Table {
	for node := range r.run.Root.All() {
		if node.Step == nil || node.Step.Stage != stage || side < 0 || int(side) >= len(node.Inputs) {
			continue
		}
		first := node.Inputs[side]
		for len(first.Inputs) == 1 {
			first = first.Inputs[0]
		}
		return first.Table
	}
	return nil
}
