//go:build js

package screen

import (
	"cmp"
	"slices"
	"syscall/js"

	"mrjoin/app/internal/intake"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/saving"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/spec"
)

// bar has the views, and the actions that must always be in reach.
type bar struct {
	bench  *workbench.Workbench
	intake *intake.Intake
	saving *saving.Saving
}

const sorting = "Looking at the columns of the new files…"

func (b bar) render() ui.Node {
	bench := b.bench
	hasResult := bench.HasResult() && !b.intake.IsSorting()
	tabs := ui.El("nav", "tabs", b.tab("Tables", workbench.TablesView), b.tab("Result", workbench.ResultView),
		ui.If(bench.Plan.Reviewed() != nil, func() ui.Node { return b.tab("Review", workbench.ReviewView) }),
		b.tab("How it ran", workbench.HowView), b.tab("Do this again", workbench.AgainView))
	return ui.El("div", "bar",
		tabs.Attr("aria-label", "Views"),
		ui.Say("p", "fine doing", b.status()).Attr("role", "status"),
		ui.El("div", "row actions",
			b.runButton(),
			ui.If(bench.Busy(), func() ui.Node { return ui.TestID(ui.Button("", "Cancel", bench.Cancel), "cancel") }),
			ui.If(hasResult, func() ui.Node { return ui.Button("opens", "Save as", b.saving.OpenFormats) }),
			ui.If(hasResult, b.downloadButton)),
	)
}

func (b bar) tab(label string, view workbench.View) ui.Node {
	button := ui.Button("tab", label, func() {
		b.bench.Show(view)
		js.Global().Call("scrollTo", 0, 0) // On a phone the whole page scrolls.
	})
	if b.bench.View == view {
		button.Attr("aria-current", "true")
	}
	return ui.OffIf(button, !b.bench.CanShow(view), cmp.Or(b.hindrance(), "Join first"))
}

// downloadButton says so where it saves more than the grid has.
func (b bar) downloadButton() ui.Node {
	label := "Download CSV"
	hasGrid := b.bench.View == workbench.ResultView || b.bench.View == workbench.TablesView && b.bench.IsAlone()
	if o := b.bench.Runs.Outcome; hasGrid && (o.Picked != nil || o.Grid.Sought() != "") {
		label = "Download all"
	}
	return ui.TestID(ui.Button("primary download", label, func() { b.saving.Result(spec.CSV) }).Attr("title", "The whole result, as CSV"), "download")
}

func (b bar) runButton() ui.Node {
	bench := b.bench
	class, label, why := "primary wide", "Join", b.hindrance()
	if bench.HasResult() || bench.AwaitsAnswer() {
		class = ""
	}
	switch hasSteps := !bench.Plan.Result().IsAsRead() || bench.Document().Recipe != ""; {
	case bench.Plan.HasJoin():
	case hasSteps:
		label = "Run"
	default:
		why = cmp.Or(why, "Drop a second table to join.")
	}
	button := ui.Button(class, label, func() {
		bench.Run()
		ui.FocusSoon(`[data-testid="cancel"]`)
	})
	return ui.TestID(ui.OffIf(button, why != "", why), "run")
}

// hindrance says why the job cannot be started now, or is "".
func (b bar) hindrance() string {
	bench, p := b.bench, b.bench.Plan
	isMissing := func(place *plan.Branch) bool { return !place.Table.Filled() && (place.Table != nil || place == p.Main) }
	isUnread := func(place *plan.Branch) bool { return place.Table.Filled() && place.Look.Heading == nil }
	switch {
	case b.intake.IsSorting():
		return sorting
	case bench.Runs.Run != nil:
		return kit.Doing(bench.Runs.Run)
	case slices.ContainsFunc(p.Places(), isMissing):
		return "A table is still missing."
	case bench.AwaitsAnswer():
		return "Answer the question to go on."
	case p.Ready():
		return ""
	case p.Waiting():
		return "Reading the tables…"
	case p.Fault() != nil:
		return "A step needs mending."
	case slices.ContainsFunc(p.Places(), isUnread):
		return "A table cannot be read yet."
	}
	return "Choose the columns that should match."
}

// status says what is under way, or else what a result waits for.
func (b bar) status() string {
	bench := b.bench
	switch writing := bench.Downloads.Writing; {
	case writing != nil:
		return "Writing " + lists.InWords(writing, " and ", func(w *runner.Writing) string { return w.Name }) + "…"
	case b.hindrance() != "":
		return b.hindrance()
	case bench.Runs.Outcome == nil || bench.Runs.HasRows():
		return ""
	case bench.View == workbench.ReviewView:
		return "The result follows when you open it."
	}
	return "The steps have changed since the last run."
}
