package engine_test

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

const matchSeeds = 500

// checkMatch runs a sample under its plan, and compares the bytes and the counts with the oracle's.
func (r *rig) checkMatch(o *matchOracle, streamed bool) *engine.Result {
	r.t.Helper()
	r.checkMostPairs(o)
	job := o.job(r)
	var stream bytes.Buffer
	if streamed {
		job.Stream = &stream
	}
	result, err := r.Run(r.t.Context(), job)
	if err != nil {
		r.t.Fatalf("%v: %v", o, err)
	}
	text, told := stream.String(), &result.Report
	if !streamed {
		text = r.export(result, spec.CSV)
	}
	r.sameText(o.sample, "the result", text, o.joined().csv())
	for _, side := range spec.Sides {
		want := o.counts(side)
		want.Name = told.Table(side).Name
		want.IsMade = side == spec.Left && len(result.Report.Steps) > 1
		r.same(o.sample, side.String()+" counts", *told.Table(side), want)
	}
	r.same(o.sample, "result rows", told.ResultRows, int64(len(o.pairs)))
	if c := told.Compare; o.choices.How == spec.Compare {
		byColumn := map[string]int64{}
		for _, column := range c.Columns {
			byColumn[column.Name] = column.Changed
		}
		r.same(o.sample, "the comparison", fmt.Sprint(c.Added, c.Removed, c.Changed, c.Same, byColumn), o.comparison())
	}
	return result
}

// checkMostPairs is for rows that are paired off, where the closest first do not make the most pairs, or no pair is closer than another.
// It holds the engine's pairs to a maximum matching, and then has the oracle take them for its own.
func (r *rig) checkMostPairs(o *matchOracle) {
	r.t.Helper()
	if !o.pairsOff() || o.kind == "" || o.kind == spec.InText {
		return
	}
	most := o.mostPairs()
	if most == o.counts(spec.Left).Matched && o.kind != spec.Overlapping {
		return
	}
	options := o.choices.OnlyPass()
	options.How = spec.InnerJoin
	options.Match = spec.MatchOnce
	options.MatchBlank = options.MatchBlank || o.choices.How == spec.Compare
	options.LeftCombine = o.choices.LeftCombine
	options.Left = spec.Reading{Separator: ",", Skip: new(0)}
	options.Right = options.Left
	options.Keep = []string{"left_row", "right_row"}
	plain := newRig(r.t)
	result := plain.run(engine.NewJob(options, plain.table("left", o.input(spec.Left).csv()), plain.table("right", o.input(spec.Right).csv())))
	defer result.Close()
	clear(o.partners)
	isTaken := map[int]bool{}
	for _, row := range plain.rowsOf(result) {
		left, right := must(strconv.Atoi(row[0]))(r.t), must(strconv.Atoi(row[1]))(r.t)
		if o.rank(left, right) == nil || o.partners[left] != nil || isTaken[right] {
			r.t.Fatalf("%v: left row %d and right row %d may not pair", o, left, right)
		}
		o.partners[left] = []int{right}
		isTaken[right] = true
	}
	r.same(o.sample, "the number of pairs", int64(len(isTaken)), most)
	o.listPairs()
}

func (r *rig) checkPicks(o *matchOracle, result *engine.Result) {
	r.t.Helper()
	for _, side := range spec.Sides {
		for among, isPicked := range map[engine.Among]func(int) bool{
			engine.Unmatched: func(number int) bool { return !o.isMatched(side, number) },
			engine.Matched:   func(number int) bool { return o.isMatched(side, number) },
			engine.BlankKeys: func(number int) bool { return o.isBlank(side, number) },
		} {
			picked := must(result.Pick(r.t.Context(), o.stepNumber(), side, among))(r.t)
			r.sameText(o.sample, fmt.Sprintf("the %s %s rows", among, side), r.export(picked, spec.CSV), o.picked(side, isPicked).csv())
			picked.Close()
		}
		want := relation{names: o.names[side]}
		for number := range o.rows[side] {
			for _, twin := range o.repeatsFrom(side, number) {
				want.rows = append(want.rows, o.rows[side][twin].cells)
			}
		}
		repeated := must(result.Pick(r.t.Context(), o.stepNumber(), side, engine.RepeatedKeys))(r.t)
		r.sameText(o.sample, fmt.Sprintf("the repeated %s keys", side), r.export(repeated, spec.CSV), want.csv())
		repeated.Close()
	}
}

