//go:build js

package joinscreen

import (
	"cmp"
	"slices"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// comparedColumns chooses which columns a comparison looks at, and how.
func (s *Screen) comparedColumns() ui.Node {
	number, planned := s.Editing, s.edited()
	both := planned.Comparable()
	items := ui.Each(both[:min(len(both), pickerPage)], func(_ int, columns spec.KeyPair) ui.Node {
		ref, isIgnored := columns.Left, planned.Ignores(columns.Left)
		rules := ui.Button("quiet small opens", workspace.RulesInWords(planned.RulesOf(ref)), func() { s.openComparedRules(number, columns) })
		return ui.El("li", "row apart", ui.Check(human.Clip(ref, 60), !isIgnored, func(on bool) { s.SetIgnored(number, ref, !on) }),
			ui.Disabled(rules, isIgnored).Attr("title", "How "+ref+" is compared"))
	})
	return ui.Details("Which columns are compared, and how",
		ui.If(both == nil, func() ui.Node {
			return ui.Say("p", "fine", "Beside the key, no column has the same name in both tables.")
		}),
		ui.TestID(ui.El("ul", "compared", items...), "compared"),
		ui.If(len(both) > len(items), func() ui.Node {
			return ui.Say("p", "fine", human.Count(len(both)-len(items), "more column")+" are compared too.")
		}))
}

func (s *Screen) openComparedRules(number int, columns spec.KeyPair) {
	s.openPanel("How "+human.Clip(columns.Left, 40)+" is compared", pressedButton, func() ui.Node {
		pair := workspace.Pair{Left: columns.Left, Right: columns.Right, Rules: s.Plan.Joins[number].RulesOf(columns.Left)}
		return s.rules(number, pair, func(rules []spec.Rule) { s.SetComparedRules(number, columns.Left, rules) })
	})
}

// changeCounts tells what a comparison found. Each count keeps only its rows.
func (s *Screen) changeCounts() ui.Node {
	number := len(s.Plan.Joins) - 1
	steps := s.Outcome.Result.Report.Steps
	if len(steps) != number+1 || steps[number].Compare == nil || s.Outcome.Picked != nil {
		return ui.Text("")
	}
	found, current := steps[number].Compare, s.Plan.Last().Focus()
	count := func(class, label string, n int64, focus workspace.Focus) ui.Node {
		button := ui.Button("small tally "+class, "", func() {
			if s.Plan.Last().Focus() == focus {
				focus = workspace.Focus{}
			}
			s.FocusOn(number, focus)
		}).Body(ui.Text(label+" "), ui.Say("strong", "", human.Number(n)))
		return ui.Disabled(button, n == 0 && focus != current).Attr("aria-pressed", map[bool]string{true: "true", false: "false"}[focus == current])
	}
	kinds := ui.El("div", "row",
		count("", "All changes", found.Added+found.Removed+found.Changed, workspace.Focus{}),
		count(spec.Added, "Added", found.Added, workspace.Focus{Change: spec.Added}),
		count(spec.Removed, "Removed", found.Removed, workspace.Focus{Change: spec.Removed}),
		count(spec.Changed, "Changed", found.Changed, workspace.Focus{Change: spec.Changed}),
		ui.Say("span", "fine", human.Count(found.Same, "row")+" the same"))
	changed := slices.DeleteFunc(slices.Clone(found.Columns), func(column report.ComparedColumn) bool { return column.Changed == 0 })
	slices.SortStableFunc(changed, func(a, b report.ComparedColumn) int { return cmp.Compare(b.Changed, a.Changed) })
	columns := ui.Each(changed, func(_ int, column report.ComparedColumn) ui.Node {
		return count("", human.Clip(column.Name, 40), column.Changed, workspace.Focus{Column: column.Ref})
	})
	return ui.TestID(ui.El("div", "changes", ui.El("div", "change-counts", kinds,
		ui.If(len(columns) > 0, func() ui.Node {
			return ui.El("div", "row", append([]ui.Node{ui.Say("span", "fine", "Changed in")}, columns...)...)
		})),
		ui.El("div", "fine not-compared", paragraphs(found.NotCompared())...),
	), "changes").Attr("role", "group").Attr("aria-label", "What changed")
}
