package forms

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// openColumns picks and orders the columns of some rows.
func (f *Forms) openColumns(rows plan.Rows) {
	heading := rows.Unhidden().Heading()
	margin := heading.Margin()
	sides := lists.Map(heading.Identities[margin:], f.bench.Plan.SideOf)
	picker := grid.NewPicker(heading.Columns[margin:], lists.Map(rows.Shown(), func(index int) int { return index - margin }))
	f.openPicker("Columns", picker, sides, func(shown []int) plan.Edit {
		return rows.Arrange(lists.Map(shown, func(index int) int { return index + margin }))
	})
}

// OpenSelection picks and orders the columns that a join takes of its two tables.
func (f *Forms) OpenSelection(join *plan.Step) {
	var columns []engine.Column
	var sides, selectors []string
	var first [2]int
	for _, side := range spec.Sides {
		heading := join.In[side]
		first[side] = len(columns) - heading.Margin()
		columns = append(columns, heading.Columns[heading.Margin():]...)
		sides = append(sides, slices.Repeat([]string{side.String()}, len(plan.Every(heading)))...)
		selectors = append(selectors, plan.Selectors(side, heading, plan.Every(heading))...)
	}
	var taken []int
	for _, column := range join.Out.Columns {
		if column.Index >= 0 && column.Index < len(join.In[column.Side].Columns) {
			taken = append(taken, first[column.Side]+column.Index)
		}
	}
	f.openPicker("Columns of both tables", grid.NewPicker(columns, lists.Distinct(taken)), sides, func(shown []int) plan.Edit {
		return join.Choose(func(o *spec.Options) { o.Select = lists.Map(shown, func(index int) string { return selectors[index] }) })
	})
}

// openPicker takes the colour of each column from sides.
func (f *Forms) openPicker(title string, picker *grid.Picker, sides []string, apply func(shown []int) plan.Edit) {
	listed, problem := kit.MostListed, ""
	send := func() {
		if picker.Shown() == nil {
			problem = "Tick at least one column."
			return
		}
		f.panel.Close()
		f.bench.Change(apply(picker.Shown()))
	}
	f.panel.Open(title, panel.PressedButton, func() ui.Node {
		found, which := picker.Found(), ""
		if picker.Sought != "" {
			which = " of these"
		}
		items := ui.Each(found[:min(len(found), listed)], func(_, column int) ui.Node { return pickerItem(picker, column, sides[column]) })
		return ui.Form(send,
			ui.El("div", "stack tight",
				ui.SearchBox("Find a column", picker.Sought, func(text string) {
					picker.Sought = text
					listed = kit.MostListed
				}),
				ui.El("div", "row",
					ui.Button("small", "All"+which, func() { picker.Tick(found, true) }),
					ui.Button("small", "None"+which, func() { picker.Tick(found, false) }),
					ui.Say("span", "fine end", human.Number(len(picker.Shown()))+" of "+human.Number(len(picker.Columns))).Attr("role", "status")),
				ui.El("div", "picker-list",
					ui.El("ul", "columns", items...),
					ui.If(len(found) == 0, func() ui.Node { return ui.Say("p", "fine", "No column has such a name.") }),
					ui.If(len(found) > listed, func() ui.Node {
						return ui.Button("quiet small", "List more ("+human.Number(len(found)-listed)+" to go)", func() { listed += kit.MostListed })
					}))),
			f.panel.FormEnd("Apply", problem))
	})
}

func pickerItem(picker *grid.Picker, column int, class string) ui.Node {
	name := kit.ColumnName(picker.Columns[column])
	move := func(icon, words string, by int) ui.Node {
		return ui.OffIf(ui.Icon(icon, "Move "+name+" "+words, func() {
			picker.Move(column, by)
			// The focus follows the column. At either end this button is off.
			control := ".icon-" + icon
			if !picker.CanMove(column, by) {
				control = "input"
			}
			ui.FocusSoon(".columns li:nth-child(" + strconv.Itoa(slices.Index(picker.Found(), column)+1) + ") " + control)
		}), !picker.CanMove(column, by), "It can go no further")
	}
	return ui.El("li", class, ui.Check(name, picker.IsTicked(column), func(on bool) { picker.Tick([]int{column}, on) }),
		move("up", "earlier", -1), move("down", "later", 1))
}
