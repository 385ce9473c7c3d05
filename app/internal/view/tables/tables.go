//go:build js

// Package tables draws the places of a join's tables: what they wait for, or how their files are read.
package tables

import (
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/intake"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/files"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// View draws the two tables of the join that is edited.
type View struct {
	bench  *workbench.Workbench
	intake *intake.Intake
	files  *files.Files
	panel  *panel.Panel
	// member is the file whose head is shown, by the name of its table.
	member map[string]string
}

// New shows each table as a whole.
func New(bench *workbench.Workbench, in *intake.Intake, picker *files.Files, dialog *panel.Panel) *View {
	return &View{bench: bench, intake: in, files: picker, panel: dialog, member: map[string]string{}}
}

// Render draws the zones.
func (v *View) Render() ui.Node {
	if picked := v.bench.Goal(); picked != nil && len(picked.Places) == 1 && v.bench.Edited().Right.Table == nil {
		return ui.El("div", "tables one", v.zone(spec.Left))
	}
	swap := ui.Button("swap", "⇄", func() { v.bench.Change(v.bench.Edited().Swap()) }).Attr("aria-label", "Swap the tables").Attr("title", "Swap the tables")
	ui.OffIf(swap, v.bench.Document().IsEmpty(), "There is no table to swap yet")
	return ui.El("div", "tables", v.zone(spec.Left), ui.TestID(swap, "swap"), v.zone(spec.Right))
}

// AwaitedNotice asks for the tables of a recipe, or for the files that a reload could not bring back, those of other joins too.
func (v *View) AwaitedNotice() ui.Node {
	var parts, earlier []string
	for _, table := range v.bench.Document().Tables() {
		if table != nil && table.Awaited {
			parts = append(parts, table.Parts()...)
			earlier = append(earlier, table.Name)
		}
	}
	text := "Your steps are back, but a page cannot open files by itself. Drop " + human.List(lists.Distinct(parts)) + " anywhere here, or newer files."
	if parts == nil {
		text = "The recipe waits for " + human.Count(len(earlier), "table") + ". Drop the files anywhere here, in any order."
	}
	return ui.If(earlier != nil && !v.intake.IsSorting(), func() ui.Node {
		afresh := ui.Button("quiet small", "Start afresh", func() { v.bench.Change((*document.Document).Reset) })
		buttons := ui.El("div", "row", ui.Button("small", "Choose the files", v.files.PickAny), afresh)
		return ui.TestID(ui.El("div", "notice compact", ui.El("div", "row apart", ui.Say("p", "", text), buttons)), "awaited").Attr("role", "status")
	})
}
