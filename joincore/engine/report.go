package engine

import (
	"errors"
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
)

// report puts the stages' parts together.
func (c *chain) report() report.Report {
	var r report.Report
	for _, s := range c.stages {
		c.addRemarks(&r, s)
		for i := range s.Report.NearMisses {
			s.Report.NearMisses[i].Remedy.Step = s.Step
		}
		if none := s.Report.NoMatch; none != nil {
			none.Remedy.Step = s.Step
		}
		r.Steps = append(r.Steps, s.Report)
	}
	for _, span := range c.runner.Lost() {
		r.Steps[span.Step].Counters.LostAttempts++
	}
	last := r.Steps[len(r.Steps)-1]
	r.Left, r.Right, r.ResultRows, r.ExtraRows = last.Left, last.Right, last.ResultRows, last.ExtraRows
	r.Plan, r.Counters, r.NearMisses, r.NoMatch = last.Plan, last.Counters, last.NearMisses, last.NoMatch
	r.Reasons, r.Compare, r.Similar = last.Reasons, last.Compare, last.Similar
	return r
}

func (c *chain) addRemarks(r *report.Report, s *stage) {
	var prefix string
	if len(c.stages) > 1 {
		prefix = fmt.Sprintf("Step %d: ", s.Step+1)
	}
	for _, note := range s.Notes {
		r.Notes = append(r.Notes, prefix+note)
	}
	for _, warning := range s.Warnings {
		for i := range warning.Remedies {
			warning.Remedies[i].InStep(s.Step)
		}
		r.Warn(prefix+warning.Text, warning.Remedies...)
	}
}

// withWarnings adds those so far to a fault that a misread table could cause.
func (c *chain) withWarnings(err error) error {
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok || failure.Kind != fault.Column && failure.Kind != fault.Value {
		return err
	}
	var said report.Report
	for _, s := range c.stages {
		c.addRemarks(&said, s)
	}
	for i, text := range said.Warnings {
		failure.Warnings = append(failure.Warnings, fault.Warning{Text: text, Remedies: said.Remedies[i]})
	}
	return err
}

func (c *chain) trace() report.Trace {
	t := c.last().Trace
	t.Spans = c.runner.Spans
	for _, s := range c.stages[:len(c.stages)-1] {
		t.Earlier = append(t.Earlier, s.Trace)
	}
	return t
}
