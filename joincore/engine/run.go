package engine

import (
	"context"
	"io"
	"time"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/balance"
	"mrjoin/joincore/internal/inspect/reasons"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// run starts from the rows of an earlier result, unless that is nil.
func (e *Engine) run(ctx context.Context, job Job, earlier *Result) (*Result, error) {
	e.running.Lock()
	defer e.running.Unlock()
	began := time.Now()
	p, err := e.plan(ctx, &job, earlier)
	if err != nil {
		return nil, forCaller(ctx, err)
	}
	finished, err := p.runUntilSettled()
	if err == nil {
		err = p.inspect(finished)
	}
	if err != nil {
		p.runner.Remove(task.Everything)
		return nil, forCaller(ctx, withWarnings(err, p.remarksOf(finished)))
	}
	result := newResult(e, p, finished)
	result.Report.Seconds = time.Since(began).Seconds()
	return result, nil
}

// runOnce returns the run also after an error, for what it has told so far. If stream is set, the result goes there.
func (p *planning) runOnce(runner *task.Runner, stream io.Writer) (*run.Run, error) {
	mode := step.Mode{Untraced: p.job.Untraced, SecondarySort: p.job.SecondarySort}
	running := run.New(runner, mode, func(join *plan.Node) ([]report.Candidate, error) {
		return p.suggest(join.Step, [2]*plan.Node(join.Inputs))
	})
	if p.earlier != nil {
		running.StartFrom(p.earlier.run)
	}
	for stage, log := range p.logs {
		running.Outcome(stage).Log = *log
	}
	shown := p.root.Shown()
	if stream != nil && p.root.Columns.HasHeader() {
		if _, err := stream.Write(sink.Header(p.root.Columns.Pick(shown).Names, sink.Plain)); err != nil {
			return running, err
		}
	}
	return running, running.Do(p.root, shown, stream)
}

// inspect adds to the report what can be told only once the job has run.
func (p *planning) inspect(finished *run.Run) (err error) {
	runner := p.runner.Within("inspect")
	defer runner.Remove(task.Everything)
	for _, join := range finished.Root.Joins() {
		stage := join.Step.Stage
		if finished.IsEarlier(join) {
			continue
		}
		outcome := finished.Outcome(stage)
		outcome.Report.Reasons, err = reasons.ForReport(runner.InStage(stage), finished.Joins[stage], outcome.Trace.Records)
		if err != nil {
			return fault.InStep(stage, err)
		}
		for _, side := range spec.Sides {
			outcome.Report.Table(side).Amounts, err = balance.Sums(runner.InStage(stage), finished.Joins[stage], side)
			if err != nil {
				return fault.InStep(stage, err)
			}
		}
		balance.WarnAboutGap(&outcome.Log, &outcome.Report)
		p.warnAboutKey(finished, join)
		if err := p.offerSteps(finished, join); err != nil {
			return fault.InStep(stage, err)
		}
	}
	p.warnAboutTotals(finished)
	p.noteMixedFiles(finished)
	return nil
}
