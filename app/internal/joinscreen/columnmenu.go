//go:build js

package joinscreen

import (
	"slices"
	"strings"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
)

// openHeaderMenu first asks which version is meant, where a column shows two.
func (s *Screen) openHeaderMenu(g *grid.Grid, index int, at string) {
	newer, isFolded := g.FoldedInto(index)
	if !isFolded {
		s.openColumnMenu(g, index, at)
		return
	}
	old, current := g.Heading.Columns[index], g.Heading.Columns[newer]
	s.openPanel(columnName(old), at, func() ui.Node {
		return ui.El("div", "menu",
			leadingItem("The old values…", columnName(old), func() { s.openColumnMenu(g, index, at) }),
			leadingItem("The new values…", columnName(current), func() { s.openColumnMenu(g, newer, at) }),
			ui.Disabled(s.menuItem("Hide", "", func() { s.Hide(old.Ref, current.Ref) }), len(g.Shown) == 1))
	})
}

// openColumnMenu offers the steps that can start from a column of the result.
func (s *Screen) openColumnMenu(g *grid.Grid, index int, at string) {
	column, number, last := g.Heading.Columns[index], len(s.Plan.Joins)-1, *s.Plan.Last()
	ref, o := column.Ref, &last.Options
	// A filter and a new name come before totals, so they reach the groups but not the figures.
	isFigure := o.HasTotals() && last.Final.Index(ref) >= len(o.GroupBy)
	sortedByOthers := slices.ContainsFunc(o.Sort, func(key spec.SortKey) bool { return key.Column != ref })
	sort := func(label string, descending, afterOthers bool) ui.Node {
		return s.menuItem(label, "", func() { s.SortBy(spec.SortKey{Column: ref, Descending: descending}, afterOthers) })
	}
	test := spec.Test{Column: ref, Is: spec.Contains}
	if g.IsNumeric(index) {
		test.Is = spec.AtLeast
	}
	s.openPanel(columnName(column), at, func() ui.Node {
		return ui.El("div", "menu",
			sort("Sort ascending", false, false),
			sort("Sort descending", true, false),
			ui.If(sortedByOthers, func() ui.Node { return sort("Then sort by this", false, true) }),
			ui.El("hr", ""),
			ui.If(!isFigure, func() ui.Node { return leadingItem("Filter…", "", func() { s.openFilter(number, -1, test) }) }),
			leadingItem("Totals…", "", func() { s.openTotalsFrom(number, ref, isFigure) }),
			ui.If(!isFigure, func() ui.Node { return leadingItem("Rename…", "", func() { s.openRename(number, ref) }) }),
			ui.Disabled(s.menuItem("Hide", "", func() { s.Hide(ref) }), len(g.Kept) == 1),
			ui.If(isFigure, func() ui.Node {
				return ui.Say("p", "fine", "Filters and new names come before totals, so a total has neither.")
			}))
	})
}

// openTotalsFrom proposes a column as the group, unless there are totals already.
func (s *Screen) openTotalsFrom(number int, ref string, isFigure bool) {
	groups := s.Plan.Joins[number].Options.GroupBy
	if groups == nil && !isFigure {
		groups = []string{ref}
	}
	s.openTotals(number, groups)
}

func (s *Screen) openRename(number int, ref string) {
	joined := s.Plan.Joins[number].Joined
	if joined.Index(ref) < 0 {
		return
	}
	column := joined.Columns[joined.Index(ref)]
	name, problem := column.Name, ""
	s.openPanel("Rename "+columnName(column), pressedButton, func() ui.Node {
		return ui.Form(func() {
			if strings.TrimSpace(name) == "" {
				problem = "Give the column a name."
			} else if failure := s.Rename(number, ref, strings.TrimSpace(name)); failure != nil {
				problem = message(failure)
			} else {
				s.ClosePanel()
			}
		}, ui.Field("New name", ui.Input("text", name, func(text string) { name = text })), s.formEnd("Rename", problem))
	})
}
