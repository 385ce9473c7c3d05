package forms

import (
	"slices"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func openUnpivot(_ *Forms, _ plan.Rows, d *draft) func() ui.Node {
	if d.UnpivotExcept == nil {
		refs := plan.RefsOf(d.heading, plan.Every(d.heading))
		d.UnpivotExcept = slices.Concat(refs[:1], engine.StraysAmong(refs[1:]))
	}
	return func() ui.Node { return drawUnpivot(d) }
}

func drawUnpivot(d *draft) ui.Node {
	all, staying := plan.Every(d.heading), plan.IndexesIn(d.heading, d.UnpivotExcept)
	turned := lists.Only(all, func(column int) bool { return !slices.Contains(staying, column) })
	listed := lists.Distinct(slices.Concat(all[:min(len(all), kit.MostListed)], staying))
	checks := ui.Each(listed, func(_, column int) ui.Node {
		return ui.El("li", "", ui.Check(kit.ColumnName(d.heading.Columns[column]), slices.Contains(staying, column), func(on bool) {
			chosen := lists.Without(staying, slices.Index(staying, column))
			if on {
				chosen = slices.Sorted(slices.Values(append(chosen, column)))
			}
			d.UnpivotExcept = plan.RefsOf(d.heading, chosen)
		}))
	})
	name, value := d.UnpivotNames()
	return ui.El("div", "stack tight",
		ui.Say("h3", "field-name", "Columns that stay as they are"),
		ui.El("div", "picker-list short", ui.El("ul", "columns", checks...)),
		ui.Say("p", "fine", turnedInWords(plan.RefsOf(d.heading, turned))).Attr("role", "status"),
		ui.El("div", "formula-parts",
			ui.Field("Put their names under", ui.Input("text", name, func(text string) { d.Into = []string{text, value} })),
			ui.Field("Put their cells under", ui.Input("text", value, func(text string) { d.Into = []string{name, text} }))))
}

func turnedInWords(names []string) string {
	if names == nil {
		return "Untick the columns that are to become rows."
	}
	return "Each filled cell of the other " + human.Count(len(names), "column") + " becomes a row: " + plan.SomeNames(names) + "."
}

func tidyUnpivot(o *spec.Options) string {
	o.Into = lists.Map(o.Into, strings.TrimSpace)
	switch {
	case len(o.UnpivotExcept) == 0:
		return "Tick at least one column that says what a row is about."
	case slices.Contains(o.Into, ""):
		return giveName
	}
	return ""
}
