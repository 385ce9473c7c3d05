package classroom

import (
	"slices"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/marks"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/fault"
)

// OverviewLink opens the screen from which assignments are done, set and marked.
var OverviewLink = new(lesson.Place{LessonNumber: lesson.Overview}).Entrance()

// ExpectsClasswork reports whether any file that is dropped is meant for TakeClasswork.
func (c *Classroom) ExpectsClasswork() bool {
	return c.place.LessonNumber >= lesson.Overview && !c.TakesFiles()
}

// TakeClasswork opens an assignment or a teacher's own copy, or marks hand-ins.
func (c *Classroom) TakeClasswork(items []assignment.Item) {
	c.problem = ""
	isMarking := c.place.LessonNumber == lesson.Marking
	switch {
	case len(items) == 0:
		c.problem = "There is no assignment and no hand-in in that."
	case len(items) == 1 && items[0].Work != nil:
		c.openCopy(items[0])
	case isMarking || len(items) > 1:
		c.takeForMarking(items)
	case items[0].Assignment != nil:
		c.openAssignment(items[0].Assignment)
	case items[0].HandIn == nil:
		c.cannotOpen(items[0].Source, items[0].Err)
	case c.place.Assignment != nil && c.place.Assignment.ID() == items[0].HandIn.Assignment && c.place.SetAt == 0:
		// A student goes on from a hand-in of their own.
		c.place.Student = items[0].HandIn.Name
		c.desk.swapIn(items[0].HandIn.Code)
	default:
		c.takeForMarking(items)
	}
}

func (c *Classroom) cannotOpen(source string, err error) {
	c.problem = "“" + source + "” cannot be opened, as " + err.Error() + "."
}

func (c *Classroom) workOn(a *assignment.Assignment) lesson.Place {
	place := lesson.Place{LessonNumber: lesson.Assigned}
	place.Assign(a)
	c.shelf.Adopt(&place)
	return place
}

func (c *Classroom) openAssignment(a *assignment.Assignment) { c.enter(c.workOn(a)) }

// openCopy leaves the draft that the copy was saved from as it is, since that may be newer.
func (c *Classroom) openCopy(item assignment.Item) {
	saved, err := shelf.Decode(item.Work)
	if err != nil {
		c.cannotOpen(item.Source, err)
		return
	}
	c.setter.startWith(saved.Content())
	c.setter.change(func(draft *lesson.Draft) { *draft = saved.Draft })
}

func (c *Classroom) save(name string, file []byte) {
	if err := c.host.DownloadText(name, string(file)); err != nil {
		c.problem = fault.From(err).Message()
	}
}

// takeForMarking lets no assignment that came among a class's files replace the teacher's.
func (c *Classroom) takeForMarking(items []assignment.Item) {
	c.visit(lesson.Marking)
	given := lists.Only(items, func(item assignment.Item) bool { return item.Assignment != nil })
	c.class.Add(lists.Only(items, func(item assignment.Item) bool { return item.Assignment == nil })...)
	c.guessAssignment()
	if len(given) == 1 && (len(items) == 1 || c.class.Assignment == nil) {
		c.markAgainst(given[0].Assignment)
		return
	}
	c.class.Add(lists.Only(given, func(item assignment.Item) bool { return !c.class.IsAgainst(item.Assignment) })...)
	c.class.Mark()
}

func (c *Classroom) markAgainst(a *assignment.Assignment) {
	if !c.class.IsAgainst(a) {
		c.closeHandIn()
	}
	c.class.Use(a)
	c.class.Mark()
}

// guessAssignment takes the latest with the title that most hand-ins have. It must have been set here, as anyone can send one with other rows.
func (c *Classroom) guessAssignment() {
	if c.class.Assignment != nil {
		return
	}
	most := 0
	for _, entry := range c.shelf.SetHere() {
		if answers := c.class.AnswersTo(entry.Assignment.Title); answers > most {
			most = answers
			c.class.Use(entry.Assignment)
		}
	}
}

// startMarking goes to the table, with an assignment chosen.
func (c *Classroom) startMarking(a *assignment.Assignment) {
	c.class.Use(a)
	c.visit(lesson.Marking)
}

// enterMarking adds the hand-in of a link. Its code waits for a click.
func (c *Classroom) enterMarking() {
	if handIn := c.place.HandIn; handIn != nil && !slices.ContainsFunc(c.class.Rows, func(row *marks.Row) bool { return row.Holds(handIn) }) {
		c.class.Add(assignment.Item{Source: "a link", HandIn: handIn})
		c.guessAssignment()
	}
	c.opened = nil
	c.place = lesson.Place{LessonNumber: lesson.Marking}
}

// openHandIn puts a row's code on the desk, and its run on the stage.
func (c *Classroom) openHandIn(row *marks.Row) {
	c.forget()
	c.opened = row
	c.place.Work = lesson.Work{}
	c.place.Assign(c.class.Assignment)
	// The address stays the table's, and Start over leads back to what was handed in.
	c.place.Variant = ""
	c.place.Given.Code = &row.HandIn.Code
	c.desk.clear()
	c.desk.allow()
	c.desk.takeVerdict(row.Verdict)
}

func (c *Classroom) closeHandIn() { c.enter(lesson.Place{LessonNumber: lesson.Marking}) }
