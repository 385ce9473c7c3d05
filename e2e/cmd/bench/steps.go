//go:build linux

package main

import (
	"os"
	"path/filepath"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

const totalsRecipe = `{"mrjoin_recipe": 2, "on": [{"left": "key", "right": "key"}],
	"group_by": ["region"], "totals": [{"op": "count"}, {"op": "sum", "column": "amount"}]}`

// totals times a join that ends in totals beside the join alone, which it must beat.
func (b *bench) totals(t tables) {
	joined, totalled := filepath.Join(b.dir, "joined.csv"), filepath.Join(b.dir, "totals.csv")
	command := func(output string, flags ...string) func() time.Duration {
		return func() time.Duration {
			took, _ := b.join(t, output, flags...)
			return took
		}
	}
	times := medians(command(totalled, "--group-by", "region", "--total", "count", "--total", "sum:amount"), command(joined))
	b.must(t.CheckTotals(totalled))
	b.note(t.Name+", command: with totals by region, and alone", "%s, %s (%s)", seconds(times[0]), seconds(times[1]), verdict(times[0] < times[1]))

	times = medians(func() time.Duration {
		took := b.withRecipe(t.files, totalsRecipe)()
		saved := b.page.Save("download")
		b.must(t.CheckTotals(saved))
		b.must(os.Remove(saved))
		return took
	}, b.inPage(t))
	b.note(t.Name+", page: with totals by region, and alone", "%s, %s (%s)", seconds(times[0]), seconds(times[1]), verdict(times[0] < times[1]))
}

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

// join runs the command on the workload, and returns its time and its peak resident bytes.
func (b *bench) join(t tables, output string, flags ...string) (time.Duration, int64) {
	return b.timed(output, browser.Command(), append([]string{"join", t.left, t.right, "--on", "key", "-o", output}, flags...)...)
}
