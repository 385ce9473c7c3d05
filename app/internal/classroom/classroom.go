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
)

// noGuess is the guess of a learner who has not predicted.
const noGuess = -1

// Classroom is the state of the lesson screen.
type Classroom struct {
	host  *host.Host
	place lesson.Place
	runs  runs
	drill drill

	// outcome is nil until the step's jobs have run, and if one failed.
	outcome *lesson.Outcome
	failure error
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
	return &Classroom{host: h, runs: runs{host: h}, unwatch: func() {}}
}

// IsLink reports whether a URL's fragment, without its #, names a lesson.
func IsLink(fragment string) bool { return strings.HasPrefix(fragment, "lesson=") }

// Open goes to the place that a link names, or without one to where the learner was.
func (c *Classroom) Open(fragment string) {
	place, problem := c.place, ""
	if fragment != "" {
		place, problem = lesson.ParseLink(fragment)
	}
	c.unwatch()
	c.unwatch = screen.Watch(func() { c.host.Post(func() {}) })
	c.enter(place)
	if problem != "" {
		c.problem = "That link could not be opened. " + problem + " Here is the first lesson instead."
	}
}

// Close stops timers and jobs, and frees their tables and results.
func (c *Classroom) Close() {
	c.unwatch()
	c.unwatch = func() {}
	c.forget()
	c.runs.clear()
}

// forget drops all that was shown of the last runs.
func (c *Classroom) forget() {
	c.resetDrill()
	if c.explorer != nil {
		c.explorer.Close()
	}
	c.outcome, c.failure, c.explorer = nil, nil, nil
}

func (c *Classroom) enter(place lesson.Place) {
	c.forget()
	c.place, c.revealed, c.problem = place, false, ""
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
	c.runs.load(c.place.Jobs(), c.present)
}

func (c *Classroom) present(runs []*lesson.Run) {
	first := c.outcome == nil
	c.forget()
	for i, r := range runs {
		// A lesson may ask for a join that the engine refuses, to show the refusal.
		refusal, ok := errors.AsType[*fault.Error](r.Err)
		if refused := i > 0 && ok && refusal.Kind == fault.Usage; r.Err != nil && !refused {
			c.failure = r.Err
			return
		}
	}
	c.outcome = &lesson.Outcome{Run: runs[0], Runs: runs}
	step := c.place.Step()
	if step.Charts != nil {
		return
	}
	c.explorer = stage.NewExplorer(c.host, c.outcome.Result)
	c.explorer.Embedded = true
	switch {
	case c.question() != nil && !c.revealed:
		c.explorer.Show(step.From)
	case first:
		c.explorer.Play(step.From, step.To)
	default:
		c.explorer.Show(step.To)
	}
	if step.Follow != nil {
		if row := step.Follow(c.outcome); row != nil {
			c.explorer.Follow(row.Side, row.Row)
		}
	}
}

// question is nil if the step has none, or none for these knobs and tables.
func (c *Classroom) question() *lesson.Question {
	if ask := c.place.Step().Ask; ask != nil && c.outcome != nil {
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
