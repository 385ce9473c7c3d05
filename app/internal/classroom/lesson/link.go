package lesson

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// A link has the lowest version that holds it, so that earlier releases open it too.
// Version 1 has the first five lessons. Version 2 adds the others, and the exercises.
const (
	linkVersion         = 2
	lessonsOfVersionOne = 5
)

// exercisesName stands in a link where a lesson has its number.
const exercisesName = "write"

// Address is a URL fragment that opens the place, but for tables from the learner's disk.
func (p *Place) Address() string { return p.link(false) }

// Link is Address with those tables too, as far as they are texts.
func (p *Place) Link() string { return p.link(true) }

func (p *Place) link(withPrivate bool) string {
	link := fmt.Sprintf("lesson=%d&step=%d&v=%d", p.LessonNumber+1, p.StepNumber+1, either(p.LessonNumber < lessonsOfVersionOne, 1, 2))
	if p.Lesson().Exercise != nil {
		link = fmt.Sprintf("lesson=%s&step=%d&v=2", exercisesName, p.LessonNumber-len(All)+1)
	}
	changes := url.Values{}
	for knob, value := range p.turned {
		changes.Set(string(knob), value)
	}
	for _, side := range spec.Sides {
		if table := p.edited[side]; table != nil && table.File == nil && (withPrivate || !table.Private) {
			changes.Set(side.String(), table.Text)
			if p.Lesson().TakesFiles() {
				changes.Set(side.String()+"-name", table.Name)
			}
		}
	}
	if p.code != nil {
		changes.Set("code", *p.code)
	}
	return link + either(len(changes) > 0, "&", "") + changes.Encode()
}

// ParseLink reads a fragment that Link made. If it cannot, it says why in a
// sentence and returns the start of the first lesson.
func ParseLink(fragment string) (place Place, problem string) {
	values, err := url.ParseQuery(fragment)
	switch version := number(values.Get("v")); {
	case version > linkVersion:
		return Place{}, "It was made by a newer mrjoin. Update this page and open the link again."
	case err != nil || version < 1:
		return Place{}, "It is damaged or was cut short. Ask for it again."
	}
	for _, read := range []func(url.Values) string{place.readStep, place.readKnobs, place.readTables, place.readCode} {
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
	switch isExercise := values.Get("lesson") == exercisesName; {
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

func (p *Place) readTables(values url.Values) (problem string) {
	const longestName = 255
	for _, side := range spec.Sides {
		table, text, name := p.Lesson().Tables[side], values.Get(side.String()), values.Get(side.String()+"-name")
		switch takesFiles := p.Lesson().TakesFiles(); {
		case !values.Has(side.String()):
		case takesFiles && side == spec.Right && text+name == "":
			p.edited[side] = &Table{}
		case takesFiles && IsText(text) && IsText(name) && len(name) <= longestName:
			p.edited[side] = &Table{Name: cmp.Or(name, table.Name), Text: text}
		case !takesFiles && table.accepts(text):
			p.edited[side] = &Table{Name: table.Name, Text: text}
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
	default:
		p.Write(code)
	}
	return ""
}
