package classroom

import (
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/joincore/spec"
)

// TakesFiles reports whether the open exercise, or a teacher's draft, is in view.
func (c *Classroom) TakesFiles() bool { return c.place.Lesson().TakesFiles() }

// Put gives that a table.
func (c *Classroom) Put(side spec.Side, table lesson.Table) {
	if c.TakesFiles() {
		c.place.Put(side, table)
		c.tablesChanged()
	}
}

func (c *Classroom) edit(side spec.Side, change func(rows [][]string) [][]string) {
	c.place.Edit(side, change(c.place.Table(side).Cells()))
	c.tablesChanged()
}

func (c *Classroom) replaceTables(tables [2]*lesson.Table) {
	c.place.ReplaceTables(tables)
	c.tablesChanged()
}

func (c *Classroom) resetTables() { c.replaceTables([2]*lesson.Table{}) }

// tablesChanged drops a verdict, as Check also runs the code on the tables.
func (c *Classroom) tablesChanged() {
	c.keep()
	c.desk.checking.Stop()
	c.desk.verdict = nil
	c.problem = ""
	c.jobChanged()
}

func (c *Classroom) jobChanged() {
	c.place.DropGuesses()
	c.rerun()
}

func (c *Classroom) turn(knob lesson.Knob, value string) {
	c.place.Turn(knob, value)
	c.jobChanged()
}

func (c *Classroom) resetKnobs() {
	c.place.ResetKnobs()
	c.jobChanged()
}

func (c *Classroom) resetLesson() {
	c.place.ResetKnobs()
	c.resetTables()
}

func (c *Classroom) restore(version lesson.Version) {
	if version.Code != nil {
		c.desk.swapIn(*version.Code)
	} else {
		c.replaceTables(version.Tables)
	}
}

// clearWork forgets some work and its versions for good. A student's goes from all versions of the assignment, or it would be carried over again.
func (c *Classroom) clearWork(place lesson.Place) {
	c.clearing = ""
	c.clearOne(place)
	if place.Assignment != nil && place.SetAt == 0 {
		for _, other := range c.shelf.OtherVersions(&place) {
			if other.SetAt == 0 {
				c.clearOne(other.Place)
			}
		}
	}
	if shelf.Key(&c.place) != shelf.Key(&place) {
		return
	}
	c.place.Work = lesson.Work{Variant: place.Variant, Given: place.Given, Assignment: place.Assignment, SetAt: place.SetAt}
	c.keep()
	c.enter(c.place)
}

func (c *Classroom) clearOne(place lesson.Place) {
	c.shelf.Clear(&place)
	if left := c.left[place.LessonNumber]; shelf.Key(&left) == shelf.Key(&place) {
		delete(c.left, place.LessonNumber)
	}
}
