package classroom

import (
	"slices"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
)

// overview draws the ways into an assignment, and all work that the browser keeps.
type overview struct{ room *Classroom }

func (v overview) render() ui.Node {
	all := v.room.shelf.All()
	list := func(belongs func(*shelf.Entry) bool) ui.Node {
		return keptView(v).renderList(lists.Only(all, belongs), func(entry *shelf.Entry) { v.room.enter(entry.Place) })
	}
	isToDo := func(entry *shelf.Entry) bool { return entry.Assignment != nil && entry.SetAt == 0 }
	isDraft := func(entry *shelf.Entry) bool { return entry.LessonNumber == lesson.Setting }
	isOther := func(entry *shelf.Entry) bool { return entry.LessonNumber < lesson.Overview }
	toMark := keptView(v).renderList(v.room.shelf.SetHere(), func(entry *shelf.Entry) { v.room.startMarking(entry.Assignment) })
	card := func(title, text string, children ...ui.Node) ui.Node {
		return ui.El("section", "card stack tight", append([]ui.Node{ui.Say("h2", "", title), ui.Say("p", "soft", text)}, children...)...)
	}
	return ui.El("div", "stack",
		ui.El("div", "assignment-ways",
			card("Do an assignment", "Open your teacher's link, or drop its file on this page.",
				ui.El("div", "row", classworkButton(v.room, "", "Open a file", "assignment-file")...), list(isToDo)),
			card("Set an assignment", "Write a task and its solution. Students get a link or a file with the rows that are expected, and without your code.",
				ui.El("div", "row", ui.TestID(ui.Button("", "New assignment", v.room.setter.start), "assignment-new")), list(isDraft)),
			card("Mark hand-ins", "Drop a class's files, or paste its links. Each one's code runs again on this device, and you get one table.",
				ui.El("div", "row", ui.TestID(ui.Button("", "Mark hand-ins", func() { v.room.visit(lesson.Marking) }), "assignment-mark")), toMark)),
		ui.If(slices.ContainsFunc(all, isOther), func() ui.Node {
			return card("Your work in the lessons and exercises", "This browser keeps it until you clear it. On a shared computer, do that before you leave.", list(isOther))
		}))
}

func classworkButton(room *Classroom, class, label, id string) []ui.Node {
	input, button := fileButton(class, label, id, true, func() { room.PickedClasswork(id) })
	return []ui.Node{input, button}
}
