package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Follow returns the way of one input row of the last join, counted from 0 among
// the rows that it took. Unless the trace has it already, that join runs again with the row traced.
func (r *Result) Follow(ctx context.Context, side spec.Side, row int64) (report.Record, error) {
	return r.FollowOf(ctx, r.lastStep(), side, row)
}

// FollowOf is Follow for any step of a chain, counted from 0.
func (r *Result) FollowOf(ctx context.Context, step int, side spec.Side, row int64) (report.Record, error) {
	finished, err := r.joined(step, side)
	if err != nil {
		return report.Record{}, err
	}
	traced := r.Trace.Of(step).Records
	if i := slices.IndexFunc(traced, func(t report.Record) bool { return t.Side == side && t.Row == row }); i >= 0 {
		return traced[i], nil
	}
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	record, ok, err := finished.Follow(r.rerunner(ctx), side, row)
	if !ok {
		table := r.Report.Steps[step].Table(side)
		return record, noSuchRow(row, table.Rows).In(table.Name)
	}
	return record, forCaller(ctx, err)
}

// FollowOutput returns the ways of the one or two input rows that made a result row, counted from 0.
// The last join runs twice more: once with IDs in place of rows, to learn which they are, and once to trace them.
func (r *Result) FollowOutput(ctx context.Context, row int64) ([]report.Record, error) {
	finished, err := r.joined(r.lastStep(), spec.Left)
	if err != nil {
		return nil, err
	}
	if last := r.chain.last().Report; last.Where != nil || last.Totals != nil || last.Sort != nil {
		return nil, fault.New(fault.Usage, "a result row cannot be followed back through a filter, totals or a sort").Try("Follow an input row instead.")
	}
	if row < 0 || row >= r.Report.ResultRows {
		return nil, noSuchRow(row, r.Report.ResultRows)
	}
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	records, err := finished.FollowOutput(r.rerunner(ctx), row)
	return records, forCaller(ctx, err)
}

// rerunner has the budget that the job had.
func (r *Result) rerunner(ctx context.Context) *task.Runner {
	runner := r.newRunner(ctx)
	runner.Budget = r.chain.runner.Budget
	return runner
}

func noSuchRow(row, rows int64) *fault.Error {
	return fault.New(fault.Usage, "there is no row %s", human.Number(row+1)).Try("Choose one from 1 to " + human.Number(rows) + ".")
}