// checkMatchWay compares a traced record with what the oracle did with its row.
func (r *rig) checkMatchWay(o *matchOracle, got report.Record) {
	r.t.Helper()
	side, row := got.Side, int(got.Row)
	var met, wrote int64
	var outputs [][]string
	for left, rights := range o.used {
		for _, right := range rights {
			met += map[bool]int64{true: 1}[[2]int{left, right}[side] == row]
		}
	}
	for _, pair := range o.pairs {
		if pair[side] == row {
			wrote, outputs = wrote+1, append(outputs, o.cells(pair))
		}
	}
	isMatched := o.isMatched(side, row)
	hasReason := side == spec.Left && !isMatched && o.choices.How != spec.Compare
	r.same(o.sample, fmt.Sprintf("the way of %s row %d", side, row), []any{got.Cells[:len(o.names[side])], got.Matched, got.Met, got.Wrote, got.Why != ""},
		[]any{o.rows[side][row].cells, isMatched, met, wrote, hasReason})
	for _, meeting := range got.Meetings {
		isWritten := slices.ContainsFunc(outputs, func(cells []string) bool { return slices.Equal(cells, meeting.Output) })
		if meeting.Alone == isMatched || isWritten != (wrote > 0) {
			r.t.Fatalf("%v: %s row %d never had the meeting %+v", o, side, row, meeting)
		}
	}
	if hasReason && !strings.Contains(got.Why, ", or those that do") {
		r.same(o.sample, "the truth of: "+got.Why, strings.Contains(got.Why, "other partner"), o.best(row) != nil)
	}
}

func TestConditionsAgreeWithNestedLoops(t *testing.T) {
	for seed := range uint64(matchSeeds) {
		o := newMatchOracle(newMatchSample(seed, 24))
		r := newRig(t)
		if r.Workers = 1 + o.IntN(3); o.oneIn(3) {
			r.isolate(1 << o.IntN(13))
		}
		o.choosePlan()
		result := r.checkMatch(o, seed%5 == 0)
		if seed%5 == 1 {
			r.checkPicks(o, result)
		}
		for _, record := range result.Trace.Records {
			r.checkMatchWay(o, record)
		}
		result.Close()
		r.wantEmptyStore()
	}
}

func TestRandomMatchesReachEveryCombination(t *testing.T) {
	reached := map[string]bool{}
	for seed := range uint64(matchSeeds) {
		o := newMatchOracle(newMatchSample(seed, 24))
		if c := &o.choices; o.counts(spec.Left).Matched > 0 {
			reached[fmt.Sprint(o.kind, " ", c.How)], reached[fmt.Sprint(o.kind, " ", c.Match)] = true, true
			reached[fmt.Sprint(o.kind, " beside ", len(c.On))] = true
			reached[fmt.Sprint(o.kind, " ", c.Direction, o.areInstants, o.limit >= 0 || c.ExcludeHigh)] = true
		}
	}
	wanted := []string{" compare", " once"}
	for _, kind := range []string{"nearest ", "between ", "overlaps ", "nearest-place ", "contains "} {
		for _, choice := range slices.Concat(spec.Choices["how"], spec.Choices["match"], []string{"beside 0", "beside 1", "beside 2"}) {
			wanted = append(wanted, kind+choice)
		}
	}
	for _, start := range []string{"nearest before", "nearest after", "nearest either", "between "} {
		wanted = append(wanted, start+"true true", start+"true false", start+"false true", start+"false false")
	}
	for _, combination := range wanted {
		if !reached[combination] {
			t.Errorf("no sample with a match has %q", combination)
		}
	}
}

func TestConditionsInTinyMemory(t *testing.T) {
	spilled := map[spec.ConditionKind]int64{}
	for seed := range uint64(60) {
		r, o := newRig(t), newMatchOracle(newMatchSample(seed, 160))
		r.Memory = 2 << 10 << o.IntN(4)
		r.isolate(1 << (8 + o.IntN(5)))
		o.choosePlan()
		o.options.Strategy, o.options.SplitSize = spec.Auto, 10*o.options.SplitSize
		result := r.checkMatch(o, false)
		spilled[o.kind] += result.Report.Counters.SpilledRecords
		if seed%2 == 0 {
			r.checkPicks(o, result)
		}
		for _, record := range result.Trace.Records {
			r.checkMatchWay(o, record)
		}
		result.Close()
		r.wantEmptyStore()
	}
	for _, kind := range []spec.ConditionKind{"", spec.NearestValue, spec.InRange, spec.Overlapping, spec.NearestPlace, spec.InText} {
		if spilled[kind] == 0 {
			t.Errorf("no job with the condition %q sorted on storage", kind)
		}
	}
}

