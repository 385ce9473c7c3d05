package forms

import (
	"slices"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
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
	name, value := d.UnpivotNames()
	return ui.El("div", "stack tight",
		ui.Say("h3", "field-name", "Columns that stay as they are"),
		d.columnChecks(&d.UnpivotExcept),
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
