package stage

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (e *Explorer) followTyped() {
	number, err := strconv.ParseInt(strings.NewReplacer(",", "", " ", "").Replace(e.follow.number), 10, 64)
	switch {
	case err != nil || number < 1:
		e.Unfollow()
		e.follow.problem = "Type the number of a row. The first is 1."
	case e.follow.table == resultTable:
		e.FollowOutput(number - 1)
	default:
		e.followInput(e.follow.table, number-1)
		e.follow.isAsked = true
		e.bringWayIntoView()
	}
}

// tables lists those that a row can be picked from.
func (e *Explorer) tables() (tables []ui.Choice[int]) {
	add := func(table int, name string, rows int64) {
		tables = append(tables, ui.Choice[int]{Value: table, Label: name + " (" + human.Count(rows, "row") + ")"})
	}
	if e.byCalls {
		for _, side := range spec.Sides {
			if name := e.join.Name(side); name != "" {
				add(int(side), name, e.join.Table(side).Rows)
			}
		}
		return tables
	}
	for number, table := range e.joined.Tables() {
		add(number, table.Name, e.joined.TableRows(number))
	}
	add(resultTable, "The result", e.result.Report.ResultRows)
	return tables
}

func (e *Explorer) renderFollow() ui.Node {
	f := &e.follow
	number := ui.Input("text", f.number, func(typed string) { f.number = typed }).Attr("inputmode", "numeric")
	ui.On(number, "keydown", func(event app.Event) {
		if event.Get("key").String() == "Enter" {
			f.number = ui.Entered(event)
			e.followTyped()
		}
	})
	hint := "Click any row on the stage, or name one here."
	if e.script == nil {
		hint = "Name any row. The job runs again with that row traced."
	}
	return ui.El("div", "follow stack tight",
		ui.El("div", "follow-form",
			ui.El("div", "", ui.Say("h3", "", "Follow a row"), ui.Say("p", "fine", hint)),
			ui.El("div", "follow-fields",
				ui.Field("Table", ui.TestID(ui.Select(f.table, e.tables(), func(table int) { f.table = table }), "follow-table")),
				ui.El("div", "follow-row", ui.Field("Row", ui.TestID(number, "follow-row")), ui.TestID(ui.Button("", "Follow", e.followTyped), "follow")),
				ui.If(f.row != nil || f.errand.Busy(), func() ui.Node { return ui.Button("quiet", "Let go", e.Unfollow) }))),
		ui.El("div", "", f.renderNews()).Attr("role", "status"),
		ui.If(f.visits != nil, e.renderVisits),
		ui.El("div", "stack tight", e.renderWays()...).Attr("role", "status"))
}

func (f *follower) renderNews() ui.Node {
	if f.errand.Busy() {
		return ui.TestID(ui.Say("p", "notice", "Tracing the row…"), "follow-waiting")
	}
	return ui.If(f.problem != "", func() ui.Node { return ui.TestID(ui.Say("p", "notice warn", f.problem), "follow-problem") })
}
