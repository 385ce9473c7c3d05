package classroom

import (
	"fmt"
	"slices"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
)

// knobsView draws the knobs and the tables of a lesson.
type knobsView struct{ room *Classroom }

func (v knobsView) render() ui.Node {
	place := &v.room.place
	knobs, job := place.Knobs(), place.Jobs()[0]
	editable, takesFiles := job.Tables[spec.Left].Text != "", v.room.place.Lesson().TakesFiles()
	fields := ui.Each(v.room.place.Lesson().Dials(), func(_ int, dial lesson.Dial) ui.Node {
		var choices []ui.Choice[string]
		for _, value := range dial.Values {
			choices = append(choices, ui.Choice[string]{Value: value, Label: dial.Spell(value)})
		}
		idle := dial.Knob == lesson.Reducers && knobs[lesson.Strategy] == string(spec.MapSide) || dial.Knob == lesson.SplitSize && !editable && !takesFiles
		control := ui.Select(knobs[dial.Knob], choices, func(value string) { v.room.turn(dial.Knob, value) })
		return ui.Field(dial.Label, ui.TestID(ui.OffIf(control, idle, "It has no bearing on this job"), "knob-"+string(dial.Knob)))
	})
	return ui.El("section", "card stack tight lesson-knobs",
		ui.El("div", "row apart", ui.Say("h2", "", "Knobs"),
			ui.TestID(ui.OffIf(ui.Button("quiet small", "Reset", v.room.resetKnobs), !place.IsTurned(), "No knob has been turned"), "lesson-reset")),
		ui.Say("p", "fine", "Every change runs the job again."),
		ui.El("div", "knobs", fields...),
		ui.If(editable && !takesFiles && place.Assignment == nil, func() ui.Node {
			right := ui.If(job.Tables[spec.Right].Name != "", func() ui.Node { return v.renderTable(spec.Right) })
			return ui.TestID(ui.Details("Edit the tables", v.renderTable(spec.Left), right), "lesson-tables")
		}),
		ui.If(!takesFiles, keptView(v).renderTablesReset),
		ui.If(place.Lesson().Exercise == nil, keptView(v).renderVersions))
}

func (v knobsView) renderTable(side spec.Side) ui.Node {
	table := v.room.place.Table(side)
	rows := table.Cells()
	header := rows[0]
	lines := ui.Each(rows[1:], func(i int, cells []string) ui.Node {
		number := i + 1
		inputs := ui.Each(cells, func(column int, cell string) ui.Node {
			input := ui.Input("text", cell, func(typed string) {
				v.room.edit(side, func(rows [][]string) [][]string {
					rows[number][column] = typed
					return rows
				})
			}).Attr("maxlength", lesson.MaxCell).Attr("aria-label", fmt.Sprintf("%s, row %d, %s", table.Name, number, header[column]))
			return ui.TestID(input, fmt.Sprintf("cell-%s-%d-%d", side, number, column+1))
		})
		remove := ui.Button("quiet small", "✕", func() {
			v.room.edit(side, func(rows [][]string) [][]string {
				return slices.Delete(rows, min(number, len(rows)), min(number+1, len(rows)))
			})
		}).Attr("aria-label", fmt.Sprintf("Remove row %d of %s", number, table.Name))
		return ui.El("div", "edit-row", append(inputs, remove)...)
	})
	add := ui.Button("small", "Add a row", func() {
		v.room.edit(side, func(rows [][]string) [][]string { return append(rows, make([]string, len(header))) })
	})
	return ui.El("fieldset", "edit-table", ui.Say("legend", "", table.Name),
		ui.El("div", "edit-row", ui.Each(header, func(_ int, name string) ui.Node { return ui.Say("span", "field-name", name) })...),
		ui.El("div", "", lines...), ui.OffIf(add, len(rows) > lesson.MaxRows, "A lesson's table has no room for more")).Attr("data-columns", len(header))
}
