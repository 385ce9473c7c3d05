package classroom

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (c *Classroom) renderOwnTables() ui.Node {
	return ui.El("div", "own-tables", c.renderOwnTable(spec.Left), c.renderOwnTable(spec.Right))
}

func (c *Classroom) renderOwnTable(side spec.Side) ui.Node {
	table, id := c.place.Table(side), "exercise-"+side.String()+"-file"
	input := ui.El("input", "spoken").Attr("type", "file").Attr("tabindex", -1).Attr("aria-hidden", "true")
	ui.On(ui.TestID(input, id), "change", func(app.Event) { c.PickedFile(id, side) })
	choose := ui.Button("small", "Choose a file", func() { ui.Document().Call("querySelector", `[data-testid="`+id+`"]`).Call("click") })
	var body ui.Node
	switch {
	case table.Name == "":
		body = ui.Say("p", "field-name", "No second table")
	case table.File != nil:
		body = ui.El("div", "", ui.Say("p", "field-name", table.Name), ui.Say("p", "fine", c.columnsOf(side)))
	default:
		box := ui.Value(ui.El("textarea", "").Attr("rows", 4).Attr("wrap", "off").Attr("spellcheck", "false"), table.Text)
		body = ui.Field(table.Name, ui.TestID(ui.OnChange(box, func(text string) { c.retype(side, text) }), "exercise-"+side.String()+"-text"))
	}
	return ui.El("div", "stack tight", body, ui.El("div", "row", input, choose.Attr("aria-label", "Choose a file: "+side.String()+" table"),
		ui.If(side == spec.Right && table.Name != "", func() ui.Node { return ui.Button("quiet small", "Remove", func() { c.Put(side, lesson.Table{}) }) }))).
		Attr("data-side", int(side))
}

// columnsOf names a file's columns, once a run has read them.
func (c *Classroom) columnsOf(side spec.Side) string {
	if c.outcome == nil || c.outcome.Job.Tables[side] != c.place.Table(side) {
		return "print(row) shows its columns."
	}
	return "Its columns are " + human.List(c.outcome.Trace.Columns[side]) + "."
}

func (c *Classroom) retype(side spec.Side, text string) {
	table := c.place.Table(side)
	table.Text = text
	if lesson.IsText(text) {
		c.Put(side, table)
	} else {
		c.problem = "A table that is typed or pasted may have " + human.Size(lesson.MaxText) + ". Save a larger one as a file, and choose that."
	}
}
