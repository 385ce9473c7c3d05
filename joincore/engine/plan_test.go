package engine_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

func TestDefaultSplitsShareOutEvenly(t *testing.T) {
	rows := strings.Repeat("1,"+strings.Repeat("x", 997)+"\n", 13_000)
	for _, c := range []struct {
		name         string
		sharedMemory bool
		options      spec.Options
		splits       int64
	}{
		{"goroutines", true, spec.Options{}, 16},
		{"Web Workers", false, spec.Options{}, 4},
		{"a shuffle", false, spec.Options{Strategy: spec.ReduceSide}, 6},
		{"a budget that allows 2.6 MB", false, spec.Options{Mappers: 2, Memory: 28_000_000}, 6},
	} {
		r := newRig(t)
		r.SharedMemory = c.sharedMemory
		size := r.run(r.job("k,text\n"+rows, "k,v\n1,a\n", c.options)).Report.Plan.SplitSize
		if want := int64(len(rows))/c.splits + 1; size != want {
			t.Errorf("%s: splits of %d bytes, want %d splits of %d", c.name, size, c.splits, want)
		}
	}
}

func TestThePlanSaysHowManyMappersRan(t *testing.T) {
	left := "k\n" + strings.Repeat("a\n", 30)
	for want, options := range map[string]spec.Options{
		"Map-side join with 1 mapper:":                                     {SplitSize: 1000},
		"Map-side join with 2 mappers:":                                    {SplitSize: 20},
		"Reduce-side join with 2 mappers and 3 reducers:":                  {SplitSize: 1000, Strategy: spec.ReduceSide},
		"Reduce-side join with 4 mappers (up to 2 at a time) and 3 reduce": {SplitSize: 20, Strategy: spec.ReduceSide},
	} {
		r := newRig(t)
		plan := r.run(r.job(left, "k\na\n", options)).Report.Plan
		if !strings.HasPrefix(plan.Sentence(), want) || plan.Mappers != 2 {
			t.Errorf("got %q with %d at once, want %q with 2", plan.Sentence(), plan.Mappers, want)
		}
	}
}

func TestEightWorkersKeepToTheBudget(t *testing.T) {
	const memory = 128 << 20
	var rows strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&rows, "%d,%s\n", i, strings.Repeat("x", 600))
	}
	left, right := "k,a\n"+rows.String(), "k,b\n"+rows.String()
	for _, c := range []struct {
		workers      int
		sharedMemory bool
		strategy     spec.Strategy
		// copies is how many tasks hold right rows at once, and splits how many the right table has.
		copies, splits int64
	}{{2, false, spec.MapSide, 2, 4}, {8, true, spec.MapSide, 1, 48}, {8, false, spec.ReduceSide, 8, 8}} {
		r := newRig(t)
		r.Workers, r.SharedMemory = c.workers, c.sharedMemory
		var maps atomic.Int64
		r.intercept(func(t *task.Task, work func() ([]byte, error)) ([]byte, error) {
			if t.Op == "map" && strings.Contains(string(t.Args), `"Blob":"input2."`) {
				maps.Add(1)
			}
			return work()
		})
		result := r.run(r.job(left, right, spec.Options{Memory: memory}))
		told := &result.Report
		if told.Plan.Mappers != c.workers || told.Plan.Strategy != c.strategy || maps.Load() != c.splits || told.Counters.HeldBytes*c.copies > memory*3/4 {
			t.Errorf("%+v: %s It cut %d splits and held %d bytes", c, told.Plan.Sentence(), maps.Load(), told.Counters.HeldBytes)
		}
		if told.Left.Matched != 20_000 {
			t.Errorf("%+v: %d rows matched", c, told.Left.Matched)
		}
	}
}
