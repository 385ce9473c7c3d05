package engine

import (
	"fmt"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/keys"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// check completes the match report, and stops a join that breaks a promise or
// explodes. tasks are further ones that bring a tally.
func (r *run) check(misses []shuffle.Segment, tasks ...*task.Task) error {
	buckets := make([][]shuffle.Segment, r.plan.MissBuckets)
	for _, segment := range misses {
		buckets[segment.Part] = append(buckets[segment.Part], segment)
	}
	for _, bucket := range buckets {
		if bucket != nil {
			t := task.Task{Op: task.CountMisses, Plan: &r.plan, Left: bucket, Quota: sampledMisses / int64(len(buckets))}
			tasks = append(tasks, r.task(t, report.Check, "count misses", scratch))
		}
	}
	results, err := r.All(r.ctx, tasks...)
	if err != nil {
		return err
	}
	var sample []shuffle.Segment
	for _, result := range results {
		r.tally.Merge(&result.Tally)
		sample, r.ways = append(sample, result.Segments...), append(r.ways, result.Ways...)
	}
	r.countRows()
	if r.variant.quiet {
		return nil
	}
	if err := r.refusal(); err != nil {
		return err
	}
	return r.explainMisses(sample)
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
		r.warnAbout(in)
	}
	counters := &r.report.Counters
	if counters.MapInputRecords = r.report.Left.Rows; r.plan.Reducers > 0 {
		counters.MapInputRecords += r.report.Right.Rows
		if counters.ReduceInputGroups = r.tally.Keys; blanks && !r.options.MatchBlank {
			counters.ReduceInputGroups++
		}
	}
}

// warnAbout says each kind of oddity once for a table, at its first line.
func (r *run) warnAbout(in *input) {
	warn := func(pick func(*task.Result) table.Finding, text func(count int64, first *task.Result) string) {
		var all table.Finding
		var first *split
		for _, s := range in.splits {
			if all.Add(pick(s.result), s.line); first == nil && all.Count > 0 {
				first = s
			}
		}
		if first != nil {
			r.warn("%s, line %d: %s", first.file.source.Name, all.Line, text(all.Count, first.result))
		}
	}
	warn(func(r *task.Result) table.Finding { return r.Read.Short }, func(n int64, _ *task.Result) string {
		return "a short row was padded with empty cells" + inAll(n)
	})
	warn(func(r *task.Result) table.Finding { return r.Read.Stray }, func(n int64, _ *task.Result) string {
		return "text follows a closing quote, so the cell's quotes were kept as text" + inAll(n)
	})
	warn(func(r *task.Result) table.Finding { return r.Read.Merged }, func(n int64, _ *task.Result) string {
		return "quotes join several lines into one row, but each looks like a row of its own" + inAll(n) +
			" If this file never quotes its cells, read its quotes as text."
	})
	warn(func(r *task.Result) table.Finding { return r.Read.Skipped }, func(n int64, _ *task.Result) string {
		return "a row with too many cells was skipped" + inAll(n)
	})
	warn(func(r *task.Result) table.Finding { return r.KeyStats.Damaged }, func(n int64, first *task.Result) string {
		return "the key " + human.Quote(first.KeyStats.DamagedKey) + " looks like a long number that a spreadsheet has rounded" + inAll(n) +
			" Its lost digits cannot be brought back: export the column again as text."
	})
}

func inAll(rows int64) string { return " (" + human.Count(rows, "row") + " in all)." }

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
