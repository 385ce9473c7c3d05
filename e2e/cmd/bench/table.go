//go:build linux

package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/chromedp"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

const smallRows, largeRows = 1000, 2_000_000

var (
	jobs  = flag.String("jobs", "", "of the table, measure only the jobs that `REGEXP` matches")
	sizes = flag.String("sizes", "small,large", "of the table, measure only these `sizes`")
	ways  = flag.String("ways", "command,page", "of the table, measure only these `ways`; the library goes with the command")
)

func isListed(list, word string) bool { return slices.Contains(strings.Split(list, ","), word) }

// table times every step, way to match and format through the page, the command and the library, each beside its fastest peer.
func (b *bench) table() {
	library := filepath.Join(b.dir, "librarytime")
	b.timed(library, "go", "build", "-C", browser.Root(), "-o", library, "./cmd/internal/librarytime")
	lines := []string{"| Job | Rows | Command | Library | Peer | Ratio | Page | Peer | Ratio |", "|---|---|---|---|---|---|---|---|---|"}
	for _, size := range strings.Split(*sizes, ",") {
		for _, e := range entries {
			if !regexp.MustCompile(*jobs).MatchString(e.name) {
				continue
			}
			rows := map[string]int{"small": smallRows, "large": cmp.Or(e.mostRows, largeRows)}[size]
			b.enter(e.data, rows)
			h := newHeat(b, e, library)
			cells := slices.Concat([]string{e.name, fmt.Sprint(rows)}, h.natively(), h.inBrowser())
			lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
			fmt.Fprintln(os.Stderr, lines[len(lines)-1])
		}
	}
	fmt.Printf("\n%s\n", strings.Join(lines, "\n"))
}

// heat is one job on the tables in the working directory.
type heat struct {
	*bench
	entry
	library string
	// tables are whole paths, and ending is that of the result's file.
	tables []string
	ending string
	// want is what the command's result holds, which all others are held to.
	want workload.Summary
}

const recipeFile = "recipe.json"

func newHeat(b *bench, e entry, library string) *heat {
	h := &heat{bench: b, entry: e, library: library, ending: cmp.Or(e.format, "csv")}
	for _, word := range e.words {
		if _, err := os.Stat(word); err == nil {
			h.tables = append(h.tables, h.whole(word))
		}
	}
	h.command("--save-recipe", recipeFile)
	h.want = h.summaryOf(h.output())
	return h
}

func (h *heat) whole(name string) string {
	path, err := filepath.Abs(name)
	h.must(err)
	return path
}

func (h *heat) output() string { return "out." + h.ending }

func (h *heat) command(more ...string) time.Duration {
	took, _ := h.timed(h.output(), browser.Command(), slices.Concat(h.words, []string{"--format", h.ending, "-o", h.output()}, more)...)
	return took
}

// summaryOf removes the file.
func (h *heat) summaryOf(result string) workload.Summary {
	if h.ending != "csv" {
		h.timed("plain.csv", browser.Command(), "prepare", result, "-o", "plain.csv")
		h.must(os.Remove(result))
		result = "plain.csv"
	}
	summary, err := workload.Summarise(result)
	h.must(err)
	h.must(os.Remove(result))
	return summary
}

// checked holds the first result of a contestant to the command's. A peer spells cells in its own way, so only its rows are counted.
func (h *heat) checked(who string, isPeer bool, run func() (time.Duration, func() string)) func() time.Duration {
	isChecked := false
	return func() time.Duration {
		took, result := run()
		if isChecked {
			return took
		}
		isChecked = true
		if got := h.summaryOf(result()); got.Rows != h.want.Rows || !isPeer && got != h.want {
			h.Fatalf("%s: %s has %+v, and the command %+v", h.name, who, got, h.want)
		}
		return took
	}
}

func (h *heat) copyQuery() string {
	options := map[string]string{"csv": "HEADER", "parquet": "FORMAT parquet", "jsonl": "FORMAT json"}[h.ending]
	return fmt.Sprintf("COPY (%s) TO '%s' (%s, USE_TMP_FILE false)", h.query, h.output(), options)
}

// natively returns the cells for the command, the library, the faster peer and its ratio to the command.
func (h *heat) natively() []string {
	if !isListed(*ways, "command") {
		return make([]string, 4)
	}
	writing := func(who string, isPeer bool, run func() time.Duration) func() time.Duration {
		return h.checked(who, isPeer, func() (time.Duration, func() string) { return run(), h.output })
	}
	turns := []func() time.Duration{
		func() time.Duration { return h.command() },
		writing("the library", false, func() time.Duration {
			return h.selfTimed(h.output(), h.library, append([]string{recipeFile, h.output()}, h.tables...)...)
		}),
	}
	var peers []string
	if h.query != "" {
		peers = append(peers, "DuckDB")
		turns = append(turns, writing("DuckDB", true, func() time.Duration { return h.inDuckDB(h.output(), h.copyQuery()) }))
	}
	if h.polars != "" {
		peers = append(peers, "Polars")
		turns = append(turns, writing("Polars", true, func() time.Duration { return h.inPolars(h.output(), h.polars) }))
	}
	times := medians(turns...)
	cells := []string{seconds(times[0]), seconds(times[1])}
	if peers == nil {
		return append(cells, "", "")
	}
	fastest := slices.Min(times[2:])
	return append(cells, peers[slices.Index(times[2:], fastest)]+" "+seconds(fastest), ratio(fastest, times[0]))
}

// inBrowser returns the cells for the page, DuckDB-Wasm and their ratio. That peer has only CSV without a network.
func (h *heat) inBrowser() []string {
	if !isListed(*ways, "page") {
		return make([]string, 3)
	}
	turns := []func() time.Duration{h.checked("the page", false, h.inPageByRecipe)}
	isCSV := func(table string) bool { return strings.Contains(filepath.Base(table), ".csv") }
	if h.query == "" || h.ending != "csv" || !isCSV(h.tables[0]) {
		return []string{seconds(medians(turns...)[0]), "", ""}
	}
	times := medians(append(turns, h.checked("DuckDB-Wasm", true, func() (time.Duration, func() string) {
		return h.inPeer(h.tables, "duckJoin("+browser.Quote(h.copyQuery())+")"), h.savePeersResult
	}))...)
	return []string{seconds(times[0]), seconds(times[1]), ratio(times[1], times[0])}
}

// inPageByRecipe includes the saving of any other format than CSV, which is made only then.
func (h *heat) inPageByRecipe() (took time.Duration, result func() string) {
	h.page.Do(chromedp.Navigate("about:blank"))
	h.page.Open(h.site)
	h.page.Choose(browser.ID("recipe-file"), append([]string{h.whole(recipeFile)}, h.tables...)...)
	h.page.Wait(browser.ID("run"))
	if len(h.tables) == 1 {
		h.page.Wait(browser.ID("download")) // One table's steps run unasked. The click does them all again.
	}
	time.Sleep(pause)
	took = h.page.Join()
	if h.ending == "csv" {
		return took, func() string { return h.page.Save("download") }
	}
	h.page.Press("Save as")
	began := time.Now()
	saved := h.page.Download(func() { h.page.Click(browser.ID("download-" + h.ending)) })
	took += time.Since(began)
	h.must(os.Rename(saved, h.output()))
	return took, h.output
}
