package engine_test

import (
	"strings"
	"testing"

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
