package stage

import (
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
)

// renderInternals draws the pseudocode and the counters as they stand at the current frame.
func (e *Explorer) renderInternals() ui.Node {
	frame, strategy := e.script.Frames[e.player.At], e.join.Plan.Strategy
	before := e.script.Frames[max(e.player.At-1, 0)]
	mapper, reducer := e.script.Code()
	return ui.El("div", "internals", e.renderCode("Mapper", mapper, frame.Line), e.renderCode("Reducer", reducer, frame.Line),
		renderCounters(replay.Counters(frame.Counters, strategy), replay.Counters(before.Counters, strategy)))
}

func (e *Explorer) renderCode(title string, lines []replay.Line, lit replay.Action) ui.Node {
	body := ui.El("pre", "", ui.Each(lines, func(_ int, line replay.Line) ui.Node {
		if lit != 0 && line.Action == lit {
			return ui.Say("mark", "", line.Text)
		}
		return ui.Say("span", "", line.Text)
	})...)
	if lines == nil && e.join.MakesResult() {
		body = ui.Say("p", "fine", "None. The job is set to zero reducers, so what the mappers write is the result.")
	} else if lines == nil {
		body = ui.Say("p", "fine", "None for the join. The joined rows go on to "+e.join.Onward()+".")
	}
	return ui.El("div", "internal", ui.Say("h3", "", title), body)
}

// renderCounters lights those that differ from before, if that is given.
func renderCounters(counters, before []replay.Counter) ui.Node {
	return ui.El("div", "internal", ui.Say("h3", "", "The join’s counters"), ui.El("dl", "counters", ui.Each(counters, func(i int, counter replay.Counter) ui.Node {
		class := ""
		if before != nil && before[i] != counter {
			class = "ticked"
		}
		return ui.El("div", class, ui.Say("dt", "", counter.Name), ui.TestID(ui.Say("dd", "", human.Number(counter.Value)), counter.Name))
	})...))
}
