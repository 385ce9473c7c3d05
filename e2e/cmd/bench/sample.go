//go:build linux

package main

import (
	"time"

	"mrjoin/e2e/internal/browser"
)

// sample times what How it ran works out on demand, beside the join itself.
func (b *bench) sample(t tables) {
	untilShown := func(button, shown string) func() time.Duration {
		return func() time.Duration {
			b.page.Show(browser.HowItRan)
			began := time.Now()
			b.page.Click(browser.ID(button))
			b.page.Wait(browser.ID(shown))
			return time.Since(began)
		}
	}
	times := medians(b.inPage(t), untilShown("watch-sample", "sample-keys"), untilShown("other-strategy", "other-strategy-moved"))
	b.note("Page, "+t.name+": the join, a sample of it, and the other strategy", "%s, %s, %s", seconds(times[0]), seconds(times[1]), seconds(times[2]))
}
