package classroom

import (
	"fmt"
	"strings"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// assignedView draws an assignment for a student.
type assignedView struct{ room *Classroom }

func (v assignedView) render() ui.Node {
	a := v.room.place.Assignment
	whole := a.Whole()
	return ui.El("section", "card stack tight lesson-step desk",
		ui.TestID(ui.Say("h2", "", a.Title), "assignment-heading"), ui.Say("p", "task", a.Task),
		ui.If(a.Demands != spec.Demands{}, func() ui.Node { return ui.TestID(ui.Say("p", "lesson-told", spellDemands(a.Demands)), "demands") }),
		ui.Say("p", "fine", lists.InWords(whole.Tables, " ", func(table report.Sample) string { return spellColumns(table.Name, table.Header) })),
		ui.Details("The tables, and the rows that are expected", ui.El("div", "internals", append(renderTables(whole.Tables), renderResult("Expected, in any order", whole.Expected))...)),
		v.renderWhose(),
		deskView(v).renderCode("Your code", deskView(v).checkButton()),
		v.renderHandIn(),
		ui.El("div", "question", deskView(v).renderReference())).Attr("tabindex", -1)
}

// renderWhose says where the code in the editor comes from, as a computer may be shared and an assignment corrected.
func (v assignedView) renderWhose() ui.Node {
	place := &v.room.place
	later := v.room.shelf.LaterWork(place)
	whose := "This browser has kept earlier work on this assignment."
	if name := strings.TrimSpace(place.Student); name != "" {
		whose = "This is the work of " + name + "."
	}
	return ui.El("div", "stack tight",
		ui.If(v.room.desk.wasBegun, func() ui.Node {
			return ui.TestID(ui.El("div", "row apart run-note", ui.Say("p", "fine", whose), keptView(v).renderClear(*place, "Not yours? Clear it")), "whose-work")
		}),
		ui.If(place.IsCarriedOver, func() ui.Node {
			return ui.Say("p", "notice", "Your code is carried over from another assignment with this title. Check it again, or start over.")
		}),
		ui.If(later != nil, func() ui.Node {
			return ui.TestID(ui.El("div", "notice warn", ui.Say("p", "", "You have later work on another version of this assignment."),
				ui.El("div", "row", ui.Button("small", "Open that one", func() { v.room.enter(later.Place) }))), "newer-work")
		}))
}

func spellDemands(demands spec.Demands) string {
	var sentences []string
	if demands.MapOnly {
		sentences = append(sentences, "It must be a map-only job, without reduce.")
	}
	if demands.Combiner {
		sentences = append(sentences, "It needs a combiner that shrinks the shuffle.")
	}
	if demands.MaxShuffled > 0 {
		sentences = append(sentences, "From the whole tables, two mappers may shuffle at most "+human.Count(demands.MaxShuffled, "record")+".")
	}
	return strings.Join(sentences, " ")
}

func (v assignedView) renderHandIn() ui.Node {
	place := &v.room.place
	name := ui.OnInput(ui.El("input", "").Attr("type", "text").Attr("autocomplete", "name").Attr("maxlength", assignment.MaxTitle), place.Student, func(text string) {
		place.Student = text
		v.room.keep()
	})
	student := strings.TrimSpace(place.Student)
	return ui.El("div", "stack tight question", ui.Say("h3", "", "Hand in"),
		ui.Field("Your name", ui.TestID(name, "student-name")),
		ui.If(student == "", func() ui.Node {
			return ui.Say("p", "fine", "With your name, you get a link and a file to send to your teacher.")
		}),
		ui.If(student != "", func() ui.Node {
			return ui.El("div", "stack tight", renderSending(v.room, place.Assignment.Answer(student, place.Code()), "hand-in", "The code is too long for a link. Send the file."),
				ui.Say("p", "fine", v.standing()))
		}))
}

func (v assignedView) standing() string {
	const how = "Nothing is sent from here. It holds your name and your code as it is now, which "
	switch verdict := v.room.desk.verdict; {
	case verdict == nil || v.room.desk.isStale():
		return how + "you have not checked."
	case verdict.Passed:
		return how + "passes."
	}
	return how + "does not pass yet."
}

// renderInputChoice picks the input on the stage, as the whole tables may be too large for it.
func (v assignedView) renderInputChoice() ui.Node {
	cases := v.room.place.Assignment.Cases
	var choices []ui.Choice[int]
	for i, one := range cases {
		name := fmt.Sprint("Part ", i+1)
		if i == len(cases)-1 {
			name = "The whole tables"
		}
		sizes := lists.InWords(one.Tables, " and ", func(table report.Sample) string { return human.Number(len(table.Rows)) })
		choices = append(choices, ui.Choice[int]{Value: i, Label: fmt.Sprintf("%s (rows: %s; expected: %s)", name, sizes, human.Number(len(one.Expected)))})
	}
	return ui.El("div", "run-input", ui.Field("Run on", ui.TestID(ui.Select(v.room.desk.input, choices, v.room.desk.runOn), "run-input")))
}
