// Package lesson holds the lessons and the exercises: their words, their jobs and their
// links. A lesson's figures and right answers are worked out from the runs of
// its jobs, so they hold for any knobs and tables.
package lesson

import (
	"slices"

	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// All lists the lessons in order.
var All = []*Lesson{reduceSide(), mapSide(), choosing(), skew(), failure(), totals(), secondarySort()}

// Lesson is a few steps about one join, or an exercise, which has one.
type Lesson struct {
	Title, Short string
	// Tables are the examples that the learner may edit. A lesson that generates its tables has none.
	Tables [2]Table
	Key    spec.KeyPair
	// Sorted asks for Hadoop's sort wherever there is a shuffle.
	Sorted bool
	// Nearest is a condition beside the key. Total, if set, is worked out for each of GroupBy, and is then what the stage shows.
	Nearest spec.KeyPair
	GroupBy string
	Total   spec.Total
	// Exercise is nil for a lesson.
	Exercise *Exercise
	// Knobs holds the knobs on offer, at their first values.
	Knobs Knobs
	Steps []Step

	// name stands in a link for a screen that has no number.
	name string
}

// Step is one screen of a lesson.
type Step struct {
	Title, Text string
	// Sets turns knobs for this step.
	Sets Knobs
	// Needs is what the words take for granted, if anything.
	Needs *Premise
	// Jobs makes the step's jobs out of the one that the knobs describe. The first is on the stage.
	Jobs func(Job) []Job
	// The stage rests at the end of From until the learner has predicted, then plays to the end of To.
	From, To replay.Phase
	// Follow picks a row whose way is shown.
	Follow func(*Outcome) *report.Record
	// Charts, if set, take the place of the stage.
	Charts func(o *Outcome, revealed bool) []chart.Chart
	// Unlike says where Hadoop differs from the charts. The stage says so itself.
	Unlike []string
	// Drill offers a slow run whose workers can be killed.
	Drill bool
	// Ask returns nil if the knobs and tables leave nothing to ask.
	Ask func(*Outcome) *Question
	// Tell adds figures to the text.
	Tell func(*Outcome) string
}

// Premise is something that knobs or tables can make untrue.
type Premise struct {
	// Subject completes "This step is about".
	Subject string
	Holds   func(*Outcome) bool
}

var (
	reduceSideJoin = &Premise{"a reduce-side join of two tables that have rows", func(o *Outcome) bool { return o.shuffled() }}
	mapSideJoin    = &Premise{"a map-side join of two tables that have rows", func(o *Outcome) bool { return o.probed() }}
)

// Question asks for a prediction.
type Question struct {
	Text    string
	Choices []string
	// Right is an index into Choices, or Open.
	Right  int
	Answer string
}

// Open stands for the right choice while no run has settled it.
const Open = -1

// Run is a job that has ended, well or not.
type Run struct {
	*engine.Finished
	// Joined is the same run, unless it is a program's.
	Joined *engine.Result
	Err    error
	// Output holds the result's rows if the tables are small, and otherwise a program's first ones.
	Output [][]string
	// Spans lists the attempts that ended, also in a job that failed.
	Spans []report.Span
	// Printed has the first lines that a program printed.
	Printed []string
}

// Outcome is what a step's jobs gave.
type Outcome struct {
	// Run is the first of Runs.
	*Run
	Runs []*Run
	// Job is the first one's.
	Job Job
	// Drill is the last slow run, if one has ended.
	Drill *Run
}

// shuffled reports whether the run was a reduce-side join with rows to talk about.
func (r *Run) shuffled() bool {
	return r.Err == nil && r.Report.Plan.Strategy == spec.ReduceSide && r.Report.Left.Rows > 0 && r.Report.Right.Rows > 0
}

// probed is the same for a map-side join.
func (r *Run) probed() bool {
	return r.Err == nil && r.Report.Plan.Strategy == spec.MapSide && r.Report.Left.Rows > 0 && r.Report.Right.Rows > 0
}

// find returns a side's first traced row that passes a test, or nil.
func (r *Run) find(side spec.Side, wanted func(report.Record) bool) *report.Record {
	i := slices.IndexFunc(r.Trace.Records, func(record report.Record) bool { return record.Side == side && wanted(record) })
	if i < 0 {
		return nil
	}
	return &r.Trace.Records[i]
}

func anyRow(report.Record) bool { return true }

func unmatched(record report.Record) bool { return !record.Matched }

func (r *Run) sameRows(other *Run) bool {
	return slices.EqualFunc(r.Output, other.Output, slices.Equal)
}

// askCount offers the right count among likely wrong ones, in rising order.
func askCount(text, noun, answer string, right int64, wrong ...int64) *Question {
	counts := slices.Compact(slices.Sorted(slices.Values(append(wrong, right))))
	if len(counts) == 1 {
		counts = append(counts, right+1)
	}
	q := &Question{Text: text, Right: slices.Index(counts, right), Answer: answer}
	for _, count := range counts {
		q.Choices = append(q.Choices, human.Count(count, noun))
	}
	return q
}

// either picks by a condition.
func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
