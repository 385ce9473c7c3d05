//go:build linux

package main

import (
	"slices"
	"time"
)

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
