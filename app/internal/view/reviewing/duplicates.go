//go:build js

package reviewing

import (
	"slices"

	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/review"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var duplicateLooks = &looks{
	review.ToCheck: {"To check", "Each may be the same as another, and stays apart from it unless merged. One of several rows is a group already.", "Nothing is left to check."},
	review.Sure:    {"Sure", "These are duplicates unless split.", "No group is sure at this confidence."},
	review.Equal:   {"Equal", "These differ in no compared column.", "No group has only equal rows."},
	review.Decided: {"Decided", "These follow your verdicts.", "No group has a verdict yet."},
}

func (v *View) duplicates(d *review.Duplicates) ui.Node {
	line := func(at int) ui.Element { return groupLine(d, d.Entry(at)) }
	tools := ui.El("div", "row key-tools", ui.Say("p", "fine", duplicateLooks[d.Group].means), ui.SearchBox("Find a row", d.Filter, d.Find))
	onward := "small"
	if d.Len(review.ToCheck) == 0 {
		onward = "primary small"
	}
	return ui.El("div", "review-body duplicates",
		ui.El("div", "row review-tools", groupButtons(&d.Cursor, duplicateLooks), v.confidence(d.Least, d.SetLeast)),
		ui.El("div", "review-keys", tools, entryList(&d.Cursor, duplicateLooks, line), pager(&d.Cursor)),
		ui.El("div", "review-key", ui.If(d.InHand() != nil, func() ui.Node { return v.groupInHand(d) }),
			ui.If(d.InHand() == nil && d.Filter == "", func() ui.Node {
				return ui.Say("p", "soft", "The result takes the sure groups, the equal rows and your verdicts.")
			})),
		ui.El("div", "row review-tools keeping", v.keeping(),
			ui.El("div", "row", kit.MapButton(v.bench, v.review().Step), ui.Button(onward, "See the result", v.showResult))),
		v.reviewStatus())
}

func groupLine(d *review.Duplicates, g *report.Group) ui.Element {
	rows, mark := human.Count(g.Rows(), "row"), ""
	if d.Group == review.ToCheck {
		mark = score(d.Neighbours(g)[0].Link.Chance)
	}
	return ui.El("div", "key-line", spelled(g.Members[0].Cells, nil),
		ui.Say("span", "fine", rows), ui.Say("strong", "", mark)).Attr("role", "option")
}

// keeping offers the columns of dates first, as those are the likeliest to tell the newest row.
func (v *View) keeping() ui.Node {
	search := v.step()
	heading := search.In[spec.Left]
	if heading == nil {
		return ui.Text("")
	}
	var dates, others []ui.Choice[plan.Keeping]
	current, _ := search.Keeping()
	for i, index := range plan.Every(heading) {
		column := heading.Columns[index]
		keeping := plan.Keeping{OnlyOne: true, Highest: column.Ref}
		if i >= kit.MostListed && keeping != current {
			continue
		}
		if cells, _ := v.bench.Plan.FirstCells(heading, column.Ref); engine.KindOf(cells) == report.Instants {
			dates = append(dates, ui.Choice[plan.Keeping]{Value: keeping, Label: "The newest by " + kit.ColumnName(column)})
		} else {
			others = append(others, ui.Choice[plan.Keeping]{Value: keeping, Label: "The highest " + kit.ColumnName(column)})
		}
	}
	choices := slices.Concat([]ui.Choice[plan.Keeping]{
		{Value: plan.Keeping{OnlyOne: true}, Label: "The first row"},
		{Value: plan.Keeping{OnlyOne: true, Highest: search.NumberColumn()}, Label: "The last row"},
	}, dates, []ui.Choice[plan.Keeping]{{Label: "All rows, with their group’s number"}}, others)
	choose := func(keeping plan.Keeping) {
		v.bench.Change(v.step().SetKeeping(keeping))
		v.bench.Refresh() // Only a run shows whether the column sorts as it should.
	}
	return ui.El("label", "confidence", ui.Text("Of each group, keep"), ui.TestID(ui.Select(current, choices, choose), "keeping"))
}
