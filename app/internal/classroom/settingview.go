package classroom

import (
	"strconv"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
)

// settingView draws a teacher's draft.
type settingView struct{ room *Classroom }

func (v settingView) render() ui.Node {
	s := &v.room.setter
	brief := s.brief()
	title := ui.OnInput(ui.El("input", "").Attr("type", "text").Attr("maxlength", assignment.MaxTitle), brief.Title, func(text string) {
		s.change(func(d *lesson.Draft) { d.Title = text })
	})
	task := ui.OnInput(ui.El("textarea", "prose").Attr("rows", 4).Attr("maxlength", assignment.MaxTask), brief.Task, func(text string) {
		s.change(func(d *lesson.Draft) { d.Task = text })
	}).Attr("placeholder", "What should the program write? Name a row's cells in their order.")
	part := func(name, text string) ui.Node {
		return ui.El("div", "desk-part", ui.Say("h3", "", name), ui.Say("p", "fine", text))
	}
	return ui.El("section", "card stack tight lesson-step desk",
		ui.Say("h2", "", "What students get"),
		ui.Field("Title", ui.TestID(title, "assignment-title")), ui.Field("Task", ui.TestID(task, "assignment-task")),
		part("Tables", "Students get all their rows. Check runs on them and on parts of them, so put in the cases that matter: repeats, ties, rows without a partner."),
		ownTablesView(v).render(),
		part("Starter", "The code that students begin with."), editor(v).renderStarter(),
		v.renderDemands(),
		ui.El("div", "desk-part question", ui.Say("h2", "", "Your solution"), ui.Say("p", "fine", "It stays in this browser. Students get only the rows that it writes.")),
		deskView(v).renderCode("Your solution", ui.TestID(ui.Button("primary", "Make the assignment", s.make), "assignment-make")),
		ui.El("div", "", ui.If(s.current() != nil, v.renderMade)).Attr("role", "status"),
		ui.El("div", "stack tight question", deskView(v).renderReference(),
			ui.El("div", "row", ui.TestID(ui.Button("quiet small", "Save my own copy, with the solution", s.saveDraft), "draft-save")))).Attr("tabindex", -1)
}

func (v settingView) renderDemands() ui.Node {
	s, demands := &v.room.setter, v.room.place.Draft.Demands
	shape := ui.Select(spec.Demands{MapOnly: demands.MapOnly, Combiner: demands.Combiner}, []ui.Choice[spec.Demands]{
		{Label: "Any"},
		{Value: spec.Demands{MapOnly: true}, Label: "Map-only"},
		{Value: spec.Demands{Combiner: true}, Label: "With a combiner"},
	}, func(chosen spec.Demands) {
		chosen.MaxShuffled = v.room.place.Draft.Demands.MaxShuffled
		s.change(func(d *lesson.Draft) { d.Demands = chosen })
	})
	most := ""
	if demands.MaxShuffled > 0 {
		most = strconv.FormatInt(demands.MaxShuffled, 10)
	}
	limit := ui.Input("number", most, func(text string) {
		records, _ := strconv.ParseInt(text, 10, 64) // An empty box is no limit.
		s.change(func(d *lesson.Draft) { d.Demands.MaxShuffled = max(records, 0) })
	}).Attr("min", 1).Attr("placeholder", "No limit")
	return ui.El("div", "own-tables", ui.Field("Kind of job", ui.TestID(shape, "demand-kind")), ui.Field("Most records shuffled", ui.TestID(limit, "demand-limit")))
}

func (v settingView) renderMade() ui.Node {
	a := v.room.setter.current()
	return ui.TestID(ui.El("div", "notice", ui.Say("h3", "", "Ready for your students"),
		renderSending(v.room, a, "assignment", "The tables are too large for a link. Send the file: students drop it on this page."),
		ui.El("div", "row",
			ui.TestID(ui.Button("quiet small", "See it as a student", func() { v.room.openAssignment(a) }), "assignment-try"),
			ui.TestID(ui.Button("quiet small", "Mark hand-ins", func() { v.room.startMarking(a) }), "assignment-mark"))), "assignment-made")
}

// parcel is an assignment or a hand-in.
type parcel interface {
	Link() string
	File() []byte
	FileName() string
}

// renderSending offers a parcel as a link, if it fits one, and as a file. id starts their test ids.
func renderSending(room *Classroom, p parcel, id, tooLarge string) ui.Node {
	save := ui.TestID(ui.Button("small", "Save the file", func() {
		room.desk.keepVersion()
		room.save(p.FileName(), p.File())
	}), id+"-save")
	fragment := p.Link()
	if fragment == "" {
		return ui.El("div", "stack tight", ui.Say("p", "", tooLarge), ui.El("div", "row", save))
	}
	link := ui.Link(fragment)
	label := "Copy the link"
	if room.sent == link {
		label = "Copied"
	}
	return ui.El("div", "stack tight", linkField("Send the link or the file. Both hold the same.", link, id+"-link"),
		ui.El("div", "row", ui.Button("small", label, func() {
			room.desk.keepVersion()
			if ui.Copy(link) {
				room.sent = link
			}
		}), save))
}
