package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"mrjoin/joincore/report"
)

// progressBar redraws one line of a terminal. Elsewhere it is silent.
type progressBar struct {
	w     io.Writer
	drawn time.Time
	width int
}

func newProgressBar(w io.Writer, quiet bool) *progressBar {
	if quiet || !isTerminal(w) {
		w = io.Discard
	}
	return &progressBar{w: w}
}

func (b *progressBar) show(progress report.Progress) {
	if len(progress.Phases) == 0 || time.Since(b.drawn) < 100*time.Millisecond {
		return
	}
	const cells = 30
	now := progress.Phases[len(progress.Phases)-1]
	filled := cells * now.Done / now.Total
	step := ""
	if now.Step > 0 {
		step = fmt.Sprintf("step %d: ", now.Step+1)
	}
	b.draw(step + fmt.Sprintf("%-9s [%s%s] %d of %d tasks", now.Phase, strings.Repeat("#", filled), strings.Repeat(".", cells-filled), now.Done, now.Total))
	b.drawn = time.Now()
}

func (b *progressBar) clear() { b.draw("") }

// draw pads with spaces, which any terminal understands.
func (b *progressBar) draw(line string) {
	_, _ = fmt.Fprintf(b.w, "\r%-*s\r", b.width, line)
	b.width = len(line)
}
