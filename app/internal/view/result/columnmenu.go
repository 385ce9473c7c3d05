package result

import (
	"slices"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/forms"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/joincore/spec"
)

// openHeaderMenu first asks which version is meant, where a column shows two.
func (v *View) openHeaderMenu(g *grid.Grid, index int, at string) {
	newer, isFolded := g.FoldedInto(index)
	if !v.bench.Runs.HasRows() {
		return
	}
	if !isFolded {
		v.openColumnMenu(g, index, at)
		return
	}
	old, current := g.Heading.Columns[index], g.Heading.Columns[newer]
	hide := v.bench.Rows().Hide(v.outcome().Planned(index), v.outcome().Planned(newer))
	v.panel.Open(kit.ColumnName(old), at, func() ui.Node {
		return ui.El("div", "menu",
			panel.LeadingItem("The old values…", kit.ColumnName(old), func() { v.openColumnMenu(g, index, at) }),
			panel.LeadingItem("The new values…", kit.ColumnName(current), func() { v.openColumnMenu(g, newer, at) }),
			v.hideItem(hide, len(g.Shown) == 1))
	})
}

func (v *View) changeItem(label string, edit plan.Edit) ui.Element {
	return v.panel.Item(label, "", func() { v.bench.Change(edit) })
}

func (v *View) hideItem(hide plan.Edit, isLast bool) ui.Node {
	return ui.OffIf(v.changeItem("Hide", hide), isLast, "One column must stay")
}

// openColumnMenu offers the steps that can start from a column.
func (v *View) openColumnMenu(g *grid.Grid, index int, at string) {
	rows, planned := v.bench.Rows(), v.outcome().Planned(index)
	all := rows.Unhidden()
	if planned < 0 {
		return
	}
	column := all.Heading().Columns[planned]
	sorting := all.Latest(spec.SortStep)
	isSortedByOthers := sorting != nil && slices.ContainsFunc(sorting.Sort, func(by spec.SortKey) bool { return by.Column != all.RefAt(sorting, column.Ref) })
	sort := func(label string, descending, afterOthers bool) ui.Node {
		return v.changeItem(label, all.SortBy(spec.SortKey{Column: column.Ref, Descending: descending}, afterOthers))
	}
	test, totals := spec.Test{Column: column.Ref, Is: spec.Contains}, forms.TotalsBy(column.Ref)
	if g.IsNumeric(index) {
		test.Is = spec.AtLeast
	}
	filter := func() {
		v.forms.AddWith(rows, spec.FilterStep, spec.Options{Where: []spec.Test{test}})
		v.panel.StartAt("input")
	}
	v.panel.Open(kit.ColumnName(column), at, func() ui.Node {
		return ui.El("div", "menu",
			sort("Sort ascending", false, false),
			sort("Sort descending", true, false),
			ui.If(isSortedByOthers, func() ui.Node { return sort("Then sort by this", false, true) }),
			ui.El("hr", ""),
			panel.LeadingItem("Filter…", "", filter),
			panel.LeadingItem("Formula…", "", func() { v.forms.AddWith(rows, spec.AddStep, forms.FormulaOn(column.Ref)) }),
			panel.LeadingItem("Totals…", "", func() { v.forms.AddWith(rows, spec.TotalsStep, totals) }),
			panel.LeadingItem("One row for each…", "", func() { v.forms.AddWith(rows, spec.UniqueStep, spec.Options{Unique: []string{column.Ref}}) }),
			panel.LeadingItem("Rename…", "", func() { v.forms.OpenRename(all, column) }),
			v.hideItem(rows.Hide(planned), len(g.Kept) == 1))
	})
}
