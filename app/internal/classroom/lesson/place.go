package lesson

import (
	"cmp"
	"maps"

	"mrjoin/joincore/spec"
)

// Place is a step of a lesson, and what the learner has changed. It is all that a link holds.
type Place struct {
	// LessonNumber and StepNumber count from 0.
	LessonNumber, StepNumber int

	turned Knobs
	edited [2]string
}

// Lesson is the place's lesson.
func (p *Place) Lesson() *Lesson { return All[p.LessonNumber] }

// Step is the place's step.
func (p *Place) Step() *Step { return &p.Lesson().Steps[p.StepNumber] }

// Last reports whether the lesson ends here.
func (p *Place) Last() bool { return p.StepNumber == len(p.Lesson().Steps)-1 }

// GoTo moves to another step. The learner's changes stay, but for the knobs that the step sets.
func (p *Place) GoTo(step int) {
	p.StepNumber = min(max(step, 0), len(p.Lesson().Steps)-1)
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
	if p.turned == nil {
		p.turned = Knobs{}
	}
	p.turned[knob] = value
}

// Table returns an example table with the learner's edits.
func (p *Place) Table(side spec.Side) Table {
	table := p.Lesson().Tables[side]
	table.Text = cmp.Or(p.edited[side], table.Text)
	return table
}

// Edit replaces a table's rows, header first, unless they pass the limits.
func (p *Place) Edit(side spec.Side, rows [][]string) {
	if text := encode(rows); p.Lesson().Tables[side].accepts(text) {
		p.edited[side] = text
	}
}

// Changed reports whether the learner has turned or edited anything.
func (p *Place) Changed() bool { return len(p.turned) > 0 || p.edited != [2]string{} }

// Reset undoes the learner's changes.
func (p *Place) Reset() { p.turned, p.edited = nil, [2]string{} }

// Jobs lists what must run for this place.
func (p *Place) Jobs() []Job {
	knobs := p.Knobs()
	job := Job{Tables: [2]Table{p.Table(spec.Left), p.Table(spec.Right)}, key: p.Lesson().Key, sorted: p.Lesson().Sorted,
		strategy: spec.Strategy(cmp.Or(knobs[Strategy], "reduce")), how: spec.Kind(knobs[Kind]), skew: spec.Skew(cmp.Or(knobs[HotKeys], "keep")),
		mappers: knobs.number(Mappers), reducers: knobs.number(Reducers), splitSize: int64(knobs.number(SplitSize))}
	if p.Step().Jobs != nil {
		return p.Step().Jobs(job)
	}
	return []Job{job}
}
