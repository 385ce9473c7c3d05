package result

import (
	"cmp"
	"slices"
	"strconv"

	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/internal/few"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// changeCounts tells what a comparison found. Each count keeps only its rows.
func (v *View) changeCounts() ui.Node {
	o, join := v.outcome(), v.bench.Rows().LastJoin()
	if join == nil || o.Step(join.ID) == nil || o.Step(join.ID).Compare == nil || o.Picked != nil {
		return ui.Text("")
	}
	found, current := o.Step(join.ID).Compare, plan.Comparison{Step: join}.Focus()
	count := func(class, label string, n int64, focus plan.Focus) ui.Node {
		button := ui.Button("small tally "+class, "", func() {
			comparison := plan.Comparison{Step: v.bench.Plan.Step(join.ID)}
			if comparison.Focus() == focus {
				focus = plan.Focus{}
			}
			v.bench.Change(comparison.FocusOn(focus))
		}).Body(ui.Text(label+" "), ui.Say("strong", "", human.Number(n)))
		return ui.OffIf(button, n == 0 && focus != current, "There are no such rows").Attr("aria-pressed", strconv.FormatBool(focus == current))
	}
	kinds := ui.El("div", "row",
		count("", "All changes", found.Added+found.Removed+found.Changed, plan.Focus{}),
		count(spec.Added, "Added", found.Added, plan.Focus{Change: spec.Added}),
		count(spec.Removed, "Removed", found.Removed, plan.Focus{Change: spec.Removed}),
		count(spec.Changed, "Changed", found.Changed, plan.Focus{Change: spec.Changed}),
		ui.Say("span", "fine", human.Count(found.Same, "row")+" the same"))
	changed := slices.DeleteFunc(slices.Clone(found.Columns), func(column report.ComparedColumn) bool { return column.Changed == 0 })
	few.Sort(changed, func(a, b report.ComparedColumn) int { return cmp.Compare(b.Changed, a.Changed) })
	columns := ui.Each(changed, func(_ int, column report.ComparedColumn) ui.Node {
		return count("", human.Clip(column.Name, 40), column.Changed, plan.Focus{Column: column.Ref})
	})
	return ui.TestID(ui.El("div", "changes", ui.El("div", "change-counts", kinds,
		ui.If(len(columns) > 0, func() ui.Node {
			return ui.El("div", "row", append([]ui.Node{ui.Say("span", "fine", "Changed in")}, columns...)...)
		})),
		ui.El("div", "fine not-compared", kit.Paragraphs(found.NotCompared())...),
	), "changes").Attr("role", "group").Attr("aria-label", "What changed")
}
