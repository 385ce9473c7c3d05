package join

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/join/hint"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// check fills in the report, and stops a join that breaks a promise or explodes.
func (s *Step) check(r *run, found *findings) error {
	missed, err := countMisses(r, found)
	if err != nil {
		return err
	}
	told := &r.Report
	for _, side := range spec.Sides {
		*told.Table(side) = countRows(r, found, side)
	}
	told.JoinedRows, told.Counters = found.rows, completeCounters(found, told, &r.plan)
	if err := refusal(r, found); err != nil {
		return err
	}
	for _, side := range spec.Sides {
		if err := warnAboutTable(r, found, side); err != nil {
			return err
		}
	}
	if s.comparison != nil {
		s.reportComparison(&r.Log, told, found)
	}
	warnAboutPlaceholders(&r.Log, s.options, &found.tally)
	warnAboutSeveralKeys(r, found)
	warnAboutCondition(r)
	// An overlap, or each key of a text, is asked for where a row is to have several partners.
	if !s.repeatsExpected && r.plan.Match != spec.MatchOnce && !s.options.EachKey && s.options.Condition().Kind != spec.Overlapping {
		if err := warnAboutRepeats(r, found); err != nil {
			return err
		}
	}
	s.adviseOnRightKeys(&r.Log, told)
	if told.Left.Rows == 0 || told.Right.Rows == 0 || r.IsTrial {
		return nil
	}
	question := hint.Question{Options: s.options, Report: told, Tables: r.turn.forHints(r.tables), Reach: r.plan.Reach,
		RightTraits: r.plan.RightTraits, Missed: missed, Verdicts: r.verdicts}
	if rule := r.plan.Rule(); rule.SupportsReverseLookup() {
		told.NearMisses, err = question.NearMisses(r.Context)
	}
	if err == nil && told.Left.Matched == 0 {
		told.NoMatch, err = question.NoMatch(r.Context)
		warnAboutSwappedTexts(&r.Log, told)
	}
	return err
}

// countMisses completes the tally with the left keys that found no partner.
func countMisses(r *run, found *findings) (hint.Missed, error) {
	missed := hint.Missed{Buckets: slices.DeleteFunc(shuffle.ByPartition(r.plan.MissBuckets, found.misses), func(bucket []shuffle.Segment) bool { return bucket == nil })}
	results, calls := make([]countMissesResult, len(missed.Buckets)), found.pending
	for i, bucket := range missed.Buckets {
		calls = append(calls, countMissesOp.Call(task.Named(report.Check, "count misses"), task.Scratch, countMissesArgs{bucket, &r.tables[spec.Left].Key}, &results[i]))
	}
	err := r.Run(calls...)
	r.Report.SharedKeys = found.tally.Repeated[spec.Left] // So far, the tally has only the keys of right rows.
	for i := range results {
		if !r.plan.HasCondition() {
			found.tally.Merge(&results[i].Tally)
		}
		missed.Traits, missed.Bytes, missed.Keys = missed.Traits|results[i].Traits, missed.Bytes+results[i].Bytes, missed.Keys+results[i].Tally.LeftOnly
	}
	return missed, err
}

func countRows(r *run, found *findings, side spec.Side) report.Table {
	counts := report.Table{Name: r.tables[side].Label, Matched: found.tally.Matched[side], RepeatedKeys: found.tally.Repeated[side]}
	account := found.account(r, side)
	counts.Rows = account.Rows
	counts.SkippedRows = account.Skipped
	counts.FilteredRows = account.Own.Dropped()
	for _, split := range found.read[side] {
		counts.BlankKeys += split.Keys.Blank
	}
	if !r.plan.IsPlain() {
		counts.Matched = counts.Rows - found.alone[side]
	}
	if side == spec.Left && (r.plan.HasCondition() || r.plan.Defers) {
		counts.RepeatedKeys = 0
	}
	counts.Unmatched = counts.Rows - counts.Matched
	return counts
}

func completeCounters(found *findings, told *report.Step, plan *match.Plan) report.Counters {
	counters := found.counters
	counters.MapInputRecords = told.Left.Rows
	if plan.Reducers == 0 {
		return counters
	}
	counters.MapInputRecords += told.Right.Rows
	counters.ReduceInputGroups = found.tally.Keys
	if told.Left.BlankKeys+told.Right.BlankKeys > 0 && !plan.MatchBlank() {
		counters.ReduceInputGroups++
	}
	return counters
}

func brokenPromise(options *spec.Options, told *report.Step, found *findings) *fault.Error {
	const advice = "Remove the repeats, add a column to the key, or drop the expectation."
	tally, kind, joinAnyway := &found.tally, options.Condition().Kind, fault.Set("Join anyway", "expect", "")
	if kind.HasRanges() && found.several > 0 && options.Expect.Unique(spec.Right) {
		return fault.New(fault.Repeated, "ranges overlap for %s, but a %s join expects one partner at most", human.Count(found.several, "left row"), options.Expect).
			Try("Mend the ranges, or drop the expectation.").Offer(joinAnyway).In(told.Right.Name).About(fault.RightTable)
	}
	for _, side := range spec.Sides {
		if repeated := tally.Repeated[side]; repeated > 0 && options.Expect.Unique(side) {
			worst, verb := tally.MostRepeated[side], "is on"
			if kind != "" && side == spec.Left {
				verb = "is matched by"
			}
			return fault.New(fault.Repeated, "the key %s %s %s, but a %s join expects each %s key once (%s in all)",
				human.Quote(keys.Show(worst.Key)), verb, human.Count([2]int64{worst.Left, worst.Right}[side], "row"), options.Expect, side,
				human.Count(repeated, "repeated key")).Try(advice).Offer(joinAnyway).In(told.Table(side).Name).About(side.Table())
		}
	}
	return nil
}

func refusal(r *run, found *findings) error {
	options, told := r.step.options, &r.Report
	if err := brokenPromise(options, told, found); err != nil {
		return err
	}
	tally := &found.tally
	inputs, rows := told.Left.Rows+told.Right.Rows, told.JoinedRows
	if options.AllowLarge || rows < match.ExplosionRows || rows <= match.ExplosionFactor*inputs {
		return nil
	}
	var worst []string
	for _, key := range tally.Explosive[:min(len(tally.Explosive), 3)] {
		worst = append(worst, fmt.Sprintf("%s (%s left × %s right)", human.Quote(keys.Show(key.Key)), human.Number(key.Left), human.Number(key.Right)))
	}
	cause := "keys repeat on both sides: " + strings.Join(worst, ", ")
	if options.Condition().Kind.HasRanges() {
		cause = "ranges overlap for " + human.Count(found.several, "left row")
	}
	advice, remedies, err := adviceOnRepeats(r)
	if err != nil {
		return err
	}
	return fault.New(fault.Explosion, "the result would have %s, %s times as many as %s and %s together, because %s",
		human.Count(rows, "row"), human.Number(rows/inputs), told.Left.Name, told.Right.Name, cause).
		Try(advice + " If every pair is meant, go on anyway.").Offer(remedies...).Offer(fault.Set("Go on anyway", "allow-large", "true"))
}
