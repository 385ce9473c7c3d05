//go:build linux

package main

import (
	"os"
	"path/filepath"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

// sorting sorts a result that is several times the budget. The peak is the highest of all rounds.
func (b *bench) sorting(t tables) {
	const peakTarget = 128 << 20
	joined, sorted := filepath.Join(b.dir, "joined.csv"), filepath.Join(b.dir, "sorted.csv")
	var highest int64
	times := medians(func() time.Duration {
		took, peak := b.join(t, sorted, "--sort", "amount", "--memory", "64MB")
		highest = max(highest, peak)
		return took
	})
	b.join(t, joined)
	b.must(workload.CheckSorted(sorted))
	b.agree(t.files, joined, sorted)
	b.note(t.Name+", command with `--sort amount --memory 64MB`: time and peak memory", "%s, %d MB (%s)", seconds(times[0]), highest>>20, verdict(highest < peakTarget))
}

// formulasAtScale wants both steps to keep to a budget that is far below their rows.
func (b *bench) formulasAtScale() {
	const peakTarget = 128 << 20
	t, output := b.generate(workload.Lookup.Scaled(10)), filepath.Join(b.dir, "joined.csv")
	took, peak := b.join(t, output, "--add", "product=ROUND(amount * account, 2)", "--memory", "64MB")
	b.note("10× lookup, command with a formula and `--memory 64MB`", "%s, %d MB (%s)", seconds(took), peak>>20, verdict(peak < peakTarget))
	took, peak = b.timed(output, browser.Command(), "prepare", t.left, "--unpivot-except", "key", "--memory", "64MB", "-o", output)
	b.note("10× lookup, command unpivoting with `--memory 64MB`", "%s, %d MB (%s)", seconds(took), peak>>20, verdict(peak < peakTarget))
	b.must(os.Remove(output))
}
