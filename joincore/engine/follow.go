package engine

import (
	"context"
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Follow returns the way of one input row, counted from 0. Unless the trace
// has it already, the same job runs again with that row traced.
func (r *Result) Follow(ctx context.Context, side spec.Side, row int64) (report.Record, error) {
	if err := checkSide(side); err != nil {
		return report.Record{}, err
	}
	if i := slices.IndexFunc(r.Trace.Records, func(t report.Record) bool { return t.Side == side && t.Row == row }); i >= 0 {
		return r.Trace.Records[i], nil
	}
	place := row
	for split, rows := range r.splitRows[side] {
		if place >= 0 && place < rows {
			records, err := r.follow(ctx, task.RowID(split+int(side)*len(r.splitRows[spec.Left]), place))
			if err != nil {
				return report.Record{}, err
			}
			return records[0], nil
		}
		place -= rows
	}
	return report.Record{}, noSuchRow(row, r.Report.Table(side).Rows).In(r.Report.Table(side).Name)
}

// FollowOutput returns the ways of the one or two input rows that made a
// result row, counted from 0. The job runs twice more: once with IDs in place
// of rows, to learn which they are, and once to trace them.
func (r *Result) FollowOutput(ctx context.Context, row int64) ([]report.Record, error) {
	if row < 0 || row >= r.Report.ResultRows {
		return nil, noSuchRow(row, r.Report.ResultRows)
	}
	lineage, err := r.engine.run(ctx, r.samePlan(), variant{quiet: true, lineage: true})
	if err != nil {
		return nil, err
	}
	defer lineage.Close()
	lineage.Columns = make([]Column, 2)
	rows, err := lineage.Rows(ctx, row, 1)
	if err != nil {
		return nil, err
	}
	var ids []uint64
	for _, cell := range slices.Concat(rows...) {
		if id, err := strconv.ParseUint(cell, 10, 64); err == nil {
			ids = append(ids, id)
		}
	}
	return r.follow(ctx, ids...)
}

func (r *Result) samePlan() Job {
	job, plan := r.job, r.Report.Plan
	job.Options.Strategy, job.Options.Reducers, job.Options.SplitSize = plan.Strategy, plan.Reducers, plan.SplitSize
	return job
}

func (r *Result) follow(ctx context.Context, ids ...uint64) ([]report.Record, error) {
	again, err := r.engine.run(ctx, r.samePlan(), variant{quiet: true, follow: ids})
	if err != nil {
		return nil, err
	}
	defer again.Close()
	if len(ids) == 0 || len(again.Trace.Records) != len(ids) {
		return nil, fault.InputChanged(r.Report.Left.Name + " or " + r.Report.Right.Name)
	}
	return again.Trace.Records, nil
}

func noSuchRow(row, rows int64) *fault.Error {
	return fault.New(fault.Usage, "there is no row %s", human.Number(row+1)).Try("Choose one from 1 to " + human.Number(rows) + ".")
}
