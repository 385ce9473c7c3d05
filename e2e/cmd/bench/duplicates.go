//go:build linux

package main

import (
	"bytes"
	_ "embed"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/internal/similartest"
)

//go:embed splink_dedupe.py
var splinkDedupe string

// tenfoldTarget is how much longer ten times the rows may take.
const tenfoldTarget = 20

func (b *bench) writeRows(name string, rows [][]string) string {
	var text bytes.Buffer
	path := filepath.Join(b.dir, name)
	b.must(csv.NewWriter(&text).WriteAll(rows))
	b.must(os.WriteFile(path, text.Bytes(), 0o644))
	return path
}

// people is a list on disk, in which a quarter of the rows repeat another with slips.
type people struct {
	similartest.List
	path string
}

func (b *bench) writePeople(count int) people {
	list := similartest.People(similartest.Shape{Seed: 8, Reference: count * 3 / 4, Queries: count / 4}).List()
	rows := [][]string{{"id", "name", "street", "town", "born"}}
	for i, cells := range list.Rows {
		rows = append(rows, append([]string{strconv.Itoa(i)}, cells...))
	}
	return people{list, b.writeRows(fmt.Sprint("people", count, ".csv"), rows)}
}

// deduplication is what came of the last run of a contestant.
type deduplication struct {
	f1   float64
	peak int64
}

// deduplicates times a command whose last argument is to be a file with a header and each row's group.
func (b *bench) deduplicates(p people, into *deduplication, command string, args ...string) func() time.Duration {
	return func() (took time.Duration) {
		output := filepath.Join(b.dir, "groups.csv")
		took, into.peak = b.timed(output, command, append(args, output)...)
		text, err := os.ReadFile(output)
		b.must(err)
		into.f1 = p.F1(strings.Fields(string(text))[1:])
		return took
	}
}

func (b *bench) duplicates() {
	const rows, speedTarget = 200_000, 2
	small, large := b.writePeople(rows/10), b.writePeople(rows)
	var ofSmall, ofLarge, ofPeer deduplication
	ours := func(p people, into *deduplication) func() time.Duration {
		return b.deduplicates(p, into, browser.Command(), "prepare", p.path,
			"--duplicates", "name,street,town,born", "--keep", "duplicate_group", "-o")
	}
	times := medians(ours(small, &ofSmall), ours(large, &ofLarge), b.deduplicates(large, &ofPeer, *python, "-c", splinkDedupe, large.path))
	b.compare("Duplicates among 200,000 people, beside Splink", times[1], times[2], speedTarget)
	b.note("Their F1 and peak memory: the command, and Splink", "%.3f, %.3f (%s); %d MB, %d MB",
		ofLarge.f1, ofPeer.f1, verdict(ofLarge.f1 >= ofPeer.f1), ofLarge.peak>>20, ofPeer.peak>>20)
	b.noteTenfold("Duplicates among 20,000 people and 200,000", times[0], times[1], ofLarge.peak)

	var peak int64
	times = medians(b.matchesNearlyIdentical(30_000, &peak), b.matchesNearlyIdentical(300_000, &peak))
	b.noteTenfold("30,000 nearly identical keys in each table and 300,000, in 32 MB", times[0], times[1], peak)
}

func (b *bench) noteTenfold(label string, small, large time.Duration, peak int64) {
	growth := large.Seconds() / small.Seconds()
	b.note(label, "%s, %s (%.1f×, at most %d×, %s), %d MB",
		seconds(small), seconds(large), growth, tenfoldTarget, verdict(growth <= tenfoldTarget), peak>>20)
}

// matchesNearlyIdentical has keys that differ only in a number, and none of them has an equal.
func (b *bench) matchesNearlyIdentical(count int, peak *int64) func() time.Duration {
	write := func(stem, pattern string) string {
		rows := [][]string{{"name"}}
		for i := range count {
			rows = append(rows, []string{fmt.Sprintf(pattern, i)})
		}
		return b.writeRows(fmt.Sprint(stem, count, ".csv"), rows)
	}
	left, right := write("misspelt", "Acme Tradng Company branch %d"), write("branches", "Acme Trading Company branch %d")
	return func() (took time.Duration) {
		output := filepath.Join(b.dir, "joined.csv")
		took, *peak = b.timed(output, browser.Command(), "join", left, right, "--similar", "name", "--memory", "32MB", "-o", output)
		return took
	}
}
