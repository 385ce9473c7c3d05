//go:build linux

package main

import (
	_ "embed"
	"fmt"
	"strconv"
	"time"

	"mrjoin/e2e/internal/browser"
)

//go:embed search.js
var typeSearch string

// The most that a search may take, as shares of the join's time.
const firstHitsTarget, countTarget = 0.1, 1

// searched is what search.js measures, in milliseconds.
type searched struct {
	FirstHits, Counted, Stall float64
	Count                     int
}

// search times the grid's search for a text in many rows, and for the last row's order number.
func (b *bench) search(t tables) {
	const common = "juniper"
	late := strconv.Itoa(t.LeftRows - 1)
	if n := t.RowsHolding(late); n != 1 {
		b.Fatalf("%s: %d rows hold %q, want only the last", t.Name, n, late)
	}
	b.searchFor(t, "a common text", common, t.RowsHolding(common))
	b.searchFor(t, "a text in the last row", late, 1)
}

// searchFor sets each search against the join just before it. The stall is the longest of all rounds.
func (b *bench) searchFor(t tables, kind, text string, want int) {
	var firstHits, counted shares
	var stall float64
	for range *rounds {
		join := b.inPage(t)()
		time.Sleep(pause)
		got := browser.Eval[searched](b.page, "("+typeSearch+")("+browser.Quote(text)+")")
		if got.Count != want {
			b.Fatalf("%s: the search for %q counts %d rows, want %d", t.Name, text, got.Count, want)
		}
		firstHits.add(got.FirstHits, join)
		counted.add(got.Counted, join)
		stall = max(stall, got.Stall)
	}
	label := fmt.Sprintf("%s, page, search for %s: ", t.Name, kind)
	b.note(label+"first hits", "%s", firstHits.against(firstHitsTarget))
	b.note(label+"count", "%s", counted.against(countTarget))
	b.note(label+"longest stall of the page", "%.0f ms", stall)
}

// shares has each round's time, in milliseconds and as a share of that round's join.
type shares struct{ times, ofJoin []float64 }

func (s *shares) add(milliseconds float64, join time.Duration) {
	s.times, s.ofJoin = append(s.times, milliseconds), append(s.ofJoin, milliseconds/1000/join.Seconds())
}

func (s *shares) against(target float64) string {
	share := median(s.ofJoin)
	return fmt.Sprintf("%.0f ms, %.1f%% of the join's time (under %.0f%%, %s)", median(s.times), 100*share, 100*target, verdict(share < target))
}
