package stage

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
)

// toldUpTo is the last frame that the words below a board may tell of. A lesson may be asking about the next.
func (e *Explorer) toldUpTo(b *board) int {
	if e.Embedded {
		return b.player.At
	}
	return b.player.Last
}

// renderInternals draws a board's pseudocode, unless the user's own is in view, and its counters as they stand at the current frame.
func (e *Explorer) renderInternals(b *board) ui.Node {
	frame, shuffles, hasCondition := b.frame(), b.script.Shuffles, b.script.Plan.Condition != nil
	before := b.script.Frames[max(b.player.At-1, 0)]
	counters := b.renderCounters(e.countersTitle(), replay.Counters(frame.Counters, shuffles, hasCondition), replay.Counters(before.Counters, shuffles, hasCondition))
	if e.code != nil {
		return ui.El("div", "internals", counters)
	}
	mapper, reducer := b.script.Code(e.toldUpTo(b))
	return ui.El("div", "internals", b.renderCode("Mapper", mapper, frame.Line), b.renderCode("Reducer", reducer, frame.Line), counters)
}

// renderOwnLine shows the user's line beside the picture, as the editor may be out of sight.
func (e *Explorer) renderOwnLine() ui.Node {
	line := e.CodeLine()
	if line < 1 || line > len(e.code) {
		return ui.El("p", "stage-line", ui.Say("span", "fine", "The engine does this part, not your code."))
	}
	return ui.TestID(ui.El("p", "stage-line", ui.Say("span", "fine", fmt.Sprint("Line ", line, " ")), ui.Say("mark", "", strings.TrimSpace(e.code[line-1]))), "stage-line")
}

func (e *Explorer) renderDifferences() ui.Node {
	return Differences(e.script.Differences(e.toldUpTo(&e.board)))
}

// Differences lists where Hadoop does something else than what is shown.
func Differences(sentences []string) ui.Node {
	return ui.TestID(ui.El("div", "internal differences", ui.Say("h3", "", "Where Hadoop differs"),
		ui.El("ul", "", ui.Each(sentences, func(_ int, sentence string) ui.Node { return ui.Say("li", "", sentence) })...)), "differences")
}

func (b *board) renderCode(title string, lines []replay.Line, lit replay.Action) ui.Node {
	body := ui.El("pre", "", ui.Each(lines, func(_ int, line replay.Line) ui.Node {
		if lit != 0 && line.Action == lit {
			return ui.Say("mark", "", line.Text)
		}
		return ui.Say("span", "", line.Text)
	})...)
	if lines == nil && b.script.MakesResult() {
		body = ui.Say("p", "fine", "None. The job is set to zero reducers, so what the mappers write is the result.")
	} else if lines == nil {
		body = ui.Say("p", "fine", "None for the join. The joined rows go on to "+b.script.Onward()+".")
	}
	return ui.El("div", "internal", ui.Say("h3", "", title), body)
}

func (e *Explorer) countersTitle() string {
	switch {
	case e.byCalls:
		return "Counters"
	case e.script != nil && e.script.IsSample:
		return "The whole join’s counters, at its end"
	}
	return "The join’s counters"
}

// renderCounters lights those that differ from before, if that is given.
func (b *board) renderCounters(title string, counters, before []replay.Counter) ui.Node {
	return ui.El("div", "internal", ui.Say("h3", "", title), ui.El("dl", "counters", ui.Each(counters, func(i int, counter replay.Counter) ui.Node {
		class := ""
		if before != nil && before[i] != counter {
			class = "ticked"
		}
		return ui.El("div", class, ui.Say("dt", "", counter.Name), b.named(ui.Say("dd", "", human.Number(counter.Value)), counter.Name))
	})...))
}
