package engine

import (
	"errors"
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/report"
)

func (p *planning) lastStage() int { return len(p.job.Options.Stages()) - 1 }

// report puts the stages' parts together.
func (p *planning) report(finished *run.Run) report.Report {
	r := p.remarksOf(finished)
	for stage := range p.lastStage() + 1 {
		told := finished.Outcome(stage).Report
		for i := range told.NearMisses {
			told.NearMisses[i].Remedy.Step = stage
		}
		if told.NoMatch != nil {
			told.NoMatch.Remedy.Step = stage
		}
		r.Steps = append(r.Steps, told)
	}
	for _, span := range p.runner.Lost() {
		r.Steps[span.Step].Counters.LostAttempts++
	}
	main := 0
	if join, _ := finished.Root.LastJoin(); join != nil {
		main = join.Step.Stage
	}
	r.Lead(r.Steps[main])
	r.ResultRows = finished.Rows.Rows
	return r
}

func (p *planning) remarksOf(finished *run.Run) report.Report {
	return p.remarks(func(stage int) *remark.Log { return &finished.Outcome(stage).Log })
}

// remarks returns a report that has only the notes and the warnings of each stage.
func (p *planning) remarks(logOf func(stage int) *remark.Log) (r report.Report) {
	stages := p.lastStage() + 1
	for stage := range stages {
		var prefix string
		if stages > 1 {
			prefix = fmt.Sprintf("Step %d: ", stage+1)
		}
		addRemarks(&r, prefix, stage, logOf(stage))
	}
	return r
}

func addRemarks(r *report.Report, prefix string, stage int, log *remark.Log) {
	for _, note := range log.Notes {
		r.Notes = append(r.Notes, prefix+note)
	}
	for _, warning := range log.Warnings {
		for i := range warning.Remedies {
			warning.Remedies[i].InStep(stage)
		}
		r.Warn(prefix+warning.Text, warning.Remedies...)
	}
}

// withWarnings adds those so far to a fault that a misread table could cause.
func withWarnings(err error, said report.Report) error {
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok || failure.Kind != fault.Column && failure.Kind != fault.Value {
		return err
	}
	for i, text := range said.Warnings {
		failure.Warnings = append(failure.Warnings, fault.Warning{Text: text, Remedies: said.Remedies[i]})
	}
	return err
}

func (p *planning) trace(finished *run.Run) report.Trace {
	last := p.lastStage()
	t := finished.Outcome(last).Trace
	t.Spans = spansBefore(p.earlier, p.runner.Spans)
	for stage := range last {
		t.Earlier = append(t.Earlier, finished.Outcome(stage).Trace)
	}
	return t
}