func TestPairingOffInKeyOrder(t *testing.T) {
	for seed, checked := uint64(0), 0; checked < 20; seed++ {
		m := newMatchSample(seed, 60)
		if m.kind != "" {
			continue
		}
		checked++
		m.choices.Order = spec.KeyOrder
		r, o := newRig(t), newMatchOracle(m)
		slices.SortStableFunc(o.pairs, func(a, b [2]int) int { return slices.Compare(o.keyOf(a), o.keyOf(b)) })
		o.choosePlan()
		if o.options.Reducers = 1; o.oneIn(2) {
			r.Memory = 2 << 10
		}
		r.checkPicks(o, r.checkMatch(o, false))
	}
}

func TestLostDelayedAndRepeatedTasksChangeNoMatch(t *testing.T) {
	var lostOps []string
	for seed := range uint64(60) {
		r, o := newRig(t), newMatchOracle(newMatchSample(matchSeeds+seed, 24))
		o.choosePlan()
		if seed%2 == 0 {
			r.isolate(256)
			r.Memory, o.options.Strategy = 2<<10, spec.Auto
		}
		lost := r.disturb(seed)
		result := r.checkMatch(o, false)
		for _, record := range result.Trace.Records {
			r.checkMatchWay(o, record)
		}
		result.Close()
		r.wantEmptyStore()
		lostOps = append(lostOps, *lost...)
	}
	for _, op := range []string{"survey-keys", "map", "probe", "reduce", "weave", "glance", "look-up-keys", "unmatched-keys"} {
		if !slices.Contains(lostOps, op) {
			t.Errorf("no %s task was lost", op)
		}
	}
}

func TestFollowRowsThroughAMatch(t *testing.T) {
	for seed, followed := uint64(0), 0; followed < 12; seed++ {
		r, m := newRig(t), newMatchSample(seed, 60)
		if len(m.rows[spec.Left]) == 0 || len(m.rows[spec.Right]) < 8 {
			continue
		}
		followed++
		// A large table is not traced in full.
		for _, row := range m.rows[spec.Right][:8] {
			row.cells[slices.Index(m.names[spec.Right], "note")] = strings.Repeat("x", report.SmallTable/8)
		}
		o := newMatchOracle(m)
		o.choosePlan()
		if o.options.SplitSize = 0; seed%3 == 0 {
			r.Memory, o.options.Strategy = 4<<10, spec.Auto
		}
		result := r.checkMatch(o, false)
		r.same(o.sample, "complete", result.Trace.Complete, false)
		for _, side := range spec.Sides {
			r.checkMatchWay(o, must(result.Follow(t.Context(), side, int64(len(o.rows[side])-1)))(t))
		}
		if len(o.pairs) > 0 {
			row, sources := o.IntN(len(o.pairs)), [2]int{-1, -1}
			for _, record := range must(result.FollowOutput(t.Context(), int64(row)))(t) {
				sources[record.Side] = int(record.Row)
				r.checkMatchWay(o, record)
			}
			r.same(o.sample, "sources", sources, o.pairs[row])
		}
		result.Close()
		r.wantEmptyStore()
	}
}

func TestMarksAfterAMatch(t *testing.T) {
	for seed := range uint64(40) {
		r, m := newRig(t), newMatchSample(seed, 12)
		if m.tags == nil {
			m.addTags()
		}
		o := newMatchOracle(m)
		o.choosePlan()
		result := r.checkMatch(o, false)
		rows := must(result.Window(t.Context(), 0, len(o.pairs)))(t)
		for i, pair := range o.pairs {
			var lacks []engine.StepSide
			if _, isTagged := o.tags[pair[spec.Left]]; !isTagged && pair[spec.Left] >= 0 {
				lacks = append(lacks, engine.StepSide{Step: 0, Side: spec.Right})
			}
			if side := slices.Index(pair[:], -1); side >= 0 && !o.choices.How.Filters() {
				lacks = append(lacks, engine.StepSide{Step: 1, Side: spec.Side(side)})
			}
			want := engine.Row{Number: int64(i), Cells: o.cells(pair), Lacks: lacks}
			for _, versions := range result.Versions() {
				if slices.Contains(strings.Split(want.Cells[1], "; "), result.Columns[versions.Old].Name) {
					want.Changed = append(want.Changed, versions)
				}
			}
			r.same(o.sample, "a row on the screen", rows[i], want)
		}
	}
}

