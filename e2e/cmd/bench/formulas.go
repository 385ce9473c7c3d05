//go:build linux

package main

import (
	"os"
	"path/filepath"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

const (
	product       = "ROUND(amount * account, 2)"
	productRecipe = `{"mrjoin_recipe": 9, "steps": [{"do": "join", "with": {}, "on": [{"left": "key", "right": "key"}]},
		{"do": "add", "add": [{"name": "product", "formula": "` + product + `"}]}]}`
	productQuery = `COPY (SELECT l.*, r.* EXCLUDE (key), round(l.amount::DECIMAL(8, 2) * r.account::INTEGER::DECIMAL(10, 0), 2) AS product
		FROM read_csv('left.csv', all_varchar=true) l LEFT JOIN read_csv('right.csv', all_varchar=true) r ON l.key = r.key) TO 'out.csv' (HEADER, USE_TMP_FILE false)`
	unpivotQuery = `COPY (UNPIVOT read_csv('left.csv', all_varchar=true) ON COLUMNS(* EXCLUDE (key)) INTO NAME name VALUE value)
		TO 'out.csv' (HEADER, USE_TMP_FILE false)`
)

// againstThePeer is for a job whose rows only DuckDB's can vouch for.
func againstThePeer(f files) files {
	f.check = func(string) error { return nil }
	return f
}

// formulas times a join with a formula beside the join alone, and both new steps against DuckDB-Wasm.
func (b *bench) formulas(t tables) {
	const mostShare = 1.3
	output := filepath.Join(b.dir, "joined.csv")
	command := func(flags ...string) func() time.Duration {
		return func() time.Duration {
			took, _ := b.join(t, output, flags...)
			return took
		}
	}
	times := medians(command("--add", "product="+product), command(), b.withRecipe(t.files, productRecipe), b.inPage(t))
	for i, way := range []string{"command", "page"} {
		with, alone := times[2*i], times[2*i+1]
		share := with.Seconds() / alone.Seconds()
		b.note(t.Name+", "+way+": with a formula, and alone", "%s, %s (%.2f×, %s)", seconds(with), seconds(alone), share, verdict(share <= mostShare))
	}
	b.race(againstThePeer(t.files), productQuery, entrant{"page, with a formula", 2, b.withRecipe(t.files, productRecipe)})
	b.race(againstThePeer(t.files), unpivotQuery, entrant{"page, unpivoting the left table", 2, func() time.Duration {
		defer time.Sleep(1200 * time.Millisecond)
		b.page.Open(b.site)
		b.page.Choose(browser.ID("left-file"), t.left)
		b.page.Wait(browser.ID("download"))
		b.page.Press("Columns into rows")
		time.Sleep(pause)
		return b.page.TimeToDownload("dialog [type=submit]")
	}})
}

// formulasAtScale wants both steps to keep to a budget that is far below their rows.
func (b *bench) formulasAtScale() {
	const peakTarget = 128 << 20
	t, output := b.generate(workload.Lookup.Scaled(10)), filepath.Join(b.dir, "joined.csv")
	took, peak := b.join(t, output, "--add", "product="+product, "--memory", "64MB")
	b.note("10× lookup, command with a formula and `--memory 64MB`", "%s, %d MB (%s)", seconds(took), peak>>20, verdict(peak < peakTarget))
	took, peak = b.timed(output, browser.Command(), "prepare", t.left, "--unpivot-except", "key", "--memory", "64MB", "-o", output)
	b.note("10× lookup, command unpivoting with `--memory 64MB`", "%s, %d MB (%s)", seconds(took), peak>>20, verdict(peak < peakTarget))
	b.must(os.Remove(output))
}
