package kit

import (
	"cmp"
	"fmt"

	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
)

var phaseNames = map[report.Phase]string{report.Prepare: "Prepare", report.Broadcast: "Broadcast", report.Map: "Map",
	report.Reduce: "Shuffle and reduce", report.Merge: "Restore order", report.Check: "Count and check",
	report.Total: "Add up totals", report.Sort: "Sort", report.Export: "Pick the columns"}

// Doing says in a word what a run does.
func Doing(run *runner.Run) string {
	if run.Job.HasJoin() {
		return "Joining…"
	}
	return "Working…"
}

// Progress shows a run's phases and workers. It draws nothing for nil.
func Progress(run *runner.Run) ui.Node {
	if run == nil {
		return ui.Text("")
	}
	p := run.Progress
	return ui.TestID(ui.El("section", "card stack progress",
		ui.Say("h2", "", Doing(run)),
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
