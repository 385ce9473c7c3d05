//go:build js

package joinscreen

import (
	"cmp"
	"fmt"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

var phaseNames = map[report.Phase]string{report.Prepare: "Prepare", report.Broadcast: "Broadcast", report.Map: "Map",
	report.Reduce: "Shuffle and reduce", report.Merge: "Restore order", report.Check: "Count and check",
	report.Total: "Add up totals", report.Sort: "Sort", report.Export: "Export"}

func (s *Screen) runBar() ui.Node {
	hint := ""
	switch {
	case s.Activity != nil:
	case !s.BothRead():
		hint = "Add two tables to begin."
	case !s.Ready() && !s.Suggesting():
		hint = "Choose the columns that should match."
	case s.Outcome != nil && s.Outdated():
		hint = "The choices have changed since the result below."
	}
	run := func() {
		s.Run()
		s.reveal = `[data-testid="cancel"]`
	}
	return ui.El("div", "stack",
		ui.El("div", "row run-bar", ui.TestID(ui.Disabled(ui.Button("primary large", "Join", run), !s.Ready()), "run"), ui.Say("p", "fine", hint)),
		ui.If(s.Activity != nil && s.Outcome == nil, s.progress))
}

func (s *Screen) progress() ui.Node {
	p := s.Activity.Progress
	return ui.TestID(ui.El("section", "card stack",
		ui.El("div", "row apart",
			ui.Say("h2", "", s.Activity.Label+"…").Attr("aria-live", "polite"),
			ui.TestID(ui.Button("", "Cancel", s.Cancel), "cancel")),
		ui.El("div", "stack tight", ui.Each(p.Phases, func(_ int, phase report.PhaseProgress) ui.Node {
			return ui.El("label", "phase", ui.Say("span", "", phaseNames[phase.Phase]),
				ui.El("progress", "").Attr("max", phase.Total).Attr("value", phase.Done),
				ui.Say("span", "fine", fmt.Sprintf("%d of %d", phase.Done, phase.Total)))
		})...),
		ui.El("ul", "workers", ui.Each(p.Running, func(i int, span report.Span) ui.Node {
			class, doing := "", cmp.Or(span.Task, "waiting")
			if span.Task != "" {
				class = "working"
			}
			if span.Attempt > 1 {
				doing += fmt.Sprintf(", attempt %d", span.Attempt)
			}
			return ui.TestID(ui.El("li", class, ui.Say("strong", "", fmt.Sprintf("Worker %d", i+1)), ui.Say("span", "", doing),
				ui.Say("span", "fine", human.Count(p.Finished[i], "task")+" done")), "worker").Attr("data-finished", p.Finished[i])
		})...),
	), "progress")
}

// exporting floats, so that the result does not jump while a file is written.
func (s *Screen) exporting() ui.Node {
	return ui.El("div", "card row toast", ui.Say("span", "", s.Activity.Label+"…"), ui.TestID(ui.Button("small", "Cancel", s.Cancel), "cancel")).Attr("role", "status")
}
