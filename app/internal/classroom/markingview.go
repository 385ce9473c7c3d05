package classroom

import (
	"fmt"
	"slices"
	"time"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/marks"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// markingView draws a class's hand-ins.
type markingView struct{ room *Classroom }

func (v markingView) render() ui.Node {
	class := v.room.class
	return ui.El("div", "stack",
		ui.El("section", "card marking-in", v.renderAssignment(), v.renderIntake()),
		ui.If(class.Failure != nil, func() ui.Node {
			return ui.Say("p", "notice bad", fault.From(class.Failure).Message()).Attr("role", "alert")
		}),
		ui.If(class.Rows != nil, func() ui.Node { return ui.El("section", "card stack tight", v.renderSummary(), v.renderTable()) }))
}

func (v markingView) renderAssignment() ui.Node {
	chosen := v.room.class.Assignment
	choices := []ui.Choice[*assignment.Assignment]{{Value: chosen, Label: "Choose one…"}}
	if chosen != nil {
		choices[0].Label = chosen.Title + " (from a link or a file)"
	}
	setHere := v.room.shelf.SetHere()
	for _, entry := range v.room.shelf.In(lesson.Assigned) {
		label := entry.Assignment.Title + " (" + originOf(entry, setHere) + ")"
		if v.room.class.IsAgainst(entry.Assignment) {
			choices[0].Label = label
		} else {
			choices = append(choices, ui.Choice[*assignment.Assignment]{Value: entry.Assignment, Label: label})
		}
	}
	list := ui.Select(chosen, choices, func(a *assignment.Assignment) {
		if a != nil {
			v.room.markAgainst(a)
		}
	})
	return ui.El("div", "stack tight", ui.Say("h2", "", "Your assignment"), ui.Field("Mark against", ui.TestID(list, "marking-assignment")),
		ui.Say("p", "fine", "If it is not in the list, drop or paste the file or link that you sent out. A hand-in holds only a name and code, so it has no say in its mark."))
}

// originOf tells apart the versions of an assignment.
func originOf(entry *shelf.Entry, setHere []*shelf.Entry) string {
	versions := lists.Only(setHere, func(other *shelf.Entry) bool { return other.Assignment.Title == entry.Assignment.Title })
	age := slices.Index(versions, entry)
	if age < 0 {
		return "from a link or a file"
	}
	origin := "set here on " + spellTime(time.UnixMilli(entry.SetAt))
	if len(versions) > 1 {
		return fmt.Sprintf("version %d of %d, %s", len(versions)-age, len(versions), origin)
	}
	return origin
}

func (v markingView) renderIntake() ui.Node {
	box := ui.OnInput(ui.El("textarea", "").Attr("rows", 2).Attr("spellcheck", "false"), v.room.pasted, func(text string) { v.room.pasted = text })
	add := ui.Button("small", "Add the links", func() {
		items := assignment.InLinks(v.room.pasted)
		if items != nil {
			v.room.pasted = ""
		}
		v.room.TakeClasswork(items)
	})
	return ui.El("div", "stack tight", ui.Say("h2", "", "Hand-ins"),
		ui.Field("Drop files, a folder or a zip file anywhere on this page, or paste links here", ui.TestID(box, "marking-links")),
		ui.El("div", "row", append(classworkButton(v.room, "small", "Choose files", "marking-files"),
			ui.TestID(ui.OffIf(add, v.room.pasted == "", "Paste some links first"), "marking-add"))...))
}

func (v markingView) renderSummary() ui.Node {
	class := v.room.class
	unmarked := len(class.Unmarked())
	var action ui.Node
	switch {
	case class.IsMarking():
		action = ui.TestID(ui.Button("small", "Stop", class.Stop), "marking-stop")
	case class.Assignment == nil:
		action = ui.Text("")
	case unmarked > 0:
		action = ui.TestID(ui.Button("primary small", "Mark "+human.Count(unmarked, "hand-in"), class.Mark), "marking-start")
	default:
		action = ui.TestID(ui.Button("primary small", "Save the table", class.Save), "marking-save")
	}
	return ui.El("div", "row apart", ui.TestID(ui.Say("p", "lesson-told", class.Summary()).Attr("role", "status"), "marking-summary"),
		ui.El("div", "row", action, ui.Button("quiet small", "Empty the table", func() {
			class.Clear()
			v.room.closeHandIn()
		})))
}

func (v markingView) renderTable() ui.Node {
	head := lists.Map([]string{"Name", "Result", "First failure", "Records shuffled"}, func(name string) ui.Node { return ui.Say("th", "", name).Attr("scope", "col") })
	table := ui.El("table", "marks", ui.El("thead", "", ui.El("tr", "", head...)), ui.El("tbody", "", ui.Each(v.room.class.Rows, v.renderRow)...))
	return ui.El("div", "marks-box", ui.TestID(table, "marks")).Attr("tabindex", 0).Attr("role", "region").Attr("aria-label", "Marks")
}

func (v markingView) renderRow(_ int, row *marks.Row) ui.Node {
	name := ui.Text(row.Name())
	if row.Verdict != nil {
		name = ui.TestID(ui.Button("quiet small", row.Name(), func() { v.open(row) }).Attr("aria-pressed", fmt.Sprint(row == v.room.opened)), "marks-open")
	}
	return ui.El("tr", "", ui.El("th", "", name).Attr("scope", "row").Attr("title", row.Source),
		ui.El("td", "", ui.Say("span", "", row.Result()).Attr("data-result", row.Result())),
		ui.El("td", "", ui.Say("b", "", v.room.class.Remark(row)), ui.Text(" "+row.Failure())),
		ui.Say("td", "", row.Shuffled()))
}

func (v markingView) open(row *marks.Row) {
	v.room.openHandIn(row)
	screen.ScrollTo(".desk")
	ui.FocusSoon(".desk")
}

func (v markingView) renderOpened() ui.Node {
	marked := lists.Only(v.room.class.Rows, func(row *marks.Row) bool { return row.Verdict != nil })
	at := slices.Index(marked, v.room.opened)
	turn := func(label string, to int) ui.Node {
		return ui.OffIf(ui.Button("small", label, func() { v.room.openHandIn(marked[to]) }), to < 0 || to >= len(marked), "There is no further hand-in")
	}
	return ui.El("section", "card stack tight lesson-step desk",
		ui.El("div", "row apart", ui.TestID(ui.Say("h2", "", v.room.opened.Name()), "hand-in-name"), ui.El("div", "row", turn("Previous", at-1), turn("Next", at+1))),
		ui.Say("p", "fine", "What you change here is not kept, and leaves the mark as it is."),
		deskView(v).renderCode("The code that was handed in", deskView(v).checkButton()),
		ui.El("div", "question", deskView(v).renderReference())).Attr("tabindex", -1)
}
