package stage

import (
	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
)

// renderCharts draws what the board leaves out.
func (e *Explorer) renderCharts() ui.Node {
	if e.whole == nil && (e.byCalls || e.isDrawable()) {
		return e.renderAtScale()
	}
	return ui.If(!e.Embedded, func() ui.Node {
		drawing := func(narrow bool) picture.Picture { return chart.Sheet(narrow, chart.BeyondJoin(e.join)...) }
		return ui.TestID(ui.El("div", "charts beyond-join", Figure(drawing)), "beyond-join")
	})
}

func (e *Explorer) renderAtScale() ui.Node {
	drawing := func(narrow bool) picture.Picture {
		if e.code != nil {
			return chart.Sheet(narrow, chart.Program(e.join)...)
		}
		return chart.Sheet(narrow, chart.AtScale(e.join)...)
	}
	// A board has tools and counters of its own.
	isAlone := e.script == nil
	return ui.El("div", "stack",
		ui.El("div", "row apart at-scale-head", ui.Say("p", "fine", "This run has too many rows or splits to draw them all, so here it is in figures."),
			ui.If(isAlone, func() ui.Node { return e.renderTools(drawing, !e.Embedded) })),
		ui.TestID(ui.El("div", "charts", Figure(drawing)), "at-scale"),
		ui.If(isAlone, func() ui.Node {
			return e.renderCounters(e.countersTitle(), replay.Counters(e.join.Counters, !e.join.MapSide(), e.join.Plan.Condition != nil), nil)
		}))
}
