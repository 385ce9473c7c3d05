package engine

import (
	"context"
	"errors"
	"slices"

	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Further is stages that are to follow those of a result, and the tables that they name.
type Further struct {
	Stages  []spec.Options
	Tables  []Table
	Observe func(report.Progress)
}

// Continue gives what Run would for the result's job with further stages. It starts from the result's rows, so the
// earlier stages do not run again, unless those rows lack what the later ones need. Either result may be closed first.
func (r *Result) Continue(ctx context.Context, further Further) (*Result, error) {
	earlier := r.planned.job
	options := r.Recipe()
	options.Known = nil
	options.Then = slices.Concat(options.Then, further.Stages)
	job := NewJob(options, slices.Concat(earlier.Tables(), further.Tables)...)
	job.Observe = further.Observe
	if !r.hasAllOfItsRows() {
		return r.engine.Run(ctx, job)
	}
	result, err := r.engine.run(ctx, job, r)
	if _, isDiscovery := errors.AsType[step.Discovery](err); isDiscovery {
		return r.engine.Run(ctx, job)
	}
	return result, err
}

// hasAllOfItsRows is false if hidden columns were dropped at the end, or if the last join wrote its rows for Hadoop's format.
func (r *Result) hasAllOfItsRows() bool {
	return r.rows.Count == r.run.Root.Columns.Count && r.checkRowsAreKept() == nil && r.planned.tree.Settings.Format != spec.Hadoop
}

// spansBefore returns the attempts of an earlier result, and then those of its continuation as if that had followed at once.
func spansBefore(earlier *Result, own []report.Span) []report.Span {
	if earlier == nil || len(earlier.Trace.Spans) == 0 {
		return own
	}
	spans := slices.Clone(earlier.Trace.Spans)
	end := spans[len(spans)-1].End
	for _, span := range own[:min(len(own), report.MaxSpans-len(spans))] {
		span.Start += end
		span.End += end
		spans = append(spans, span)
	}
	return spans
}
