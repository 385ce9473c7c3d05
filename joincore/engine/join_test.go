package engine_test

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// check joins a sample, and compares the bytes and the counts with the oracle's.
func (r *rig) check(s *sample, streamed bool) (*engine.Result, *oracle) {
	r.t.Helper()
	job := s.job(r)
	var stream bytes.Buffer
	if streamed {
		job.Stream = &stream
	}
	result, err := r.Run(r.t.Context(), job)
	if err != nil {
		r.t.Fatalf("%v: %v", s, err)
	}
	text, got := stream.String(), result.Report
	if !streamed {
		text = r.export(result, spec.CSV)
	}
	o := newOracle(s, got.Plan.Reducers)
	if want := o.csv(); text != want {
		r.t.Fatalf("%v:\n got %.600q\nwant %.600q", s, text, want)
	}
	c := &got.Counters
	c.ReduceShuffleBytes, c.SpilledRecords, c.BroadcastBytes, c.HeldBytes, c.LostAttempts = 0, 0, 0, 0, 0
	// By chance, random cells may look like units, or like labels of blocks, and two small files may be equal. Keys have any names.
	warnings := slices.DeleteFunc(slices.Clone(got.Warnings), func(warning string) bool {
		return strings.HasSuffix(warning, " header rows.") || strings.Contains(warning, "files with the same rows") ||
			strings.HasSuffix(warning, "fill it down.") || strings.HasSuffix(warning, "keep the right key columns.")
	})
	r.same(s, "counts", []any{got.Left, got.Right, got.ResultRows, *c, len(warnings)},
		[]any{o.counts(spec.Left), o.counts(spec.Right), int64(len(o.pairs)), o.counters(got.Plan), o.warnings()})
	return result, o
}

func (r *rig) same(s *sample, what string, got, want any) {
	r.t.Helper()
	if !reflect.DeepEqual(got, want) {
		r.t.Fatalf("%v: %s:\n got %+v\nwant %+v", s, what, got, want)
	}
}

func TestJoinAgreesWithNestedLoops(t *testing.T) {
	spread := 0
	for seed := range uint64(700) {
		r, s := newRig(t), newSample(seed, 40)
		if seed%6 == 0 {
			s = newSample(seed, 6)
			s.options.SplitSize = 1 + int64(seed/6%4)
		}
		if seed%3 == 1 {
			r.isolate(1 << s.IntN(13))
		}
		result, _ := r.check(s, seed%5 == 0)
		spread += len(result.Report.Plan.HotKeys)
		result.Close()
		r.wantEmptyStore()
	}
	if spread == 0 {
		t.Error("no hot key was ever spread")
	}
}

func TestWorkersCarryNothingFromJobToJob(t *testing.T) {
	for _, isolated := range []bool{false, true} {
		r := newRig(t)
		if isolated {
			r.isolate(512)
		}
		for seed := range uint64(80) {
			r.Engine = &engine.Engine{Executor: r.Executor, Store: r.Store, Workers: 2}
			result, _ := r.check(newSample(seed, 20), false)
			result.Close()
		}
	}
}

// watchedStore shows each new blob to a test, which may replace its writer.
type watchedStore struct {
	storage.Store
	watch func(name string, w io.WriteCloser) io.WriteCloser
}

func (s watchedStore) Create(name string) (io.WriteCloser, error) {
	w, err := s.Store.Create(name)
	return s.watch(name, w), err
}

func TestJoinInTinyMemory(t *testing.T) {
	var spills sync.Map
	counted := false
	for seed := range uint64(90) {
		r, s := newRig(t), newSample(seed, 200)
		r.Memory = 2 << 10 << s.IntN(4)
		if s.options.Strategy == spec.MapSide {
			s.options.Strategy, s.options.Reducers = spec.Auto, 0
		}
		var ops sync.Map
		r.Store = watchedStore{r.store, func(name string, w io.WriteCloser) io.WriteCloser {
			dot := strings.LastIndex(name, ".") + 1
			op, _ := ops.Load(name[:dot])
			spills.Store(fmt.Sprint(op, " ", name[dot:]), true)
			return w
		}}
		r.isolate(1 << 12)
		r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
			ops.Store(t.Scratch, t.Op)
			return work()
		})
		result, _ := r.check(s, false)
		counted = counted || result.Report.Counters.SpilledRecords > 0
		result.Close()
		r.wantEmptyStore()
	}
	for _, spill := range []string{"reduce sort0", "reduce sort1", "reduce unsort0", "reduce group", "count-misses sort0"} {
		if _, ran := spills.Load(spill); !ran || !counted {
			t.Errorf("no job needed the %s on storage, or none counted it", spill)
		}
	}
}