func TestStepsAfterAMatch(t *testing.T) {
	const sizes = "size,word\n0,small\n1,large\n"
	for seed := range uint64(40) {
		r, o := newRig(t), newMatchOracle(newMatchSample(seed, 24))
		r.checkMostPairs(o)
		choices, want := &o.choices, o.joined()
		last := want.names[len(want.names)-1]
		choices.Where = pick(o.sample, nil, []spec.Test{{Column: "note", Is: spec.NotEqual, Value: "A"}})
		want = want.where(choices.Where)
		if o.oneIn(2) {
			choices.GroupBy, choices.Totals = []string{"size", "note"}, []spec.Total{{Op: spec.Count}, {Op: spec.Distinct, Column: last}}
			want, _ = want.totalled(choices.GroupBy, choices.Totals)
		}
		choices.Sort = pick(o.sample, nil, []spec.SortKey{{Column: "note", Descending: true}})
		want = want.sorted(choices.Sort)
		o.choosePlan()
		job := o.job(r)
		if o.oneIn(2) {
			job.Then = append(job.Then, r.table("sizes", sizes))
			job.Options.Then = append(job.Options.Then, spec.Options{Nearest: spec.KeyPair{Left: "size", Right: "size"}, How: spec.SemiJoin,
				Direction: spec.After, RightWhere: []spec.Test{{Column: "word", Is: spec.Equal, Value: "small"}}, BlankKeys: []string{"null"}})
			want = want.where([]spec.Test{{Column: "size", Is: spec.Equal, Value: "0"}})
		}
		result, err := r.Run(t.Context(), job)
		if err != nil {
			t.Fatalf("%v: %v", o, err)
		}
		r.sameText(o.sample, "the result", r.export(result, spec.CSV), want.csv())
	}
}

func TestTheGuardKnowsEveryCondition(t *testing.T) {
	const rows = 1010
	left := lines("v", rows, func(int) string { return "5" })
	right := lines("same,from,to", rows, func(i int) string { return fmt.Sprint("5,", -i, ",", 5+i) })
	const repeats, overlap = `keys repeat on both sides: "5" (1,010 left × 1,010 right)`, "ranges overlap for 1,010 left rows"
	for _, c := range []struct {
		choices, cause string
		memory         int64
	}{
		{"nearest:v=same", repeats, 0}, {"contains:v=same how:full", repeats, 0},
		{"between:v=from,to", overlap, 0}, {"between:v=from,to how:full", overlap, 128 << 10},
		{"overlaps:v,v=from,to", overlap, 0}, {"overlaps:v,v=from,to", overlap, 128 << 10},
	} {
		r := newRig(t)
		r.Memory = c.memory
		r.refuses(r.chain(c.choices+" mappers:1", left, right), fault.Explosion, "1,020,100 rows, 505 times as many as left.csv and right.csv together, because "+c.cause)
		want := int64(rows)
		if c.cause == overlap && strings.Contains(c.choices, "full") {
			want += rows - 1 // The ranges that no row has taken.
		}
		if got := r.run(r.chain(c.choices+" match:last", left, right)).Report.ResultRows; got != want {
			t.Errorf("%s: the last match gives %d rows", c.choices, got)
		}
	}
}

func TestAHeldBackMatchIsWrittenInFull(t *testing.T) {
	const rows = 340
	left := lines("v", rows, func(i int) string { return fmt.Sprint(i) })
	right := lines("from,to", rows, func(i int) string { return fmt.Sprint(-i, ",") })
	want := lines("v,from,to", rows*rows, func(i int) string { return fmt.Sprint(i/rows, ",", -(i % rows), ",") })
	for plan, memory := range map[string]int64{"strategy:map": 0, "how:inner": 64 << 10} {
		r := newRig(t)
		r.Memory = memory
		var wasHeldBack atomic.Bool
		r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
			wasHeldBack.CompareAndSwap(false, argsOf[struct{ Unguarded bool }](t).Unguarded)
			return work()
		})
		result := r.run(r.chain("between:v=from,to mappers:1 "+plan, left, right))
		if got := r.export(result, spec.CSV); got != want || !wasHeldBack.Load() {
			t.Errorf("%s: got %d bytes for %d, held back: %t", plan, len(got), len(want), wasHeldBack.Load())
		}
	}
}

func TestExpectUnderACondition(t *testing.T) {
	refusals := 0
	for seed := range uint64(70) {
		r, o := newRig(t), newMatchOracle(newMatchSample(seed, 6))
		o.choices.Expect = spec.ManyToOne
		if o.choosePlan(); seed%2 == 0 {
			r.Memory, o.options.Strategy = 1<<10, spec.Auto
		}
		if o.counts(spec.Right).RepeatedKeys == 0 && !slices.ContainsFunc(o.partners, func(rights []int) bool { return len(rights) > 1 }) {
			r.checkMatch(o, false)
			continue
		}
		refusals++
		r.refuses(o.job(r), fault.Repeated, "a m:1 join expects")
	}
	if refusals < 10 || refusals > 60 {
		t.Errorf("%d joins were refused", refusals)
	}
}
