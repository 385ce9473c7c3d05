//go:build js

package joinscreen

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
)

// pickerPage is how many columns the picker lists at first, and how many more on demand.
const pickerPage = 200

// openColumns opens the picker for the columns that a join gives.
func (s *Screen) openColumns(number int) {
	planned := &s.Plan.Joins[number]
	picker, listed, problem := grid.NewPicker(planned.Final.Columns, planned.Shown()), pickerPage, ""
	send := func() {
		if picker.Shown() == nil {
			problem = "Tick at least one column."
			return
		}
		s.ClosePanel()
		s.Arrange(number, picker.Shown())
	}
	s.openPanel("Columns", pressedButton, func() ui.Node {
		found, which := picker.Found(), ""
		if picker.Sought != "" {
			which = " of these"
		}
		items := ui.Each(found[:min(len(found), listed)], func(_, column int) ui.Node { return s.pickerItem(picker, column) })
		return ui.Form(send,
			ui.El("div", "stack tight",
				ui.SearchBox("Find a column", picker.Sought, func(text string) { picker.Sought, listed = text, pickerPage }),
				ui.El("div", "row",
					ui.Button("small", "All"+which, func() { picker.Tick(found, true) }),
					ui.Button("small", "None"+which, func() { picker.Tick(found, false) }),
					ui.Say("span", "fine end", human.Number(len(picker.Shown()))+" of "+human.Number(len(picker.Columns))).Attr("role", "status")),
				ui.El("div", "picker-list",
					ui.El("ul", "columns", items...),
					ui.If(len(found) == 0, func() ui.Node { return ui.Say("p", "fine", "No column has such a name.") }),
					ui.If(len(found) > listed, func() ui.Node {
						return ui.Button("quiet small", "List more ("+human.Number(len(found)-listed)+" to go)", func() { listed += pickerPage })
					}))),
			s.formEnd("Apply", problem))
	})
}

func (s *Screen) pickerItem(picker *grid.Picker, column int) ui.Node {
	name, class := columnName(picker.Columns[column]), ""
	if picker.Columns[column].Index >= 0 {
		class = picker.Columns[column].Side.String()
	}
	move := func(icon, words string, by int) ui.Node {
		return ui.Disabled(ui.Icon(icon, "Move "+name+" "+words, func() {
			picker.Move(column, by)
			// The focus follows the column. At either end this button is off.
			control := ".icon-" + icon
			if !picker.CanMove(column, by) {
				control = "input"
			}
			s.reveal = ".columns li:nth-child(" + strconv.Itoa(slices.Index(picker.Found(), column)+1) + ") " + control
		}), !picker.CanMove(column, by))
	}
	return ui.El("li", class, ui.Check(name, picker.IsTicked(column), func(on bool) { picker.Tick([]int{column}, on) }),
		move("up", "earlier", -1), move("down", "later", 1))
}
