// Package classroom is the lesson screen. It runs the jobs of a step, asks for
// a prediction, and lets the stage show the answer.
package classroom

import (
	"errors"
	"strings"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/marks"
	"mrjoin/app/internal/classroom/shelf"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Classroom runs the jobs of the learner's place, and holds what came of them.
type Classroom struct {
	journey
	host   *host.Host
	runs   runs
	drill  drill
	desk   desk
	setter setter
	class  *marks.Class
	// opened is the hand-in that is on the desk, and pasted has links that are not in the class yet.
	opened *marks.Row
	pasted string
	// PickedFile is called when the open exercise's input with that test id has a file for a side.
	PickedFile func(input string, side spec.Side)
	// PickedClasswork is called when such an input has files for TakeClasswork.
	PickedClasswork func(input string)

	// outcome is nil until the step's jobs have run, and if one failed.
	outcome *lesson.Outcome
	failure error
	printed []string
	// explorer is nil in a step that shows charts.
	explorer *stage.Explorer

	// clearing is the key of the work that the learner is asked about, before it is cleared.
	clearing string
	// problem says why a link could not be opened or a picture saved.
	problem string
	// shared is the link that was last handed out, and copied says that the clipboard took it.
	shared string
	copied bool
	// sent is the link of an assignment or a hand-in that was last copied.
	sent    string
	unwatch func()
}

// New returns a classroom with no lesson open.
func New(h *host.Host) *Classroom {
	c := &Classroom{host: h, runs: runs{host: h}, drill: drill{host: h}, unwatch: func() {},
		class: marks.New(h), journey: journey{shelf: shelf.New(h.Lasting), left: map[int]lesson.Place{}}}
	c.desk.room = c
	c.setter.room = c
	return c
}

// IsLink reports whether a URL's fragment, without its #, names a lesson.
func IsLink(fragment string) bool { return strings.HasPrefix(fragment, "lesson=") }

// Open goes to the place that an address names, or without one to where the learner was.
func (c *Classroom) Open(address Address) {
	place, problem := c.placeIn(c.place.LessonNumber), ""
	if address.Fragment != "" {
		place, problem = c.placeAt(address)
	}
	c.unwatch()
	c.unwatch = screen.Watch(func() { c.host.Post(func() {}) })
	c.enter(place)
	if problem != "" {
		c.problem = "That link could not be opened. " + problem + " Here is the first lesson instead."
	}
}

// Address shows the present place again.
func (c *Classroom) Address() Address { return addressOf(c.placeNow(false)) }

// placeNow has the stage's moment, unless that is where the step leaves it anyway.
func (c *Classroom) placeNow(evenInPlay bool) lesson.Place {
	place := c.place
	if c.explorer == nil || c.explorer.Script() == nil || c.desk.onFailing {
		return place
	}
	frame, isPlaying := c.explorer.Moment()
	if frame != c.explorer.Script().End(c.restingPhase()) && (evenInPlay || !isPlaying) {
		place.Moment = frame + 1
	}
	return place
}

func (c *Classroom) restingPhase() replay.Phase {
	if c.question() != nil && !c.isRevealed() {
		return c.place.Step().From
	}
	return c.place.Step().To
}

func (c *Classroom) isRevealed() bool {
	_, isRevealed := c.place.Guess()
	return isRevealed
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
	c.class.Stop()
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
	c.problem = ""
	if place.LessonNumber == lesson.Assigned && place.Assignment == nil {
		place = lesson.Place{LessonNumber: lesson.Overview}
		c.problem = "That assignment is not in this browser. Open its file here."
	}
	c.moveTo(place)
	c.clearing = ""
	if place.LessonNumber == lesson.Marking {
		c.enterMarking()
	}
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
	c.shared = ""
	switch {
	case c.place.LessonNumber == lesson.Overview:
		c.runs.clear()
	case c.place.Lesson().Exercise != nil:
		c.desk.rerun()
	default:
		c.load(c.place.Jobs())
	}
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
	case first && c.restingPhase() == step.To:
		c.explorer.Play(step.From, step.To)
	default:
		c.explorer.Show(c.restingPhase())
	}
	if step.Follow != nil && c.misfit() == "" {
		if row := step.Follow(c.outcome); row != nil {
			c.explorer.Follow(row.Side, row.Row)
		}
	}
	if c.place.Moment > 0 {
		c.explorer.ShowMoment(c.place.Moment - 1)
		c.place.Moment = 0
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

// predict takes the learner's guess, or lesson.NoGuess, and shows what really happens.
func (c *Classroom) predict(guess int) {
	if c.isRevealed() {
		return
	}
	c.place.Predict(guess)
	if step := c.place.Step(); c.explorer != nil {
		c.explorer.Play(step.From, step.To)
	} else if step.Drill && c.drill.cancel == nil {
		c.startDrill()
	}
}

func (c *Classroom) askAgain() {
	c.place.AskAgain()
	c.enter(c.place)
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
		guess, _ := c.place.Guess()
		c.place.Predict(guess)
	})
}
