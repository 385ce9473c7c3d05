package lesson

import (
	"cmp"
	"maps"

	"mrjoin/joincore/spec"
)

// Place is a step of a lesson, and what the learner has changed. It is all that a link holds.
type Place struct {
	// LessonNumber and StepNumber count from 0. The exercises are numbered after the lessons.
	LessonNumber, StepNumber int

	turned Knobs
	// edited has the tables that stand in place of the lesson's, and code is nil while it is the starting point.
	edited [2]*Table
	code   *string
}

// Lesson is the place's lesson.
func (p *Place) Lesson() *Lesson {
	if p.LessonNumber >= len(All) {
		return Exercises[p.LessonNumber-len(All)]
	}
	return All[p.LessonNumber]
}

// Step is the place's step.
func (p *Place) Step() *Step { return &p.Lesson().Steps[p.StepNumber] }

// Last reports whether the lesson ends here.
func (p *Place) Last() bool { return p.StepNumber == len(p.Lesson().Steps)-1 }

// GoTo moves to another step. The learner's changes stay, but for the knobs that the step sets.
func (p *Place) GoTo(step int) {
	p.StepNumber = min(max(step, 0), len(p.Lesson().Steps)-1)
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

// Table returns the table in force.
func (p *Place) Table(side spec.Side) Table {
	if p.edited[side] != nil {
		return *p.edited[side]
	}
	return p.Lesson().Tables[side]
}

// Edit replaces an example's rows, header first, unless they pass the limits.
func (p *Place) Edit(side spec.Side, rows [][]string) {
	if table, text := p.Lesson().Tables[side], encode(rows); table.accepts(text) {
		p.edited[side] = &Table{Name: table.Name, Text: text}
	}
}

// Put gives the open exercise another table. The example's right table does not stay beside a left one of the learner's.
func (p *Place) Put(side spec.Side, table Table) {
	if side == spec.Left && table.Name != p.Table(side).Name && p.edited[spec.Right] == nil {
		p.edited[spec.Right] = &Table{}
	}
	p.edited[side] = &table
}

// KeepPrivate takes over the tables that an address of another place could not hold, unless this one has its own.
func (p *Place) KeepPrivate(from *Place) {
	for side, table := range from.edited {
		if table != nil && table.Private && p.edited[side] == nil {
			p.edited[side] = table
		}
	}
}

// Code is the learner's, or else the exercise's starting point.
func (p *Place) Code() string {
	if p.code != nil {
		return *p.code
	}
	return p.Lesson().Exercise.Start
}

// Write replaces the code.
func (p *Place) Write(code string) {
	p.code = either(code == p.Lesson().Exercise.Start, nil, &code)
}

// Changed reports whether the learner has turned a knob or edited a table.
func (p *Place) Changed() bool { return len(p.turned) > 0 || p.edited != [2]*Table{} }

// Reset undoes those changes.
func (p *Place) Reset() { p.turned, p.edited = nil, [2]*Table{} }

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
