package stage

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
)

// renderInternals draws the pseudocode, unless the user's own is in view, and the counters as they stand at the current frame.
func (b *board) renderInternals(countersTitle string, hasOwnCode bool) ui.Node {
	frame, shuffles, hasCondition := b.frame(), b.script.Shuffles, b.script.Plan.Condition != nil
	before := b.script.Frames[max(b.player.At-1, 0)]
	counters := b.renderCounters(countersTitle, replay.Counters(frame.Counters, shuffles, hasCondition), replay.Counters(before.Counters, shuffles, hasCondition))
	if hasOwnCode {
		return ui.El("div", "internals", counters)
	}
	mapper, reducer := b.script.Code()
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

func (e *Explorer) renderDifferences() ui.Node { return Differences(e.script.Differences()) }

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
