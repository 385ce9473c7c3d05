package engine

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
)

// check completes the match report, and stops a join that breaks a promise or explodes.
// missed holds the unmatched left keys. Each of tallies is a task that counts other keys.
func (r *run) check(missed []shuffle.Segment, tallies ...*task.Task) error {
	misses := misses{buckets: make([][]shuffle.Segment, r.plan.MissBuckets)}
	for _, segment := range missed {
		misses.buckets[segment.Part] = append(misses.buckets[segment.Part], segment)
	}
	misses.buckets = slices.DeleteFunc(misses.buckets, func(bucket []shuffle.Segment) bool { return bucket == nil })
	for _, bucket := range misses.buckets {
		tallies = append(tallies, r.task(task.Task{Op: task.CountMisses, Plan: &r.plan, Left: bucket}, report.Check, "count misses", scratch))
	}
	results, err := r.All(r.ctx, tallies...)
	if err != nil {
		return err
	}
	for _, result := range results {
		r.tally.Merge(&result.Tally)
		r.ways = append(r.ways, result.Ways...)
		misses.traits |= result.Traits
		misses.bytes += result.MissBytes
	}
	r.countRows()
	if r.variant.quiet {
		return nil
	}
	if err := r.refusal(); err != nil {
		return err
	}
	r.warnAboutPairs()
	return r.explainMisses(&misses)
}

func (r *run) countRows() {
	blanks := false
	for side, in := range r.tables {
		counts := r.report.Table(in.side)
		for _, s := range in.splits {
			counts.Rows += s.result.Read.Rows
			counts.BlankKeys += s.result.KeyStats.Blank
			counts.SkippedRows += s.result.Read.Skipped.Count
		}
		counts.Matched, counts.RepeatedKeys = r.tally.Matched[side], r.tally.Repeated[side]
		counts.Unmatched = counts.Rows - counts.Matched
		blanks = blanks || counts.BlankKeys > 0
		r.warnAboutRows(in)
		r.warnAboutKeys(in)
	}
	counters := &r.report.Counters
	if counters.MapInputRecords = r.report.Left.Rows; r.plan.Reducers > 0 {
		counters.MapInputRecords += r.report.Right.Rows
		if counters.ReduceInputGroups = r.tally.Keys; blanks && !r.options.MatchBlank {
			counters.ReduceInputGroups++
		}
	}
}

func (r *run) refusal() error {
	for side, in := range r.tables {
		if repeated := r.tally.Repeated[side]; repeated > 0 && r.options.Expect.Unique(in.side) {
			worst := r.tally.MostRepeated[side]
			return fault.New(fault.Repeated, "the key %s is on %s, but a %s join expects each %s key once (%s in all)",
				human.Quote(keys.Show(worst.Key)), human.Count([2]int64{worst.Left, worst.Right}[side], "row"), r.options.Expect, in.side,
				human.Count(repeated, "repeated key")).In(in.File).
				Try("Remove the repeats, add a column to the key, or drop the expectation.")
		}
	}
	inputs, rows := r.report.Left.Rows+r.report.Right.Rows, r.report.ResultRows
	if r.options.AllowLarge || rows < task.ExplosionRows || rows <= task.ExplosionFactor*inputs {
		return nil
	}
	var worst []string
	for _, key := range r.tally.Explosive[:min(len(r.tally.Explosive), 3)] {
		worst = append(worst, fmt.Sprintf("%s (%s left × %s right)", human.Quote(keys.Show(key.Key)), human.Number(key.Left), human.Number(key.Right)))
	}
	return fault.New(fault.Explosion, "the result would have %s, %s times as many as %s and %s together, because keys repeat on both sides: %s",
		human.Count(rows, "row"), human.Number(rows/inputs), r.report.Left.Name, r.report.Right.Name, strings.Join(worst, ", ")).
		Try("Take only the first match of each key, add a column to the key, or go on anyway.").With("--match first or --allow-large")
}
