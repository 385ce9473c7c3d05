package classroom

import (
	"context"
	"strconv"
	"strings"
	"time"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// setter makes an assignment of a teacher's draft, whose code is the solution.
type setter struct {
	room *Classroom
	// made is the last assignment. It stands only as long as the draft is what it was made from.
	made     *assignment.Assignment
	madeFrom makings
}

// makings are all that goes into an assignment.
type makings struct {
	lesson.Draft
	solution string
	tables   [2]lesson.Table
}

func (s *setter) makings() makings {
	place := &s.room.place
	return makings{lesson.Draft{Brief: s.brief(), Demands: place.Draft.Demands}, place.Code(), place.Jobs()[0].Tables}
}

func (s *setter) brief() assignment.Brief {
	brief := s.room.place.Draft.Brief
	if s.room.place.Draft == (lesson.Draft{}) {
		brief.Starter = lesson.Skeleton
	}
	return brief
}

// current is nil unless an assignment was made from the draft as it stands.
func (s *setter) current() *assignment.Assignment {
	if s.madeFrom != s.makings() {
		return nil
	}
	return s.made
}

func (s *setter) start() { s.startWith(lesson.Content{}) }

// startFromExercise takes the open exercise's tables, and its code as the solution.
func (s *setter) startFromExercise() {
	content := s.room.place.Content()
	content.Code = new(s.room.place.Code())
	s.startWith(content)
	s.room.keep()
}

func (s *setter) startWith(own lesson.Content) {
	variant := strconv.FormatInt(time.Now().UnixNano(), 36)
	s.room.enter(lesson.Place{LessonNumber: lesson.Setting, Work: lesson.Work{Variant: variant, Own: own}})
}

func (s *setter) change(edit func(*lesson.Draft)) {
	s.room.place.Draft.Brief = s.brief()
	edit(&s.room.place.Draft)
	s.room.keep()
}

func (s *setter) writeStarter(code string) { s.change(func(d *lesson.Draft) { d.Starter = code }) }

// lacking says why no assignment can be made yet, or is "".
func (s *setter) lacking() string {
	switch brief := s.brief(); {
	case strings.TrimSpace(brief.Title) == "":
		return "Give the assignment a title first."
	case strings.TrimSpace(brief.Task) == "":
		return "Write the task first. Say which cells a row has, and in which order."
	}
	return ""
}

func (s *setter) make() {
	s.made = nil
	if lacking := s.lacking(); lacking != "" {
		s.room.desk.allow()
		s.room.desk.verdict = &report.Verdict{Problem: lacking}
		return
	}
	eng, from := s.room.host.Engine, s.makings()
	var made *assignment.Assignment
	s.room.desk.judge(func(ctx context.Context, job engine.Job) (*report.Verdict, error) {
		rubric, verdict, err := eng.MakeRubric(ctx, job, from.solution, from.Demands)
		if rubric == nil {
			return verdict, err
		}
		if err := checkStarter(ctx, eng, rubric, from.Starter); err != nil {
			return nil, err
		}
		made = assignment.New(from.Brief, rubric)
		return verdict, nil
	}, func() {
		if made != nil {
			s.keep(made, from)
		}
	})
}

func (s *setter) keep(made *assignment.Assignment, from makings) {
	work := s.room.workOn(made)
	work.SetAt = time.Now().UnixMilli()
	s.room.shelf.Keep(&work)
	// A change to the tables would have stopped the making, so these are the ones that it read.
	s.room.place.KeepRowsOf(made.Whole().Tables)
	s.room.keep()
	s.made = made
	s.madeFrom = from
	s.madeFrom.tables = s.makings().tables
}

func checkStarter(ctx context.Context, eng *engine.Engine, rubric *report.Rubric, starter string) error {
	verdict, err := markOne(ctx, eng, rubric, starter)
	if err == nil && verdict.Passed {
		return fault.New(fault.Usage, "The starter passes already, so it would give the solution away").Try("Leave something for the students to write.")
	}
	return err
}

// saveDraft downloads the teacher's own copy, which has the solution.
func (s *setter) saveDraft() {
	for _, side := range spec.Sides {
		if table := s.room.place.Table(side); table.IsFile {
			s.room.desk.verdict = &report.Verdict{Problem: "Make the assignment first, or the copy would lack " + table.Name + "."}
			return
		}
	}
	entry := &shelf.Entry{Place: s.room.place, Changed: time.Now()}
	entry.Versions = nil
	s.room.save(assignment.FileName(entry.Draft.Title, "SOLUTION"), shelf.Encode(entry))
}
