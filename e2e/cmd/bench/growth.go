//go:build linux

package main

import (
	"os"
	"path/filepath"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

// growth times the command on each job, and on ten times the rows in both tables.
func (b *bench) growth() {
	const leftRows, rightRows, target = 400_000, 50_000, 15
	jobs := func(times int) []workload.Matching {
		left, right := times*leftRows, times*rightRows
		return []workload.Matching{workload.Nearest(left, right), workload.Between(left, right), workload.Bands(left, right, false),
			workload.Bands(left, right, true), workload.Contains(left, right), workload.Compare(left * 3 / 4),
			workload.Passes(left, right), workload.Overlaps(left, right), workload.Places(left, right, false), workload.AllOverlap(left/2, right)}
	}
	for i, small := range jobs(1) {
		times := medians(b.matchingCommand(small, "small"), b.matchingCommand(jobs(10)[i], "large"))
		ratio := times[1].Seconds() / times[0].Seconds()
		b.note(small.Name+", command: a tenth of the rows, and all", "%s, %s (%.1f×, at most %d×, %s)",
			seconds(times[0]), seconds(times[1]), ratio, target, verdict(ratio <= target))
	}
}

// matchingCommand writes the tables to a folder of their own. Each run checks its result.
func (b *bench) matchingCommand(m workload.Matching, folder string) func() time.Duration {
	dir := filepath.Join(b.dir, folder)
	b.must(os.MkdirAll(dir, 0o755))
	left, right, err := m.Write(dir)
	b.must(err)
	return func() time.Duration {
		output := filepath.Join(dir, "joined.csv")
		took, _ := b.timed(output, browser.Command(), append([]string{"join", left, right, "-o", output}, m.Flags...)...)
		b.must(m.Check(output))
		b.must(os.Remove(output))
		return took
	}
}