func TestBroadcastThatTurnsOutTooLarge(t *testing.T) {
	// Long first rows make the sample promise few rows.
	right := lines("k,v", 20_000, func(i int) string { return fmt.Sprint(i, ",", strings.Repeat("x", 200*max(min(400-i, 1), 0))) })
	r := newRig(t)
	result := r.run(r.job("k\n19999\n", right, spec.Options{Memory: 1 << 20, Mappers: 1}))
	if got, why := r.export(result, spec.CSV), result.Report.Plan.Why; got != "k,v\n19999,\n" || !strings.Contains(why, "turned out too large") {
		t.Errorf("got %q, because %s", got, why)
	}
	result.Close()
	r.refuses(r.job("k\n1\n", right, spec.Options{Memory: 1 << 20, Strategy: spec.MapSide}), fault.Limit, "--strategy reduce")
}

// crossing has one key on so many rows of each side, between others.
func crossing(rows int) (left, right, joined string) {
	side := func(name string) string {
		return lines("k,"+name, rows, func(i int) string { return fmt.Sprint("x,", i) }) + "y,end\n"
	}
	return side("l"), side("r"), lines("k,l,r", rows*rows, func(i int) string { return fmt.Sprint("x,", i/rows, ",", i%rows) }) + "y,end,end\n"
}

func TestHeldBackTasksRunAgain(t *testing.T) {
	left, right, want := crossing(500)
	for _, options := range []spec.Options{
		{Strategy: spec.MapSide, SplitSize: 2000}, {Reducers: 3}, {Order: spec.KeyOrder}, {Reducers: 2, Skew: spec.SkewSpread, How: spec.FullJoin},
	} {
		for _, streamed := range []bool{false, true} {
			r := newRig(t)
			var reruns atomic.Int64
			r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
				if argsOf[struct{ Unguarded bool }](t).Unguarded {
					reruns.Add(1)
				}
				return work()
			})
			job := r.job(left, right, options)
			var stream bytes.Buffer
			if streamed {
				job.Stream = &stream
			}
			result := r.run(job)
			got := stream.String()
			if !streamed {
				got = r.export(result, spec.CSV)
				for _, first := range []int64{0, 123_456, 249_998} {
					rows := must(result.Rows(t.Context(), first, 2))(t)
					if fmt.Sprint(rows) != fmt.Sprint([][]any{{"x", first / 500, first % 500}, {"x", first / 500, first%500 + 1}}) {
						t.Errorf("%v: the page from %d is %v", options.Args(), first, rows)
					}
				}
			}
			if got != want || reruns.Load() == 0 || result.Report.ResultRows != 250_001 || result.Trace.Records[499].Wrote != 500 {
				t.Errorf("%v, streamed %v: %d bytes for %d, %d rows, %d reruns", options.Args(), streamed, len(got), len(want), result.Report.ResultRows, reruns.Load())
			}
		}
	}
}

func TestExplosionIsRefusedUnlessAllowed(t *testing.T) {
	table := "k\n" + strings.Repeat("x\n", 1100)
	for _, strategy := range []spec.Strategy{spec.MapSide, spec.ReduceSide} {
		r := newRig(t)
		r.refuses(r.job(table, table, spec.Options{Strategy: strategy}), fault.Explosion, `1,210,000 rows, 550 times as many as left.csv and right.csv together, because keys repeat on both sides: "x" (1,100 left × 1,100 right)`)
		job := r.job(table, table, spec.Options{Strategy: strategy, AllowLarge: true})
		job.Untraced = true
		if got := r.export(r.run(job), spec.CSV); got != "k\n"+strings.Repeat("x\n", 1_210_000) {
			t.Errorf("%s: got %d bytes", strategy, len(got))
		}
	}
}

