//go:build js

package joinscreen

import (
	"slices"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// sidebar lists the steps, and the tables on hand.
func (s *Screen) sidebar() ui.Node {
	return ui.El("aside", "sidebar",
		ui.El("div", "sidebar-head", ui.Say("h2", "", "Steps"),
			ui.Disabled(ui.Icon("undo", "Undo", s.Undo), !s.CanUndo()),
			ui.Disabled(ui.Icon("redo", "Redo", s.Redo), !s.CanRedo())),
		ui.If(s.Plan.Recipe != "", s.recipeNotice),
		s.whileSameFiles(s.steps),
		s.whileSameFiles(s.moreSteps),
		s.whileSameFiles(s.tablesOnHand),
		ui.El("div", "sidebar-foot", ui.Say("h2", "", "Examples"),
			ui.El("div", "row", s.examples("quiet small")...),
			ui.El("div", "row other-job", recipeButton(), ui.Button("quiet small", "Start afresh", s.StartAfresh))),
	).Attr("aria-label", "Steps and tables")
}

func (s *Screen) recipeNotice() ui.Node {
	return ui.El("div", "notice compact",
		ui.Say("p", "", "These steps come from the recipe in "+s.Plan.Recipe+". It works on any files with their columns."),
		ui.El("div", "row", ui.Button("quiet small flush", "Forget the recipe", s.ForgetRecipe))).Attr("role", "status")
}

func (s *Screen) steps() ui.Node {
	var items []ui.Node
	for number, planned := range s.Plan.Joins {
		var own, following []ui.Node
		for _, line := range planned.Lines {
			if line.Form <= workspace.JoinForm {
				own = append(own, s.line(number, line, "choice"))
			} else {
				following = append(following, s.line(number, line, "step "+formIcons[line.Form]))
			}
		}
		items = slices.Concat(items, []ui.Node{s.joinStep(number, own)}, following)
	}
	return ui.TestID(ui.El("ol", "steps", items...), "steps")
}

var formIcons = map[workspace.Form]string{workspace.NameForm: "icon-name", workspace.FilterForm: "icon-filter",
	workspace.TotalsForm: "icon-totals", workspace.SortForm: "icon-sort", workspace.ColumnsForm: "icon-columns",
	workspace.SaveForm: "icon-table"}

func (s *Screen) joinStep(number int, choices []ui.Node) ui.Node {
	planned, title := &s.Plan.Joins[number], s.Plan.Title(number)
	class := "step join-step"
	if s.View == workspace.TablesView && s.Editing == number {
		class += " edited"
	}
	words := ui.Button("words", "", func() { s.edit(number) }).Body(ui.Say("strong", "", title), ui.Text(", "+planned.Terms()))
	return ui.El("li", class,
		ui.El("div", "line icon-join", words.Attr("title", "Edit this join"), ui.Icon("close", "Remove the join "+title, func() { s.RemoveJoin(number) })),
		ui.If(planned.Key.InDoubt(), func() ui.Node { return ui.Say("p", "paused", "The key is a guess. Please check it.") }),
		ui.If(choices != nil, func() ui.Node { return ui.El("ul", "", choices...) }),
		ui.If(s.HasResult(), func() ui.Node { return s.whileOutcome(func() ui.Node { return s.matchReport(number) }) }),
	)
}

// line draws a choice. Its buttons find it by its place, so they hold only until the next change.
func (s *Screen) line(number int, line workspace.Line, class string) ui.Node {
	drawn := s.Plan.Joins[number].Lines
	sameText := func(a, b workspace.Line) bool { return a.Text == b.Text }
	return ui.While(func() bool { return slices.EqualFunc(drawn, s.Plan.Joins[number].Lines, sameText) }, func() ui.Node {
		words := ui.Say("span", "words", line.Text)
		if edit := s.editor(number, line); edit != nil {
			words = ui.Button("words", line.Text, edit).Attr("title", "Edit")
		}
		if line.Paused != "" {
			words.Class("struck")
		}
		return ui.El("li", class,
			ui.El("div", "line", words, ui.Icon("close", "Remove: "+line.Text, func() { s.Remove(line) })),
			ui.If(line.Paused != "", func() ui.Node { return ui.Say("p", "paused", line.Paused) }),
			ui.If(line.Paused == "" && s.HasResult(), func() ui.Node { return s.effect(number, line) }))
	})
}

// editor returns what opens a line's form, or nil if it has none or its columns are not known.
func (s *Screen) editor(number int, line workspace.Line) func() {
	planned, chosen := &s.Plan.Joins[number], s.Chosen(number)
	switch {
	case line.Form == workspace.JoinForm:
		return func() { s.edit(number) }
	case line.Form == workspace.VerdictsForm && line.Paused == "":
		return func() { s.openVerdicts(number) }
	case line.Form == workspace.FilterForm && planned.Joined != nil:
		return func() { s.openFilter(number, line.Index, chosen.Where[line.Index]) }
	case line.Form == workspace.TotalsForm && planned.Joined != nil:
		return func() { s.openTotals(number, chosen.GroupBy) }
	case line.Form == workspace.NameForm && planned.Joined != nil && line.Paused == "":
		return func() { s.openRename(number, chosen.Rename[line.Index].To) }
	case line.Form == workspace.SortForm && planned.Final != nil:
		return func() { s.openSort(number) }
	case line.Form == workspace.ColumnsForm && planned.Final != nil:
		return func() { s.openColumns(number) }
	case line.Form == workspace.SaveForm && s.HasResult():
		return s.openFormats
	}
	return nil
}

// effect says what a step did in the last run.
func (s *Screen) effect(number int, line workspace.Line) ui.Node {
	step, chosen, text := s.Outcome.Step(number), s.Chosen(number), ""
	switch {
	case line.Form == workspace.FilterForm && step.Where != nil && chosen.Where[line.Index] == step.Where.Tests[len(step.Where.Tests)-1]:
		text = human.Number(step.Where.KeptRows) + " of " + human.Count(step.JoinedRows, "row") + " left"
	case line.Form == workspace.TotalsForm && step.Totals != nil:
		text = human.Count(step.Totals.Groups, "group")
	case line.Form == workspace.SortForm && step.Sort != nil:
		if rank := slices.Index(s.Plan.Joins[number].Options.Sort, chosen.Sort[line.Index]); rank >= 0 && rank < len(step.Sort.By) {
			text = "as " + string(step.Sort.By[rank].As)
		}
	}
	return ui.If(text != "", func() ui.Node { return ui.Say("p", "effect", text) })
}

func (s *Screen) moreSteps() ui.Node {
	number, last := len(s.Plan.Joins)-1, s.Plan.Last()
	add := func(icon, label string, open func()) ui.Node {
		return ui.Disabled(ui.Button("small with-icon icon-"+icon, label, open), last.Final == nil)
	}
	another := ui.Button("small with-icon icon-join", "Join another table", func() {
		s.AddJoin(nil)
		s.reveal = ".whole-zone"
	})
	return ui.El("div", "row more-steps",
		ui.TestID(ui.Disabled(another, !s.Plan.Places[number+1].Filled()), "chain"),
		add("filter", "Filter", func() { s.openFilter(number, -1, spec.Test{Is: spec.Equal}) }),
		add("totals", "Totals", func() { s.openTotals(number, s.Chosen(number).GroupBy) }),
		add("sort", "Sort", func() { s.openSort(number) }),
		add("columns", "Columns", func() { s.openColumns(number) }),
	).Attr("role", "group").Attr("aria-label", "Add a step")
}

func (s *Screen) tablesOnHand() ui.Node {
	items := ui.Each(s.Plan.OnHand(), func(_ int, table *workspace.Table) ui.Node {
		label := tableLabel(table)
		if place := slices.Index(s.Plan.Places, table); place >= 0 {
			number, _ := workspace.Locate(place)
			return ui.El("li", "line icon-table", ui.Button("words", label, func() { s.edit(number) }), ui.If(table.Size > 0, func() ui.Node { return ui.Say("span", "fine", human.Size(table.Size)) }))
		}
		return ui.El("li", "line icon-table", ui.Say("span", "words", label),
			ui.Button("quiet small", "Use", func() { s.useSpare(table) }).Attr("aria-label", "Use "+label),
			ui.Icon("close", "Let go of "+label, func() { s.Discard(table) }))
	})
	return ui.If(len(items) > 0, func() ui.Node {
		return ui.TestID(ui.El("div", "", ui.Say("h2", "", "Tables on hand"), ui.El("ul", "on-hand-list", items...)), "on-hand")
	})
}

// useSpare fills the first empty place, or else joins the table to the result.
func (s *Screen) useSpare(table *workspace.Table) {
	place := slices.IndexFunc(s.Plan.Places, func(other *workspace.Table) bool { return !other.Filled() })
	if place < 0 {
		s.AddJoin(table)
		return
	}
	s.Use(place, table)
	number, _ := workspace.Locate(place)
	s.edit(number)
}
