package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// lookup is like the workload of that name in package e2e.
func (r *rig) lookup(options spec.Options) engine.Job {
	var left, right strings.Builder
	for i := range 4_000_000 {
		note := [8]string{`"amber, birch"`, "北京", "cedar delta", "kelp", "grove ember", "lagoon", "fjord island", "harbor"}[i*i/7%8]
		fmt.Fprintf(&left, "K%08d,%d,%s,%d.50,2025\n", uint32(i)*2654435761%55_555, i, note, i%100_000)
	}
	for i := range 50_000 {
		fmt.Fprintf(&right, "K%08d,juniper lagoon,%08d,cedar\n", i, i*977)
	}
	return r.job(left.String(), right.String(), options)
}

// BenchmarkTracing runs the lookup workload in memory with and without traced
// rows, in turns, and reports the medians.
func BenchmarkTracing(b *testing.B) {
	r := newRig(b)
	job := r.lookup(spec.Options{})
	times := map[bool][]time.Duration{}
	for round := 0; b.Loop(); round++ {
		for _, job.Untraced = range []bool{round%2 == 0, round%2 != 0} {
			began := time.Now()
			r.run(job).Close()
			times[job.Untraced] = append(times[job.Untraced], time.Since(began))
		}
	}
	median := func(all []time.Duration) float64 { return slices.Sorted(slices.Values(all))[len(all)/2].Seconds() }
	b.ReportMetric(median(times[false]), "s/traced")
	b.ReportMetric(median(times[true]), "s/untraced")
	b.ReportMetric(100*(median(times[false])/median(times[true])-1), "%-cost")
}

// BenchmarkSearch searches the lookup workload's result, and reports the time to the first hits and that of the join.
func BenchmarkSearch(b *testing.B) {
	r := newRig(b)
	result := r.run(r.lookup(spec.Options{How: spec.LeftJoin}))
	for _, text := range []string{"none", "K00012345", "Fjord", "e", "北京"} {
		b.Run(text, func(b *testing.B) {
			var untilFirst time.Duration
			for b.Loop() {
				began := time.Now()
				note := sync.OnceFunc(func() { untilFirst += time.Since(began) })
				must(result.Search(b.Context(), text, nil, func([]engine.Row) { note() }))(b).Close()
			}
			b.ReportMetric(untilFirst.Seconds()/float64(b.N), "s/first")
			b.ReportMetric(result.Report.Seconds, "s/join")
		})
	}
}
