// Package ran picks one join out of a finished job, and says in words what ran.
package ran

import (
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Join is one join of a job, with its filters, totals and sort.
type Join struct {
	*report.Step
	Trace *report.Trace
	// Number counts the job's joins from 0.
	Number int
	IsLast bool
	// JobSpans holds the attempts of all the job's joins.
	JobSpans []report.Span
}

// Pick returns a job's join by its number.
func Pick(r *report.Report, t *report.Trace, number int) Join {
	return Join{Step: &r.Steps[number], Trace: t.Of(number), Number: number, IsLast: number == len(r.Steps)-1, JobSpans: t.Spans}
}

// Last returns a job's last join, which may be its only one.
func Last(r *report.Report, t *report.Trace) Join { return Pick(r, t, len(r.Steps)-1) }

// InChain reports whether the job has other joins.
func (j Join) InChain() bool { return j.Number > 0 || !j.IsLast }

// MapSide reports whether the join itself had no shuffle.
func (j Join) MapSide() bool { return j.Plan.Strategy == spec.MapSide }

// MakesResult reports whether the joined rows are the job's result as they are.
func (j Join) MakesResult() bool { return j.Onward() == "" }

// Onward names what the joined rows went through next, or is "" if they are the result.
func (j Join) Onward() string {
	var steps []string
	for _, action := range j.Actions {
		if action.Sentence != "" {
			steps = append(steps, "the "+string(action.Kind))
		}
	}
	if !j.IsLast {
		steps = append(steps, "the next join")
	}
	return strings.Join(steps, ", then ")
}

// ReadsFile reports whether a side is the user's table, and not what an earlier join made.
func (j Join) ReadsFile(side spec.Side) bool { return side == spec.Right || j.Number == 0 }

// Name is what to call a side's table.
func (j Join) Name(side spec.Side) string {
	if j.ReadsFile(side) {
		return j.Table(side).Name
	}
	return "the result of join " + human.Number(j.Number)
}
