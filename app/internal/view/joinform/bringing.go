//go:build js

package joinform

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// mostBringBoxes is how many columns get a box here. The picker has them all.
const mostBringBoxes = 24

// bringing asks which of the right table's columns the result gets.
func (f *Form) bringing() ui.Node {
	join := f.join()
	brought, offered, isSimple := join.Brought()
	bring := func(columns []int) { f.bench.Change(f.join().Bring(columns)) }
	boxes := ui.Each(offered[:min(len(offered), mostBringBoxes)], func(_, column int) ui.Node {
		return ui.Check(kit.ColumnName(join.In[spec.Right].Columns[column]), slices.Contains(brought, column), func(on bool) {
			now, _, _ := f.join().Brought()
			bring(lists.Only(offered, func(other int) bool { return other == column && on || other != column && slices.Contains(now, other) }))
		})
	})
	remark := ""
	switch {
	case !isSimple:
		boxes = nil
		remark = "The columns of both tables have been picked by hand."
	case offered == nil:
		remark = "The right table has none beside its key."
	case len(offered) > len(boxes):
		remark = human.Number(len(brought)) + " of " + human.Count(len(offered), "column") + " are brought. The first " + human.Number(len(boxes)) + " are listed here."
	}
	return ui.TestID(ui.El("section", "card stack tight", ui.Say("h2", "", "Which columns should be brought?"),
		ui.El("div", "row brought", boxes...),
		ui.If(remark != "", func() ui.Node { return ui.Say("p", "fine", remark) }),
		ui.El("div", "row shortcuts",
			ui.If(offered != nil, func() ui.Node {
				return ui.Button("quiet small flush", "All", func() { bring(offered) }).Attr("aria-label", "Bring all")
			}),
			ui.If(offered != nil, func() ui.Node {
				return ui.Button("quiet small", "None", func() { bring(nil) }).Attr("aria-label", "Bring none")
			}),
			ui.Button("quiet small opens", "Pick from both tables", func() { f.forms.OpenSelection(f.join()) })),
	), "bring")
}
