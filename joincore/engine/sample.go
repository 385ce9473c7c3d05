package engine

import (
	"context"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/follow"
	"mrjoin/joincore/internal/inspect/sample"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// SampleKeys traces a few rows of a matched, an unmatched, a repeated and the heaviest key of a stage's join, as far as it has such keys.
// named, unless it is nil, adds the key with those cells; see KeyNames. The tables are read once more, and the join runs again.
func (r *Result) SampleKeys(ctx context.Context, stage int, named []string) (*report.JoinSample, error) {
	finished, err := r.sampledJoin(stage)
	if err != nil {
		return nil, err
	}
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	runner := r.rerunner(ctx)
	defer runner.Remove(task.Everything)
	keys, records, err := sample.Take(runner, finished, &r.Report.Steps[stage], named)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	taken := r.SampleOf(stage, records)
	taken.Keys = keys
	return taken, nil
}

// KeyNames lists the columns whose cells name a key of a stage's join. It is nil if that cannot be sampled.
func (r *Result) KeyNames(stage int) []string {
	finished, err := r.sampledJoin(stage)
	if err != nil {
		return nil
	}
	return sample.KeyNames(finished)
}

// SampleOf makes a sample of rows that were followed through a stage's join. It runs nothing.
func (r *Result) SampleOf(stage int, records []report.Record) *report.JoinSample {
	return &report.JoinSample{Step: r.Report.Steps[stage], Trace: taskByTask(*r.Trace.Of(stage), r.run.Joins[stage], records, r.Trace.Spans)}
}

// CheckOtherStrategy says why OtherStrategy would be refused, as far as that is known without a run.
func (r *Result) CheckOtherStrategy(stage int) error {
	finished, err := r.sampledJoin(stage)
	if err != nil {
		return err
	}
	_, err = finished.OtherOptions()
	return err
}

// OtherStrategy runs a stage's join by the strategy that it did not use, and returns that run's sample with the rows of another.
// The result stays as it is. The join runs twice, unless it is so small that all its rows are traced.
func (r *Result) OtherStrategy(ctx context.Context, stage int, like *report.JoinSample) (*report.JoinSample, error) {
	finished, err := r.sampledJoin(stage)
	if err != nil {
		return nil, err
	}
	r.engine.running.Lock()
	defer r.engine.running.Unlock()
	runner := r.rerunner(ctx).InStage(stage)
	defer runner.Remove(task.Everything)
	other, outcome, err := finished.ByOtherStrategy(runner)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	runner.Remove(task.Rows)
	spans := runner.Spans
	rows := make([]report.InputRow, len(like.Trace.Records))
	for i := range rows {
		rows[i] = like.Trace.Records[i].Input()
	}
	records := among(outcome.Trace.Records, rows)
	if len(records) < len(rows) {
		if records, err = follow.Records(runner, other, rows); err != nil {
			return nil, forCaller(ctx, err)
		}
	}
	for i := range records {
		records[i].Why = like.Trace.Records[i].Why
	}
	step := like.Step
	step.Plan = outcome.Report.Plan
	step.Counters = outcome.Report.Counters
	return &report.JoinSample{Step: step, Trace: taskByTask(outcome.Trace, other, records, spans), Keys: like.Keys}, nil
}

func (r *Result) sampledJoin(stage int) (*join.Finished, error) {
	if _, err := r.joined(stage, spec.Left); err != nil {
		return nil, err
	}
	finished := r.run.Joins[stage]
	if len(finished.Passes()) > 1 || finished.Options().Condition().Kind == spec.AddsUp {
		return nil, fault.New(fault.Usage, "a join in several passes, or of amounts that add up, has no one way for a key")
	}
	return finished, nil
}

// taskByTask gives a join's trace some records, and single tasks in place of its lanes.
func taskByTask(t report.Trace, finished *join.Finished, records []report.Record, spans []report.Span) report.Trace {
	t.Complete = t.Complete && len(records) == len(t.Records)
	t.Records = records
	t.Spans = spans
	t.Reducers = finished.Reducers
	t.Flows = nil
	t.Splits = finished.Splits
	return t
}
