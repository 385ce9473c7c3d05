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
