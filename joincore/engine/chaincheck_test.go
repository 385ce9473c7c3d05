package engine_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// checkChain runs a chain under its plan and compares all that it gives with the oracle's.
// It closes the result, which is nil if the oracle expects a refusal.
func (r *rig) checkChain(c *chainSample, streamed bool) *engine.Result {
	r.t.Helper()
	job := c.job(r)
	var stream bytes.Buffer
	if streamed {
		job.Stream = &stream
	}
	result, err := r.Run(r.t.Context(), job)
	if c.refused && err != nil {
		r.same(c.sample, err.Error(), []any{fault.From(err).Kind, fault.From(err).Step}, []any{fault.Value, len(c.steps) - 1})
		r.wantEmptyStore()
		return nil
	}
	if c.refused || err != nil {
		r.t.Fatalf("%v: got %v, and a refusal was due: %t", c, err, c.refused)
	}
	text, last := stream.String(), c.steps[len(c.steps)-1]
	if !streamed {
		text = r.export(result, spec.CSV)
	}
	r.sameText(c.sample, "the result", text, last.result.csv())
	told := &result.Report
	r.same(c.sample, "steps and traces", []int{len(told.Steps), len(result.Trace.Earlier) + 1}, []int{len(c.steps), len(c.steps)})
	lastTold := told.Steps[len(c.steps)-1]
	r.same(c.sample, "the released fields", []any{told.Left, told.Right, told.Plan, told.ResultRows}, []any{lastTold.Left, lastTold.Right, lastTold.Plan, last.result.count()})
	for number := range c.steps {
		r.checkStepReport(c, number, &told.Steps[number])
		r.checkStepTrace(c, number, result)
		for _, side := range spec.Sides {
			unmatched := must(result.Pick(r.t.Context(), number, side, engine.Unmatched))(r.t)
			r.sameText(c.sample, fmt.Sprintf("the unmatched %s rows of step %d", side, number+1), r.export(unmatched, spec.CSV), c.steps[number].unmatched(side).csv())
			unmatched.Close()
		}
	}
	result.Close()
	r.wantEmptyStore()
	return result
}

// sameText shows two texts from the line on which they part.
func (r *rig) sameText(s *sample, what, got, want string) {
	r.t.Helper()
	if got == want {
		return
	}
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	from := strings.LastIndexByte(got[:same], '\n') + 1
	r.t.Fatalf("%v: %s, from byte %d:\n got %.400q\nwant %.400q", s, what, from, got[from:], want[from:])
}

func (r *rig) checkStepReport(c *chainSample, number int, told *report.Step) {
	r.t.Helper()
	step := &c.steps[number]
	same := func(what string, got, want any) {
		r.t.Helper()
		r.same(c.sample, fmt.Sprintf("%s of step %d", what, number+1), got, want)
	}
	for _, side := range spec.Sides {
		want := step.counts(side)
		want.Name, want.FilteredRows = told.Table(side).Name, step.inputs[side].count()-step.kept[side].count()
		want.IsMade = side == spec.Left && number > 0
		same(side.String()+" counts", *told.Table(side), want)
	}
	same("joined and result rows", []int64{told.JoinedRows, told.ResultRows}, []int64{step.joined.count(), step.result.count()})
	same("filter, totals and sort", []bool{told.Where != nil, told.Totals != nil, told.Sort != nil},
		[]bool{step.choices.Where != nil, step.hasTotals(), step.choices.Sort != nil})
	if told.Where != nil {
		same("kept rows", told.Where.KeptRows, step.filtered.count())
	}
	if told.Totals != nil {
		same("totalled rows and groups", []int64{told.Totals.CombineInputRecords, told.Totals.Groups}, []int64{step.filtered.count(), step.result.count()})
	}
	for i, key := range step.choices.Sort {
		// A column of blanks is of any kind.
		if cells := slices.DeleteFunc(step.sorted.column(key.Column), isBlank); len(cells) > 0 {
			same("the kind of a sort column", told.Sort.By[i].As, kindOf(cells...))
		}
	}
}

func (s *stepOracle) hasTotals() bool { return s.choices.GroupBy != nil || s.choices.Totals != nil }

func traceOf(result *engine.Result, step int) report.Trace {
	return append(slices.Clip(result.Trace.Earlier), result.Trace)[step]
}

func (r *rig) checkStepTrace(c *chainSample, number int, result *engine.Result) {
	r.t.Helper()
	step, told, trace := &c.steps[number], result.Report.Steps[number], traceOf(result, number)
	ran := func(phase report.Phase) bool {
		return slices.ContainsFunc(result.Trace.Spans, func(span report.Span) bool { return span.Step == number && span.Phase == phase })
	}
	what := fmt.Sprintf("the trace of step %d", number+1)
	r.same(c.sample, what, []bool{trace.Totals != nil, trace.Sort != nil}, []bool{step.hasTotals(), step.choices.Sort != nil})
	if len(result.Trace.Spans) < report.MaxSpans {
		r.same(c.sample, what+", spans", []bool{ran(report.Map), ran(report.Total), ran(report.Sort)}, []bool{true, step.hasTotals(), step.choices.Sort != nil})
	}
	if totals := told.Totals; totals != nil {
		r.same(c.sample, what+", totals", sumsOf(trace.Totals), shuffleSums{step.filtered.count(), totals.CombineOutputRecords,
			totals.CombineOutputRecords, totals.ReduceShuffleBytes, step.result.count(), totals.Reducers})
	}
	if rows := step.result.count(); told.Sort != nil {
		r.same(c.sample, what+", sort", sumsOf(trace.Sort), shuffleSums{rows, rows, rows, told.Sort.ReduceShuffleBytes, rows, told.Sort.Reducers})
	}
}

type shuffleSums struct {
	read, sent, received, bytes, written int64
	reducers                             int
}

func sumsOf(shuffle *report.Shuffle) (sums shuffleSums) {
	for _, split := range shuffle.Splits {
		sums.read += split.Rows
	}
	for _, flow := range shuffle.Flows {
		sums.sent, sums.bytes = sums.sent+flow.Records, sums.bytes+flow.Bytes
	}
	for _, reducer := range shuffle.Reducers {
		sums.received, sums.written, sums.reducers = sums.received+reducer.Records, sums.written+reducer.Output, sums.reducers+reducer.Count
	}
	return sums
}
