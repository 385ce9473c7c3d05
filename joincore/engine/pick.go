package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Among names the rows that one count of report.Table stands for.
type Among string

// The rows that can be picked.
const (
	All       Among = "all"
	Matched   Among = "matched"
	Unmatched Among = "unmatched"
	BlankKeys Among = "blank_keys"
	// RepeatedKeys is all rows whose key is on more than one row of their table.
	RepeatedKeys Among = "repeated_keys"
)

var pickers = map[Among]func(*join.Finished, *task.Runner, spec.Side) ([]table.Part, error){
	All:          (*join.Finished).All,
	Matched:      (*join.Finished).Matched,
	Unmatched:    (*join.Finished).Unmatched,
	BlankKeys:    (*join.Finished).BlankKeys,
	RepeatedKeys: (*join.Finished).RepeatedKeys,
}

// Pick gives some rows of one table of a step, counted from 0, with that table's columns and in its order.
// For RepeatedKeys, the rows of a key all stand where its first one does.
// It reads that table once, and joins nothing. The caller closes the result.
func (r *Result) Pick(ctx context.Context, step int, side spec.Side, among Among) (*Result, error) {
	finished, err := r.joined(step, side)
	if err != nil {
		return nil, err
	}
	pick := pickers[among]
	if pick == nil {
		return nil, fault.New(fault.Usage, "there are no %s rows to pick", human.Quote(string(among))).Try("Choose All, Matched, Unmatched, BlankKeys or RepeatedKeys.")
	}
	runner := r.engine.newRunner(ctx)
	runner.Step = step
	if among == RepeatedKeys {
		// Only this pick sorts, so it needs the job's memory and must not share that with another job.
		r.engine.running.Lock()
		defer r.engine.running.Unlock()
		runner.Budget = r.chain.runner.Budget
	}
	parts, err := pick(finished, runner, side)
	if err != nil {
		runner.Remove(task.Everything)
		return nil, forCaller(ctx, inStep(step, err))
	}
	rows, columns := finished.Picked(side, parts)
	picked := newResult(r.engine, runner.Prefix, rows, columns)
	picked.lineage = r.chain.lineageOfPick(step, side, func(runner *task.Runner) ([]table.Part, error) { return pick(finished.Tagged(side), runner, side) })
	picked.Trace.Spans = runner.Spans
	picked.Report = seenFrom(side, &r.chain.stages[step].Report)
	picked.Report.ResultRows = rows.Rows
	switch among {
	case Matched:
		picked.Report.Plan.How = spec.SemiJoin
	case Unmatched:
		picked.Report.Plan.How = spec.AntiJoin
	}
	return picked, nil
}

// seenFrom reports on a step as if one side were its left.
func seenFrom(side spec.Side, told *report.Step) report.Report {
	seen := report.Report{Left: *told.Table(side), Right: *told.Table(side.Other()), Plan: told.Plan}
	seen.Plan.On, seen.Plan.Similar = nil, nil
	if side == spec.Right {
		seen.Plan.Condition = nil // It does not hold the other way round.
	}
	for _, pair := range told.Plan.On {
		seen.Plan.On = append(seen.Plan.On, spec.KeyPair{Left: pair.Of(side), Right: pair.Of(side.Other())})
	}
	return seen
}
