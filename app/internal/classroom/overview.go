package classroom

import (
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/ui"
)

// overview draws the ways into an assignment, and all work that the browser keeps.
type overview struct{ room *Classroom }

func (v overview) render() ui.Node {
	all := v.room.shelf.All()
	list := func(from, to int) ui.Node {
		return keptView(v).renderList(lists.Only(all, func(entry *shelf.Entry) bool { return entry.LessonNumber >= from && entry.LessonNumber <= to }))
	}
	card := func(title, text string, children ...ui.Node) ui.Node {
		return ui.El("section", "card stack tight", append([]ui.Node{ui.Say("h2", "", title), ui.Say("p", "soft", text)}, children...)...)
	}
	hasOtherWork := len(lists.Only(all, func(entry *shelf.Entry) bool { return entry.LessonNumber < lesson.Overview })) > 0
	return ui.El("div", "stack",
		ui.El("div", "assignment-ways",
			card("Do an assignment", "Open your teacher's link, or drop its file on this page.",
				ui.El("div", "row", classworkButton(v.room, "", "Open a file", "assignment-file")...), list(lesson.Assigned, lesson.Assigned)),
			card("Set an assignment", "Write a task and its solution. Students get a link or a file with the rows that are due, and without your code.",
				ui.El("div", "row", ui.TestID(ui.Button("", "New assignment", v.room.setter.start), "assignment-new")), list(lesson.Setting, lesson.Setting)),
			card("Mark hand-ins", "Drop a class's files, or paste its links. Each one's code runs again on this device, and you get one table.",
				ui.El("div", "row", ui.TestID(ui.Button("", "Mark hand-ins", func() { v.room.visit(lesson.Marking) }), "assignment-mark")))),
		ui.If(hasOtherWork, func() ui.Node {
			return card("Your work in the lessons and exercises", "This browser keeps it until you clear it. On a shared computer, do that before you leave.", list(0, lesson.Overview-1))
		}))
}

func classworkButton(room *Classroom, class, label, id string) []ui.Node {
	input, button := fileButton(class, label, id, true, func() { room.PickedClasswork(id) })
	return []ui.Node{input, button}
}
