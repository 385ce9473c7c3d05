package forms

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/spec"
)

func openDuplicates(_ *Forms, rows plan.Rows, d *draft) func() ui.Node {
	if d.Duplicates == nil {
		d.Duplicates = rows.TellingColumns()
	}
	return func() ui.Node {
		return ui.El("div", "stack tight",
			ui.Say("h3", "field-name", "Compare rows by"),
			d.columnChecks(&d.Duplicates),
			ui.Say("p", "fine", "Slips are allowed for. Untick what differs between copies, such as a date of change."),
			ui.If(len(d.Duplicates) > 1, d.leadingColumn))
	}
}

// leadingColumn picks the first of those compared, in which a difference is doubted more.
func (d *draft) leadingColumn() ui.Node {
	choices := lists.Map(d.Duplicates, func(ref string) kit.TextChoice { return kit.TextChoice{Value: ref, Label: ref} })
	return ui.Field("The one that says who or what is meant", ui.Select(d.Duplicates[0], choices, func(ref string) {
		d.Duplicates = append([]string{ref}, lists.Without(d.Duplicates, slices.Index(d.Duplicates, ref))...)
	}))
}

func tidyDuplicates(o *spec.Options) string {
	o.Rules = lists.Only(o.Rules, func(given spec.PairRules) bool { return slices.Contains(o.Duplicates, given.Column) })
	return lacksColumnIf(len(o.Duplicates) == 0)
}
