// Package steps draws the job beside every view: its tree of steps, and what each did.
package steps

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/forms"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Sidebar has the steps, the ways to add one, and the tables on hand.
type Sidebar struct {
	bench *workbench.Workbench
	panel *panel.Panel
	forms *forms.Forms
}

// New returns the sidebar.
func New(bench *workbench.Workbench, dialog *panel.Panel, stepForms *forms.Forms) *Sidebar {
	return &Sidebar{bench, dialog, stepForms}
}

// Render draws it, with the ways to another job at its foot.
func (s *Sidebar) Render(foot ui.Node) ui.Node {
	bench := s.bench
	return ui.El("aside", "sidebar",
		ui.El("div", "sidebar-head", ui.Say("h2", "", "Steps"),
			ui.OffIf(ui.Icon("undo", "Undo", bench.Undo), !bench.History().CanUndo(), "There is no change to undo"),
			ui.OffIf(ui.Icon("redo", "Redo", bench.Redo), !bench.History().CanRedo(), "No change has been undone")),
		ui.If(bench.Document().Recipe != "", s.recipeNotice),
		kit.WhileSameFiles(bench, list{s}.render),
		kit.WhileSameFiles(bench, s.moreSteps),
		kit.WhileSameFiles(bench, s.tablesOnHand),
		foot,
	).Attr("aria-label", "Steps and tables")
}

func (s *Sidebar) recipeNotice() ui.Node {
	forget := ui.Button("quiet small flush", "Forget the recipe", func() {
		s.bench.View = workbench.TablesView
		s.bench.Change((*document.Document).ForgetRecipe)
	})
	lacksVerdicts := func(step *plan.Step) bool { return step.Verdicts == nil }
	return ui.El("div", "notice compact",
		ui.Say("p", "", "These steps come from the recipe in "+s.bench.Document().Recipe+", a saved job. It works on any files with the same columns."),
		ui.If(slices.ContainsFunc(s.bench.Plan.Reviewed(), lacksVerdicts), func() ui.Node {
			return ui.Say("p", "", "It has none of your decisions from a review. If you saved those pairs, drop that file too.")
		}),
		ui.El("div", "row", forget)).Attr("role", "status")
}

const columnsUnknown = "The columns are not known yet"

// moreSteps adds one to the rows in view.
func (s *Sidebar) moreSteps() ui.Node {
	buttons := ui.Each(forms.Kinds, func(_ int, kind forms.Kind) ui.Node {
		button := ui.Button("small with-icon icon-"+kind.Icon, kind.Label, func() { s.add(kind.StepKind) })
		if kind.StepKind == spec.JoinStep {
			isWaiting := s.bench.Document().WaitingJoin() != 0 && s.bench.View == workbench.TablesView && s.bench.Edited().Right.Table == nil
			return ui.TestID(ui.OffIf(button, isWaiting, "There is a place for it already"), "chain")
		}
		return ui.OffIf(button, s.bench.Rows().For(kind.StepKind).Heading() == nil, columnsUnknown)
	})
	return ui.El("div", "row more-steps", buttons...).Attr("role", "group").Attr("aria-label", "Add a step")
}

func (s *Sidebar) add(kind spec.StepKind) {
	rows := s.bench.Rows()
	// A second sort would undo the first.
	if sort := rows.Latest(spec.SortStep); kind == spec.SortStep && sort != nil {
		s.forms.Edit(sort)
	} else if kind == spec.JoinStep || rows.For(kind).Heading() != nil {
		s.forms.Add(rows, kind)
	}
}

func (s *Sidebar) tablesOnHand() ui.Node {
	d := s.bench.Document()
	items := ui.Each(d.OnHand(), func(_ int, table *document.Table) ui.Node {
		label := table.Label()
		if number := slices.Index(d.Tables(), table); number >= 0 {
			return ui.El("li", "line icon-table", ui.Button("words", label, func() { s.showPlace(d.Places()[number].ID) }),
				ui.If(table.Size > 0, func() ui.Node { return ui.Say("span", "fine", human.Size(table.Size)) }))
		}
		return ui.El("li", "line icon-table", ui.Say("span", "words", label),
			ui.Button("quiet small", "Use", func() { s.useSpare(table) }).Attr("aria-label", "Use "+label),
			ui.Icon("close", "Let go of "+label, func() { s.bench.Change(func(d *document.Document) { d.Discard(table) }) }))
	})
	return ui.If(len(items) > 0, func() ui.Node {
		return ui.TestID(ui.El("div", "", ui.Say("h2", "", "Tables on hand"), ui.El("ul", "on-hand-list", items...)), "on-hand")
	})
}

func (s *Sidebar) showPlace(place document.ID) {
	s.forms.Edit(s.bench.Plan.Step(s.bench.Document().JoinAt(place).ID))
}

// useSpare fills the first empty place, or else joins the table to the result.
func (s *Sidebar) useSpare(table *document.Table) {
	for _, place := range s.bench.Document().Places() {
		if !place.Table.Filled() {
			s.bench.Change(func(d *document.Document) { d.Use(place.ID, table) })
			s.showPlace(place.ID)
			return
		}
	}
	s.bench.AddJoins(document.Point{}, table)
}
