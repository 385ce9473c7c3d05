// Package result draws the rows at a point of the job, with the hints and the tools that go with them.
package result

import (
	"strconv"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/forms"
	"mrjoin/app/internal/view/how"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/view/saving"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/human"
)

// View draws the workbench's outcome.
type View struct {
	bench  *workbench.Workbench
	panel  *panel.Panel
	forms  *forms.Forms
	saving *saving.Saving
	how    *how.View
	rows   grid.View
	// drawn is the outcome that was last followed.
	drawn *runner.Outcome
}

// New returns the view.
func New(bench *workbench.Workbench, dialog *panel.Panel, stepForms *forms.Forms, saver *saving.Saving, run *how.View) *View {
	return &View{bench: bench, panel: dialog, forms: stepForms, saving: saver, how: run}
}

func (v *View) outcome() *runner.Outcome { return v.bench.Runs.Outcome }

// Follow brings the keyboard to a first result. One that follows an edit leaves it where it is.
func (v *View) Follow() {
	if v.drawn == v.outcome() {
		return
	}
	if v.drawn == nil && v.bench.View == workbench.ResultView {
		ui.FocusSoon("#result")
	}
	v.drawn = v.outcome()
	v.rows.News = ""
}

// Settle fits the grid to the drawn page.
func (v *View) Settle() {
	var shown *grid.Grid
	if v.outcome() != nil {
		shown = v.outcome().ShownGrid()
	}
	if v.rows.Settle(shown) {
		v.bench.Host.Post(func() {})
	}
}

// Render draws the view.
func (v *View) Render() ui.Node {
	bench, o := v.bench, v.outcome()
	isCurrent, class := bench.Runs.HasRows(), "result"
	if !isCurrent {
		class += " outdated"
	}
	drawIf := func(holds bool, draw func() ui.Node) ui.Node {
		return kit.WhileOutcome(bench, func() ui.Node { return ui.If(holds, draw) })
	}
	isStopped := !isCurrent && bench.Runs.Run == nil && !bench.AwaitsAnswer() && !bench.Plan.Waiting()
	return ui.El("section", class,
		ui.If(bench.At != document.Point{}, v.pointNotice),
		drawIf(isCurrent && o.Picked == nil, v.hints),
		kit.WhileOutcome(bench, v.changeCounts),
		kit.WhileOutcome(bench, v.gridTools),
		drawIf(o != nil && o.Picked != nil && o.Picked.Hidden != "", v.hiddenOfPicked),
		ui.El("div", "grid-room", kit.WhileOutcome(bench, v.shownRows), kit.Progress(bench.Runs.Run), ui.If(isStopped, v.stoppedNotice)),
		kit.WhileOutcome(bench, v.gridStatus),
	).ID("result").Attr("tabindex", -1).Attr("aria-label", "Result")
}

// pointNotice says which rows these are, if not the result.
func (v *View) pointNotice() ui.Node {
	rows := v.bench.Rows()
	title := rows.Branch.Table.Label() + ", as it is read"
	if steps := rows.Steps(); steps != nil {
		title = rows.Branch.Title() + ", after " + human.Count(len(steps), "step")
	}
	if rows.LastJoin() != nil {
		title = "The rows after step " + strconv.Itoa(rows.Steps()[len(rows.Steps())-1].Number+1)
	}
	var back ui.Node = ui.Button("small", "Show the result", func() { v.bench.Show(workbench.ResultView) })
	if join := rows.NextJoin(); join != nil {
		back = ui.Button("small", "Back to the join", func() { v.forms.Edit(join) })
	}
	text := ui.El("p", "", ui.Say("strong", "", title+". "), ui.Text("New steps go here."))
	return ui.TestID(ui.El("div", "notice compact point", ui.El("div", "row apart", text, back)), "point").Attr("role", "status")
}

func (v *View) stoppedNotice() ui.Node {
	text := "These rows are from before the last change."
	if v.outcome() == nil {
		text = "The rows have not been made."
	}
	again := ui.Button("primary small", "Run again", v.bench.Refresh)
	return ui.El("div", "card row floating", ui.Say("p", "", text),
		ui.OffIf(again, v.bench.Rows().Heading() == nil, "A step needs mending first"),
		ui.OffIf(ui.Button("small", "Undo the change", v.bench.Undo), !v.bench.History().CanUndo(), "There is no change to undo"))
}
