package lesson

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// A link has the lowest version that holds it, so that earlier releases open it too. They pass over its moment and its guesses.
// Version 1 has the first five lessons. Version 2 adds the others, and the exercises. Version 3 adds assignments.
const (
	linkVersion         = 3
	lessonsOfVersionOne = 5
)

// exercisesName stands in a link where a lesson has its number.
const exercisesName = "write"

// Entrance is a URL fragment that opens the first step of the place's lesson, or its exercise.
func (p *Place) Entrance() string { return p.linkToStep(0) }

func (p *Place) linkToStep(step int) string {
	switch {
	case p.Lesson().name != "":
		return "lesson=" + p.Lesson().name + "&v=3"
	case p.IsExercise():
		return fmt.Sprintf("lesson=%s&step=%d&v=2", exercisesName, p.LessonNumber-len(All)+1)
	}
	return fmt.Sprintf("lesson=%d&step=%d&v=%d", p.LessonNumber+1, step+1, either(p.LessonNumber < lessonsOfVersionOne, 1, 2))
}

// Address is a URL fragment that opens the place, but for tables from the learner's disk and code for an assignment.
func (p *Place) Address() string { return p.link(false) }

// Link is Address with those tables too. Of one that is not short, it has only the name.
func (p *Place) Link() string { return p.link(true) }

func (p *Place) link(withPrivate bool) string {
	link := p.linkToStep(p.StepNumber)
	changes := url.Values{}
	for knob, value := range p.turned {
		changes.Set(string(knob), value)
	}
	switch {
	case p.LessonNumber == Assigned && p.Assignment != nil:
		link = cmp.Or(p.Assignment.Link(), link+"&id="+p.Assignment.ID())
	case p.LessonNumber < Overview:
		p.addContent(changes, withPrivate)
		for step, choice := range p.guesses {
			changes.Set(guessName(step), strconv.Itoa(choice+1))
		}
		if p.Moment > 0 {
			changes.Set("moment", strconv.Itoa(p.Moment))
		}
	}
	return link + either(len(changes) > 0, "&", "") + changes.Encode()
}

func guessName(step int) string { return "guess" + strconv.Itoa(step+1) }

func (p *Place) addContent(changes url.Values, withPrivate bool) {
	content := p.Content()
	for _, side := range spec.Sides {
		table := content.Tables[side]
		if table == nil || table.Private && !withPrivate {
			continue
		}
		name := side.String()
		changes.Set(name, either(table.IsShort(), table.Text, ""))
		if p.Lesson().TakesFiles() {
			changes.Set(name+"-name", table.Name)
		}
		if table.Form != "" {
			changes.Set(name+"-form", string(table.Form))
		}
	}
	if content.Code != nil {
		changes.Set("code", *content.Code)
	}
}

// ParseLink reads a fragment that Link made. Its tables and code are Given. If it cannot, it says why in a
// sentence and returns the start of the first lesson.
func ParseLink(fragment string) (place Place, problem string) {
	values, err := url.ParseQuery(fragment)
	switch version := number(values.Get("v")); {
	case version > linkVersion:
		return Place{}, "It was made by a newer mrjoin. Update this page and open the link again."
	case err != nil || version < 1:
		return Place{}, "It is damaged or was cut short. Ask for it again."
	}
	for _, read := range []func(url.Values) string{place.readStep, place.readKnobs, place.readContent} {
		if problem := read(values); problem != "" {
			return Place{}, problem
		}
	}
	return place, ""
}

// number is 0 for a text that is none, which is out of every range.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func (p *Place) readStep(values url.Values) (problem string) {
	lesson, step := number(values.Get("lesson")), either(values.Has("step"), number(values.Get("step")), 1)
	named := slices.IndexFunc(screens, func(l *Lesson) bool { return l.name != "" && l.name == values.Get("lesson") })
	switch isExercise := values.Get("lesson") == exercisesName; {
	case named >= 0:
		p.LessonNumber = named
	case isExercise && (step < 1 || step > len(Exercises)):
		return fmt.Sprintf("It names exercise %s, and there are %d.", human.Quote(values.Get("step")), len(Exercises))
	case isExercise:
		p.LessonNumber = len(All) + step - 1
	case lesson < 1 || lesson > len(All):
		return fmt.Sprintf("It names lesson %s, and the lessons run from 1 to %d.", human.Quote(values.Get("lesson")), len(All))
	case step < 1 || step > len(All[lesson-1].Steps):
		return fmt.Sprintf("It names step %s, and lesson %d has %d steps.", human.Quote(values.Get("step")), lesson, len(All[lesson-1].Steps))
	default:
		p.LessonNumber, p.StepNumber = lesson-1, step-1
	}
	return ""
}

func (p *Place) readKnobs(values url.Values) (problem string) {
	for _, dial := range p.Lesson().Dials() {
		if value := values.Get(string(dial.Knob)); slices.Contains(dial.Values, value) {
			p.Turn(dial.Knob, value)
		} else if value != "" {
			return fmt.Sprintf("It sets the knob “%s” to %s, which is not on offer.", dial.Label, human.Quote(value))
		}
	}
	return ""
}

func (p *Place) readContent(values url.Values) (problem string) {
	if p.LessonNumber >= Overview {
		return p.readAssignment(values)
	}
	p.Moment = max(number(values.Get("moment")), 0)
	for step := range p.Lesson().Steps {
		if values.Has(guessName(step)) {
			p.setGuess(step, max(number(values.Get(guessName(step)))-1, NoGuess))
		}
	}
	return cmp.Or(p.readTables(values), p.readCode(values))
}

func (p *Place) readAssignment(values url.Values) (problem string) {
	name := either(p.LessonNumber == Assigned, "assignment", "hand-in")
	if !values.Has(name) {
		p.Variant = values.Get("id")
		return ""
	}
	switch item := assignment.Unpack(values.Get(name)); {
	case item.Err != nil:
		return "It cannot be read, as " + item.Err.Error() + ". Ask for it again, or for its file."
	case item.Assignment != nil:
		p.LessonNumber = Assigned
		p.Assign(item.Assignment)
	default:
		p.HandIn = item.HandIn
	}
	return ""
}

func (p *Place) readTables(values url.Values) (problem string) {
	const longestName = 255
	for _, side := range spec.Sides {
		table, text, name := p.Lesson().Tables[side], values.Get(side.String()), values.Get(side.String()+"-name")
		form := Form(values.Get(side.String() + "-form"))
		switch takesFiles := p.Lesson().TakesFiles(); {
		case !values.Has(side.String()):
		case takesFiles && side == spec.Right && text+name == "":
			p.Given.Tables[side] = &Table{}
		case takesFiles && len(text) <= MaxText && slices.Contains(Forms, form) && IsText(text) && IsText(name) && len(name) <= longestName:
			p.Given.Tables[side] = &Table{Name: cmp.Or(name, table.Name), Text: text, Form: form, IsFile: text == "" && name != ""}
		case !takesFiles && table.accepts(text):
			p.Given.Tables[side] = &Table{Name: table.Name, Text: text}
		default:
			return fmt.Sprintf("Its %s table is damaged or too large. Ask for the link again.", side)
		}
	}
	return ""
}

func (p *Place) readCode(values url.Values) (problem string) {
	// Code that is too long to run still opens, so that it can be shortened.
	const longest = 8 * spec.MaxCode
	switch code := values.Get("code"); {
	case p.Lesson().Exercise == nil || !values.Has("code"):
	case len(code) > longest:
		return "Its code is too long."
	case code != p.Starter():
		p.Given.Code = &code
	}
	return ""
}
