//go:build linux

// Command bench measures the built product beside DuckDB and Polars, and prints the tables of docs/performance.md.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

var (
	only    = flag.String("only", "", "measure only the workloads or `parts` in this list: lookup, big, hot, wide, breaks, unicode, semicolons, quoted, table, growth, similar, duplicates, command, steps, budget, search, scale, start, sample, marking, spark")
	rounds  = flag.Int("rounds", 3, "take the median of `N` rounds")
	duckCLI = flag.String("duckdb", "duckdb", "the native DuckDB `command`")
	python  = flag.String("python", "python3", "a Python `command` that has Polars, RapidFuzz, NumPy and Splink")

	sparkPrefix = flag.String("spark", "", "the conda `prefix` that has pyspark and Java")
)

var shapes = []workload.Workload{
	{Name: "hot", LeftRows: 2_000_000, RightRows: 1_000_000, Hot: true},
	{Name: "wide", LeftRows: 400_000, RightRows: 50_000, Extra: 55},
	{Name: "breaks", LeftRows: 2_000_000, RightRows: 50_000, LineBreaks: true},
	{Name: "unicode", LeftRows: 2_000_000, RightRows: 50_000, WideKeys: true},
	{Name: "semicolons", LeftRows: 2_000_000, RightRows: 50_000, Semicolons: true},
	{Name: "quoted", LeftRows: 2_000_000, RightRows: 50_000, AllQuoted: true},
}

// targets are the ratios to the peers that the two main workloads must reach. The others must only be faster.
var targets = map[string]struct{ page, shuffled, command float64 }{
	"lookup": {page: 5, shuffled: 3, command: 4},
	"big":    {page: 4, shuffled: 1, command: 3},
}

// bench is one run of the benchmark, in one browser.
type bench struct {
	*browser.Script
	page       *browser.Page
	site, peer string
	dir        string
	// versus and also are the rows of the two tables.
	versus, also []string
}

// job can write its two tables, and knows what must come of them.
type job interface {
	Write(dir string) (left, right string, err error)
	Check(result string) error
}

// files is a job on disk.
type files struct {
	name, left, right string
	check             func(result string) error
}

// tables is a workload on disk.
type tables struct {
	workload.Workload
	files
}

func wanted(part string) bool { return *only == "" || slices.Contains(strings.Split(*only, ","), part) }

func main() {
	flag.Parse()
	b := &bench{Script: &browser.Script{}}
	defer b.Close()
	b.dir = b.TempDir()
	if *only != "duplicates" {
		b.startBrowser()
	}
	for _, w := range append([]workload.Workload{workload.Lookup, workload.Big}, shapes...) {
		_, isMain := targets[w.Name]
		if !wanted(w.Name) && (!isMain || !wanted("command")) {
			continue
		}
		t := b.generate(w)
		if wanted(w.Name) {
			b.comparePage(t)
		}
		if isMain && wanted("command") {
			b.compareCommand(t)
		}
	}
	if wanted("table") {
		b.table()
	}
	if wanted("growth") {
		b.growth()
	}
	if wanted("similar") {
		b.similar()
	}
	if wanted("duplicates") {
		b.duplicates()
	}
	if wanted("steps") {
		b.stepsOnAResult(b.generate(workload.Lookup))
	}
	if wanted("budget") {
		b.sorting(b.generate(workload.Big))
		b.formulasAtScale()
	}
	if wanted("search") {
		b.search(b.generate(workload.Lookup))
	}
	if wanted("scale") {
		b.scale()
		b.scaleFormats()
	}
	if wanted("start") {
		b.firstResult()
		b.visits()
		b.oneFile()
	}
	if wanted("sample") {
		b.sample(b.generate(workload.Lookup))
		b.sample(b.generate(workload.Big))
	}
	if wanted("marking") {
		b.marking()
	}
	if wanted("spark") {
		b.spark(b.generate(workload.Lookup))
	}
	fmt.Printf("\n| Workload | mrjoin | Peer | Ratio | Target |\n|---|---|---|---|---|\n%s\n", strings.Join(b.versus, "\n"))
	fmt.Printf("\n| Also measured | Result |\n|---|---|\n%s\n", strings.Join(b.also, "\n"))
}

func (b *bench) must(err error) {
	if err != nil {
		b.Fatalf("%v", err)
	}
}

func (b *bench) write(name string, j job) files {
	left, right, err := j.Write(b.dir)
	b.must(err)
	return files{name, left, right, j.Check}
}

func (b *bench) generate(w workload.Workload) tables { return tables{w, b.write(w.Name, w)} }

func (b *bench) size(path string) int64 {
	info, err := os.Stat(path)
	b.must(err)
	return info.Size()
}

func (b *bench) describe(f files) string {
	return fmt.Sprintf("%s (%d + %d MB)", f.name, b.size(f.left)/1e6, b.size(f.right)/1e6)
}

// medians takes turns between the contestants, so that a slow spell hits them alike.
func medians(contestants ...func() time.Duration) []time.Duration {
	times := make([][]time.Duration, len(contestants))
	for range *rounds {
		for i, run := range contestants {
			times[i] = append(times[i], run())
		}
	}
	var middle []time.Duration
	for _, all := range times {
		middle = append(middle, median(all))
	}
	return middle
}

func median[V cmp.Ordered](all []V) V { return slices.Sorted(slices.Values(all))[len(all)/2] }

// agree checks mrjoin's file byte for byte, and that the others have the same rows. It removes them all.
func (b *bench) agree(f files, ours string, others ...string) {
	b.must(f.check(ours))
	want, err := workload.Summarise(ours)
	b.must(err)
	for _, other := range others {
		got, err := workload.Summarise(other)
		b.must(err)
		if got != want {
			b.Fatalf("%s: %s and %s have different rows", f.name, ours, other)
		}
		b.must(os.Remove(other))
	}
	b.must(os.Remove(ours))
}

func (b *bench) compare(label string, ours, theirs time.Duration, target float64) {
	isMet := theirs.Seconds() >= target*ours.Seconds()
	b.versus = append(b.versus, fmt.Sprintf("| %s | %s | %s | %s | %g×, %s |", label, seconds(ours), seconds(theirs), ratio(theirs, ours), target, verdict(isMet)))
	fmt.Fprintln(os.Stderr, b.versus[len(b.versus)-1])
}

func (b *bench) note(label, format string, args ...any) {
	b.also = append(b.also, "| "+label+" | "+fmt.Sprintf(format, args...)+" |")
	fmt.Fprintln(os.Stderr, b.also[len(b.also)-1])
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

func seconds(d time.Duration) string {
	if d < 100*time.Millisecond {
		return fmt.Sprint(d.Milliseconds(), " ms")
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func ratio(theirs, ours time.Duration) string {
	return fmt.Sprintf("%.1f×", theirs.Seconds()/ours.Seconds())
}

func query(dir string) string {
	path := func(name string) string { return "'" + filepath.Join(dir, name) + "'" }
	return fmt.Sprintf(`COPY (SELECT l.*, r.* EXCLUDE (key) FROM read_csv(%s, all_varchar=true) l LEFT JOIN read_csv(%s, all_varchar=true) r ON l.key = r.key)
		TO %s (HEADER, USE_TMP_FILE false)`, path("left.csv"), path("right.csv"), path("out.csv"))
}
