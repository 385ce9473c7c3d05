// Package ran picks one join out of a finished job, and says in words what ran.
package ran

import (
	"strings"

	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Join is one stage of a job. Unless it is among Others, it has a join.
type Join struct {
	*report.Step
	Trace *report.Trace
	// Number counts the job's stages from 0.
	Number int
	// JobSpans holds the attempts of all the job's stages.
	JobSpans []report.Span

	all    *report.Report
	traces *report.Trace
}

// Pick returns a job's stage by its number.
func Pick(r *report.Report, t *report.Trace, number int) Join {
	return Join{Step: &r.Steps[number], Trace: t.Of(number), Number: number, JobSpans: t.Spans, all: r, traces: t}
}

// Last returns a job's last join or, if it has none, its last stage.
func Last(r *report.Report, t *report.Trace) Join {
	for number := len(r.Steps) - 1; number >= 0; number-- {
		if r.Steps[number].HasJoin() {
			return Pick(r, t, number)
		}
	}
	return Pick(r, t, len(r.Steps)-1)
}

// Sampled returns the join as a sample of it tells, which may be of a run by the other strategy.
func (j Join) Sampled(sample *report.JoinSample) Join {
	j.Step = &sample.Step
	j.Trace = &sample.Trace
	j.JobSpans = sample.Trace.Spans
	return j
}

// IsWholeJob reports whether the join took all the rows of two files and made the result, so that its picture has a row's whole way.
func (j Join) IsWholeJob() bool {
	takesFiles := j.ReadsFile(spec.Left) && j.ReadsFile(spec.Right) && j.Left.FilteredRows+j.Right.FilteredRows == 0
	return j.HasJoin() && j.Untraced() == "" && !j.InChain() && j.MakesResult() && takesFiles
}

// Others lists the job's other stages that have no join.
func (j Join) Others() (others []Join) {
	for number := range j.all.Steps {
		if number != j.Number && !j.all.Steps[number].HasJoin() {
			others = append(others, Pick(j.all, j.traces, number))
		}
	}
	return others
}

// InChain reports whether the job has other stages.
func (j Join) InChain() bool { return len(j.all.Steps) > 1 }

// MapSide reports whether the join itself had no shuffle.
func (j Join) MapSide() bool { return j.Plan.Strategy == spec.MapSide }

// Untraced says why no picture and no row's way can tell of the join. It is "" if they can.
func (j Join) Untraced() string {
	switch condition := j.Plan.Condition; {
	case j.Passes != nil:
		return "Each pass ran as a join of its own, so no one picture has a row’s whole way."
	case condition != nil && condition.Kind == spec.AddsUp:
		return "The search for amounts that add up weighs whole sets of rows, so it is not drawn row by row."
	}
	return ""
}

// MakesResult reports whether the joined rows are the job's result as they are.
func (j Join) MakesResult() bool { return j.Onward() == "" }

// Onward names what the joined rows went through next, up to another join. It is "" if they are the result.
func (j Join) Onward() string {
	var steps []string
	for number, stage := range j.all.Steps[j.Number:] {
		if number > 0 && stage.HasJoin() {
			return strings.Join(append(steps, "the next join"), ", then ")
		}
		for _, action := range stage.Actions {
			if action.Sentence != "" {
				steps = append(steps, "the "+string(action.Kind))
			}
		}
	}
	return strings.Join(steps, ", then ")
}

// ReadsFile reports whether a side is the user's table, and not what earlier steps made.
func (j Join) ReadsFile(side spec.Side) bool { return !j.Table(side).IsMade }

// Name is what to call a side's table.
func (j Join) Name(side spec.Side) string { return j.Table(side).Name }
