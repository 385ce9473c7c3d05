//go:build linux

package main

import (
	_ "embed"
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/internal/similartest"
)

var (
	//go:embed fuzz.py
	rapidFuzz string
	//go:embed review.js
	pressInReview string
)

// names is two tables of companies on disk. The left is a tenth of the right, typed by hand, and a fifth of it has no partner.
type names struct {
	left, right string
	partners    []int
}

func (b *bench) writeNames(rightRows int) names {
	task := similartest.Companies(similartest.Shape{Seed: 7, Reference: rightRows, Queries: rightRows / 10, Strangers: 0.2})
	write := func(stem string, keys [][]string) string {
		rows := [][]string{{"name", stem}}
		for i, key := range keys {
			rows = append(rows, []string{key[0], strconv.Itoa(i)})
		}
		return b.writeRows(stem+strconv.Itoa(rightRows)+".csv", rows)
	}
	return names{write("typed", task.Queries), write("listed", task.Reference), task.Partners}
}

// found is the share of the true partners among some answers, of which each left row has one.
func (n names) found(answers []string) float64 {
	var right, all float64
	for i, partner := range n.partners {
		if partner != similartest.NoPartner {
			all++
		}
		if answers[i] == strconv.Itoa(partner) {
			right++
		}
	}
	return right / all
}

// bestCandidates times the command, and notes how often its best candidate is the partner.
func (b *bench) bestCandidates(n names, found *float64, peak *int64) func() time.Duration {
	return func() (took time.Duration) {
		output := filepath.Join(b.dir, "joined.csv")
		took, *peak = b.timed(output, browser.Command(), "join", n.left, n.right, "--similar", "name", "--confidence", "0", "--match", "first", "--keep", "listed", "-o", output)
		text, err := os.ReadFile(output)
		b.must(err)
		*found = n.found(strings.Split(string(text), "\n")[1:])
		return took
	}
}

func (b *bench) similar() {
	const rows, speedTarget, growthTarget = 200_000, 20, 25
	small, large := b.writeNames(rows), b.writeNames(10*rows)
	var found [2]float64
	var peak [2]int64
	times := medians(b.bestCandidates(small, &found[0], &peak[0]), b.bestCandidates(large, &found[1], &peak[1]))

	began := time.Now()
	answers, err := exec.Command(*python, "-c", rapidFuzz, small.left, small.right).Output()
	b.must(err)
	peer, peerFound := time.Since(began), small.found(strings.Fields(string(answers)))
	speed, growth := peer.Seconds()/times[0].Seconds(), times[1].Seconds()/times[0].Seconds()
	b.note("20,000 names against 200,000: the command, and RapidFuzz", "%s, %s (%.0f×, at least %d×, %s)",
		seconds(times[0]), seconds(peer), speed, speedTarget, verdict(speed >= speedTarget))
	b.note("The true partner is the best candidate: the command, and RapidFuzz", "%.3f, %.3f (%s)", found[0], peerFound, verdict(found[0] >= peerFound))
	b.note("Ten times both tables: time, peak memory, and the true partner", "%s (%.1f×, at most %d×, %s), %d MB, %.3f",
		seconds(times[1]), growth, growthTarget, verdict(growth <= growthTarget), peak[1]>>20, found[1])
	b.similarInPage(b.writeNames(5 * rows))
}

// similarInPage takes a new browser, which holds nothing over from other runs.
func (b *bench) similarInPage(n names) {
	const recipe, presses = `{"mrjoin_recipe": 4, "similar": [{"left": "name", "right": "name"}]}`, 21
	script := &browser.Script{}
	b.Cleanup(script.Close)
	defer script.Close()
	page := browser.Start(script)
	page.Patience = 5 * time.Minute
	page.Open(b.site + "#recipe=" + base64.RawURLEncoding.EncodeToString([]byte(recipe)))
	page.Load(n.left, n.right)
	var took time.Duration
	peak := page.PeakMemory(func() { took = page.Join() })
	b.note("100,000 names against a million, page: time and peak memory", "%s, %d MB", seconds(took), peak.Page>>20)

	began := time.Now()
	page.Press("Review the matches")
	page.Wait(browser.ID("review-keys"))
	opened := time.Since(began)
	page.Wait(".sought .other-cells span")
	press := func(key string) float64 {
		times := make([]float64, presses)
		for i := range times {
			times[i] = browser.Eval[float64](page, "("+pressInReview+")("+browser.Quote(key)+")")
		}
		return median(times)
	}
	b.note("Their review ("+strings.Join(strings.Fields(page.Text(browser.ID("groups"))), " ")+"): to open it, a verdict, and its undo", "%s, %.0f ms, %.0f ms", seconds(opened), press("y"), press("u"))
}
