//go:build linux

package main

import (
	"os"
	"path/filepath"
	"slices"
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

// stepsOnAResult times a change to a result that is on the screen, from Apply to the offer of the download, beside its join.
func (b *bench) stepsOnAResult(t tables) {
	change := func(column, item string, fields ...string) func() time.Duration {
		return func() time.Duration {
			b.inPage(t)()
			b.page.Exec(`document.querySelector(".grid").scrollLeft = 0`)
			b.page.Click(`.grid thead [title="` + column + `"][aria-haspopup]`)
			b.page.Press(item)
			for field := range slices.Chunk(fields, 2) {
				b.page.Set("dialog", field[0], field[1])
			}
			time.Sleep(pause)
			return b.page.TimeToDownload("dialog [type=submit]")
		}
	}
	times := medians(b.inPage(t), change("year", "Filter…", "Value", "2013"), change("note", "Rename…", "New name", "remark"))
	for i, label := range []string{"a filter that keeps half of the result", "a new name for one of its columns"} {
		b.note(t.Name+", page: "+label+", and the join", "%s, %s (under half: %s)", seconds(times[i+1]), seconds(times[0]), verdict(2*times[i+1] < times[0]))
	}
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
