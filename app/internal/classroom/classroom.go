// Package classroom is the lesson screen. It runs the jobs of a step, asks for
// a prediction, and lets the stage show the answer.
package classroom

import (
	"errors"
	"strings"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// noGuess is the guess of a learner who has not predicted.
const noGuess = -1

// Classroom runs the jobs of the learner's place, and holds what came of them.
type Classroom struct {
	journey
	host  *host.Host
	runs  runs
	drill drill
	desk  desk
	// PickedFile is called when the open exercise's input with that test id has a file for a side.
	PickedFile func(input string, side spec.Side)

	// outcome is nil until the step's jobs have run, and if one failed.
	outcome *lesson.Outcome
	failure error
	printed []string
	// explorer is nil in a step that shows charts.
	explorer *stage.Explorer

	guess    int
	revealed bool
	// problem says why a link could not be opened or a picture saved.
	problem string
	// shared is the link that was last handed out, and copied says that the clipboard took it.
	shared  string
	copied  bool
	unwatch func()
}

// New returns a classroom with no lesson open.
func New(h *host.Host) *Classroom {
	c := &Classroom{host: h, runs: runs{host: h}, drill: drill{host: h}, unwatch: func() {},
		journey: journey{left: map[int]lesson.Place{}, lastExercise: len(lesson.All)}}
	c.desk.room = c
	return c
}

// IsLink reports whether a URL's fragment, without its #, names a lesson.
func IsLink(fragment string) bool { return strings.HasPrefix(fragment, "lesson=") }

// Open goes to the place that a link names, or without one to where the learner was.
func (c *Classroom) Open(fragment string) {
	place, problem := c.place, ""
	if fragment != "" {
		place, problem = lesson.ParseLink(fragment)
		place.KeepPrivate(new(c.placeIn(place.LessonNumber)))
	}
	c.unwatch()
	c.unwatch = screen.Watch(func() { c.host.Post(func() {}) })
	c.enter(place)
	if problem != "" {
		c.problem = "That link could not be opened. " + problem + " Here is the first lesson instead."
	}
}

// visit goes to another lesson, as the learner left it.
func (c *Classroom) visit(number int) {
	if number != c.place.LessonNumber {
		c.enter(c.placeIn(number))
	}
}

// Close stops timers and jobs, and frees their tables and results.
func (c *Classroom) Close() {
	c.unwatch()
	c.unwatch = func() {}
	c.forget()
	c.desk.checking.Stop()
	c.runs.clear()
}

// forget drops all that was shown of the last runs.
func (c *Classroom) forget() {
	c.resetDrill()
	if c.explorer != nil {
		c.explorer.Close()
	}
	c.outcome, c.failure, c.explorer, c.printed = nil, nil, nil, nil
}

func (c *Classroom) enter(place lesson.Place) {
	c.forget()
	c.moveTo(place)
	c.revealed, c.problem = false, ""
	c.desk.clear()
	c.rerun()
}

func (c *Classroom) goTo(step int) {
	c.place.GoTo(step)
	c.enter(c.place)
}

// rerun leaves the old picture up until the new one is ready.
func (c *Classroom) rerun() {
	c.resetDrill()
	c.guess, c.shared = noGuess, ""
	if c.place.Lesson().Exercise != nil {
		c.desk.rerun()
		return
	}
	c.load(c.place.Jobs())
}

func (c *Classroom) load(jobs []lesson.Job) {
	c.runs.load(jobs, func(runs []*lesson.Run) { c.present(jobs[0], runs) })
}

func (c *Classroom) present(job lesson.Job, runs []*lesson.Run) {
	first := c.outcome == nil
	c.forget()
	c.printed = runs[0].Printed
	for i, r := range runs {
		// A lesson may ask for a join that the engine refuses, to show the refusal.
		refusal, ok := errors.AsType[*fault.Error](r.Err)
		if refused := i > 0 && ok && refusal.Kind == fault.Usage; r.Err != nil && !refused {
			c.failure = r.Err
			return
		}
	}
	c.outcome = &lesson.Outcome{Run: runs[0], Runs: runs, Job: job}
	step := c.place.Step()
	if step.Charts != nil {
		return
	}
	if job.IsProgram() || c.place.Lesson().GroupBy != "" {
		c.explorer = stage.NewCallExplorer(c.host, c.outcome.Finished, job.Program.Code)
	} else {
		c.explorer = stage.NewExplorer(c.host, c.outcome.Joined)
	}
	c.explorer.Embedded = true
	switch {
	case job.IsProgram():
	case c.question() != nil && !c.revealed:
		c.explorer.Show(step.From)
	case first:
		c.explorer.Play(step.From, step.To)
	default:
		c.explorer.Show(step.To)
	}
	if step.Follow != nil && c.misfit() == "" {
		if row := step.Follow(c.outcome); row != nil {
			c.explorer.Follow(row.Side, row.Row)
		}
	}
}

// misfit says why the step's words do not fit its run, or is "" if they do.
func (c *Classroom) misfit() string {
	switch needs := c.place.Step().Needs; {
	case c.outcome == nil:
	case needs != nil && !needs.Holds(c.outcome):
		return "This step is about " + needs.Subject + ". These knobs and tables make something else."
	case c.explorer != nil && c.explorer.Script() == nil:
		return "This step follows the rows one by one. With these knobs and tables, there are too many rows or splits for that."
	}
	return ""
}

// question is nil if the step has none, or none for these knobs and tables.
func (c *Classroom) question() *lesson.Question {
	if ask := c.place.Step().Ask; ask != nil && c.outcome != nil && c.misfit() == "" {
		return ask(c.outcome)
	}
	return nil
}

// predict takes the learner's guess, or noGuess, and shows what really happens.
func (c *Classroom) predict(guess int) {
	if c.revealed {
		return
	}
	c.guess, c.revealed = guess, true
	if step := c.place.Step(); c.explorer != nil {
		c.explorer.Play(step.From, step.To)
	} else if step.Drill && c.drill.cancel == nil {
		c.startDrill()
	}
}

func (c *Classroom) resetDrill() {
	c.drill.reset()
	if c.outcome != nil {
		c.outcome.Drill = nil
	}
}

func (c *Classroom) startDrill() {
	c.resetDrill()
	c.drill.start(c.place.Jobs()[0], func(ended *lesson.Run) {
		c.outcome.Drill = ended
		c.revealed = true
	})
}

// TakesFiles reports whether the open exercise is in view.
func (c *Classroom) TakesFiles() bool { return c.place.Lesson().TakesFiles() }

// Put gives the open exercise a table.
func (c *Classroom) Put(side spec.Side, table lesson.Table) {
	if c.TakesFiles() {
		c.place.Put(side, table)
		c.desk.checking.Stop()
		c.desk.verdict, c.problem = nil, ""
		c.rerun()
	}
}

func (c *Classroom) turn(knob lesson.Knob, value string) {
	c.place.Turn(knob, value)
	c.rerun()
}

func (c *Classroom) edit(side spec.Side, change func(rows [][]string) [][]string) {
	c.place.Edit(side, change(c.place.Table(side).Cells()))
	c.rerun()
}

func (c *Classroom) reset() {
	c.place.Reset()
	c.rerun()
}
