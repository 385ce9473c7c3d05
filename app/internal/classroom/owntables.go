package classroom

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// ownTablesView takes the learner's tables for the open exercise.
type ownTablesView struct{ room *Classroom }

func (v ownTablesView) render() ui.Node {
	return ui.El("div", "stack tight", ui.El("div", "own-tables", v.renderOwnTable(spec.Left), v.renderOwnTable(spec.Right)), keptView(v).renderTablesReset())
}

// fileButton opens the browser's dialog for an input with a test id, and calls picked once that has files.
func fileButton(class, label, id string, isForMany bool, picked func()) (input, button ui.Element) {
	input = ui.El("input", "spoken").Attr("type", "file").Attr("multiple", isForMany).Attr("tabindex", -1).Attr("aria-hidden", "true")
	ui.On(ui.TestID(input, id), "change", func(app.Event) { picked() })
	return input, ui.Button(class, label, func() { ui.Document().Call("querySelector", `[data-testid="`+id+`"]`).Call("click") })
}

func (v ownTablesView) renderOwnTable(side spec.Side) ui.Node {
	table, id := v.room.place.Table(side), "exercise-"+side.String()+"-file"
	input, choose := fileButton("small", "Choose a file", id, false, func() { v.room.PickedFile(id, side) })
	var body ui.Node
	switch {
	case table.Name == "":
		body = ui.Say("p", "field-name", "No second table")
	case table.IsMissing():
		body = ui.El("div", "", ui.Say("p", "field-name", table.Name), ui.Say("p", "fine", "Choose this file. It is too long, or no plain text, so only its name was kept."))
	case !table.IsShort():
		body = ui.El("div", "", ui.Say("p", "field-name", table.Name), ui.Say("p", "fine", v.columnsOf(side)))
	default:
		box := ui.Value(ui.El("textarea", "").Attr("rows", 4).Attr("wrap", "off").Attr("spellcheck", "false"), table.Text)
		body = ui.Field(table.Name, ui.TestID(ui.OnChange(box, func(text string) { v.retype(side, text) }), "exercise-"+side.String()+"-text"))
	}
	return ui.El("div", "stack tight", body, ui.If(table.Name != "" && !table.IsMissing(), func() ui.Node { return v.renderReading(side) }),
		ui.El("div", "row", input, choose.Attr("aria-label", "Choose a file: "+side.String()+" table"),
			ui.If(side == spec.Right && table.Name != "", func() ui.Node { return ui.Button("quiet small", "Remove", func() { v.room.Put(side, lesson.Table{}) }) }))).
		Attr("data-side", int(side))
}

func (v ownTablesView) renderReading(side spec.Side) ui.Node {
	table := v.room.place.Table(side)
	forms := []ui.Choice[lesson.Form]{{Label: "A table"}, {Value: "comma", Label: "Cells between commas"}, {Value: "semicolon", Label: "Cells between semicolons"},
		{Value: "tab", Label: "Cells between tabs"}, {Value: lesson.Lines, Label: "Lines of prose"}}
	if table.Form == lesson.Plain {
		forms[0].Value = lesson.Plain
	}
	form := ui.Select(table.Form, forms, func(form lesson.Form) {
		table.Form = form
		v.room.Put(side, table)
	})
	return ui.El("div", "stack tight", ui.Field("Read as", ui.TestID(form, "exercise-"+side.String()+"-form")),
		ui.If(table.IsFile, func() ui.Node {
			return ui.Field("Encoding", ui.Select(table.Encoding, append([]ui.Choice[string]{{Label: "Automatic"}}, kit.Encodings...), func(encoding string) {
				table.Encoding = encoding
				v.room.Put(side, table)
			}))
		}),
		ui.If(table.Form == lesson.Lines && table.IsShort(), func() ui.Node { return ui.Say("p", "fine", `Each line comes as row["line"].`) }))
}

// columnsOf names a file's columns, once a run has read them.
func (v ownTablesView) columnsOf(side spec.Side) string {
	if v.room.outcome == nil || v.room.outcome.Job.Tables[side] != v.room.place.Table(side) {
		return "print(row) shows its columns."
	}
	return "Its columns are " + human.List(v.room.outcome.Trace.Columns[side]) + "."
}

func (v ownTablesView) retype(side spec.Side, text string) {
	table := v.room.place.Table(side)
	table.Text = text
	if table.IsShort() && lesson.IsText(text) {
		v.room.Put(side, table)
	} else {
		v.room.problem = "A table that is typed or pasted may have " + human.Size(lesson.MaxText) + ". Save a larger one as a file, and choose that."
	}
}
