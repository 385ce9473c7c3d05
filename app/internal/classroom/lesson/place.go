package lesson

import (
	"cmp"
	"maps"
	"slices"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/joincore/spec"
)

// Place is a step of a lesson, and what the learner has done there.
type Place struct {
	// LessonNumber and StepNumber count from 0. The exercises are numbered after the lessons.
	LessonNumber, StepNumber int
	Work
	// Moment is the stage's frame, from 1, or 0 for where the step leaves it.
	Moment int
	// HandIn is set if a link brought one to be marked.
	HandIn *assignment.HandIn

	turned Knobs
	// guesses has an entry for each step whose answer is shown.
	guesses map[int]int
}

// screens has all that a place can be in, by their numbers.
var screens = slices.Concat(All, Exercises, assignmentScreens)

// Lesson is the place's lesson.
func (p *Place) Lesson() *Lesson { return screens[p.LessonNumber] }

// IsExercise reports whether the place is in one of Exercises.
func (p *Place) IsExercise() bool { return p.LessonNumber >= len(All) && p.LessonNumber < Overview }

// Step is the place's step.
func (p *Place) Step() *Step { return &p.Lesson().Steps[p.StepNumber] }

// Last reports whether the lesson ends here.
func (p *Place) Last() bool { return p.StepNumber == len(p.Lesson().Steps)-1 }

// GoTo moves to another step. The learner's changes stay, but for the knobs that the step sets.
func (p *Place) GoTo(step int) {
	p.StepNumber = min(max(step, 0), len(p.Lesson().Steps)-1)
	p.Moment = 0
	p.turned = maps.Clone(p.turned)
	for knob := range p.Step().Sets {
		delete(p.turned, knob)
	}
}

// Knobs returns the values in force.
func (p *Place) Knobs() Knobs {
	knobs := maps.Clone(p.Lesson().Knobs)
	maps.Copy(knobs, p.Step().Sets)
	maps.Copy(knobs, p.turned)
	return knobs
}

// Turn sets a knob.
func (p *Place) Turn(knob Knob, value string) {
	turned := Knobs{} // A copy of the place may share the old ones.
	maps.Copy(turned, p.turned)
	turned[knob], p.turned = value, turned
}

// IsTurned reports whether the learner has turned a knob.
func (p *Place) IsTurned() bool { return len(p.turned) > 0 }

// ResetKnobs turns them all back.
func (p *Place) ResetKnobs() { p.turned = nil }

// NoGuess is that of a learner who had the answer shown without a prediction.
const NoGuess = -1

// Guess is the learner's choice at this step's question.
func (p *Place) Guess() (choice int, isRevealed bool) {
	if choice, isRevealed = p.guesses[p.StepNumber]; !isRevealed {
		choice = NoGuess
	}
	return choice, isRevealed
}

// Predict takes a choice, or NoGuess.
func (p *Place) Predict(choice int) { p.setGuess(p.StepNumber, choice) }

func (p *Place) setGuess(step, choice int) {
	guesses := map[int]int{}
	maps.Copy(guesses, p.guesses)
	guesses[step] = choice
	p.guesses = guesses
}

// AskAgain hides this step's answer.
func (p *Place) AskAgain() {
	p.guesses = maps.Clone(p.guesses)
	delete(p.guesses, p.StepNumber)
}

// DropGuesses is for other knobs or tables, which make other questions. The answers stay in view.
func (p *Place) DropGuesses() {
	p.guesses = maps.Clone(p.guesses)
	for step := range p.guesses {
		p.guesses[step] = NoGuess
	}
}

// Jobs lists what must run for this place. In an exercise they have no code yet.
func (p *Place) Jobs() []Job {
	knobs := p.Knobs()
	job := Job{Tables: [2]Table{p.Table(spec.Left), p.Table(spec.Right)}, lesson: p.Lesson(), total: p.Lesson().Total,
		Program:  spec.Program{Values: spec.ValueOrder(knobs[Values]), Combiner: spec.Combining(knobs[Combiner])},
		strategy: spec.Strategy(cmp.Or(knobs[Strategy], either(p.Lesson().GroupBy == "", "reduce", "map"))),
		how:      spec.Kind(knobs[Kind]), skew: spec.Skew(cmp.Or(knobs[HotKeys], "keep")),
		mappers: knobs.number(Mappers), reducers: knobs.number(Reducers), splitSize: int64(knobs.number(SplitSize))}
	if p.Step().Jobs != nil {
		return p.Step().Jobs(job)
	}
	return []Job{job}
}