func TestExpect(t *testing.T) {
	r := newRig(t)
	r.refuses(r.job("k\na\nz\nz\n", "k\na\n", spec.Options{Expect: spec.OneToMany}), fault.Repeated, `left.csv: the key "z" is on 2 rows`)
	r.refuses(r.job("k\na\n", "k\nz\nz\n", spec.Options{Expect: spec.ManyToOne, Reducers: 2}), fault.Repeated, `right.csv: the key "z"`)
}

func TestPagesUnmatchedRowsAndExports(t *testing.T) {
	for seed := range uint64(200) {
		r, s := newRig(t), newSample(seed, 25)
		result, o := r.check(s, false)
		rows := o.rows()
		first, count := s.IntN(len(rows)+2), s.IntN(30)
		r.same(s, "page", must(result.Rows(t.Context(), int64(first), count))(t),
			append([][]string(nil), rows[min(first, len(rows)):min(first+count, len(rows))]...))

		for _, side := range spec.Sides {
			var want [][]string
			if !s.options.Reading(side).NoHeader {
				want = append(want, s.tables[side].names)
			}
			for i, row := range s.tables[side].rows {
				if o.partners(side, i) == nil {
					want = append(want, row)
				}
			}
			unmatched := must(result.Unmatched(t.Context(), side))(t)
			r.same(s, "unmatched", r.export(unmatched, spec.CSV), delimited(want, ","))
			unmatched.Close()
		}

		all := append(o.header(), rows...)
		r.same(s, "tsv", r.export(result, spec.TSV), delimited(all, "\t"))
		last := len(result.Columns) - 1
		var kept [][]string
		for _, row := range rows {
			kept = append(kept, []string{row[last], row[0]})
		}
		if result.HasHeader {
			kept = slices.Insert(kept, 0, engine.Names(result.Kept([]int{last, 0})))
		}
		r.same(s, "two columns", r.export(result, spec.CSV, last, 0), delimited(kept, ","))
		result.Close()
		r.wantEmptyStore()
	}
}

func TestAutoSaysWhatItPicked(t *testing.T) {
	for why, c := range map[string]struct {
		options spec.Options
		want    spec.Strategy
	}{
		"is small":  {spec.Options{}, spec.MapSide},
		"full join": {spec.Options{How: spec.FullJoin}, spec.ReduceSide},
		"key order": {spec.Options{Order: spec.KeyOrder}, spec.ReduceSide},
	} {
		r := newRig(t)
		var last report.Progress
		job := r.job("k\na\n", "k\na\n", c.options)
		job.Observe = func(p report.Progress) { last = p }
		if plan := r.run(job).Report.Plan; plan.Strategy != c.want || !strings.Contains(plan.Why, why) {
			t.Errorf("got %s, want %s with %q", plan.Sentence(), c.want, why)
		}
		if last.Phases == nil || slices.ContainsFunc(last.Phases, func(p report.PhaseProgress) bool { return p.Done != p.Total }) {
			t.Errorf("progress ended at %+v", last.Phases)
		}
	}
}

func TestMapProgressCountsBothTablesFromTheStart(t *testing.T) {
	r := newRig(t)
	job := r.job("k\na\n", "k\na\n", spec.Options{Strategy: spec.ReduceSide})
	var totals []int
	job.Observe = func(p report.Progress) {
		for _, phase := range p.Phases {
			if phase.Phase == report.Map {
				totals = append(totals, phase.Total)
			}
		}
	}
	if r.run(job); !slices.Equal(slices.Compact(totals), []int{2}) {
		t.Errorf("the map phase's total went through %v, want 2 throughout", totals)
	}
}

func TestWarmingLeavesNothing(t *testing.T) {
	r := newRig(t)
	var ran sync.Map
	r.intercept(func(sent *task.Task, work func() ([]byte, error)) ([]byte, error) {
		ran.Store(sent.Op, true)
		return work()
	})
	if err := r.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, op := range []string{"probe", "map", "reduce", "weave", "total"} {
		if _, ok := ran.Load(op); !ok {
			t.Errorf("no %s task was warmed", op)
		}
	}
	r.wantEmptyStore()

	r.run(r.job("k\na\n", "k\na\n", spec.Options{})).Close()
	ran.Clear()
	if err := r.Warm(t.Context()); err != nil {
		t.Fatal(err)
	}
	for op := range ran.Range {
		t.Errorf("warming ran a %s task after a real job had come", op)
	}
	r.wantEmptyStore()
}
