package lesson

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// linkVersion rises when a link would otherwise open something else than its maker saw.
const linkVersion = 1

// Link is a URL fragment that opens the place.
func (p *Place) Link() string {
	link := fmt.Sprintf("lesson=%d&step=%d&v=%d", p.LessonNumber+1, p.StepNumber+1, linkVersion)
	changes := url.Values{}
	for knob, value := range p.turned {
		changes.Set(string(knob), value)
	}
	for _, side := range spec.Sides {
		if p.edited[side] != "" {
			changes.Set(side.String(), p.edited[side])
		}
	}
	return link + either(len(changes) > 0, "&", "") + changes.Encode()
}

// ParseLink reads a fragment that Link made. If it cannot, it says why in a
// sentence and returns the start of the first lesson.
func ParseLink(fragment string) (place Place, problem string) {
	values, err := url.ParseQuery(fragment)
	number := func(name string) int {
		n, _ := strconv.Atoi(values.Get(name)) // 0 is out of every range below.
		return n
	}
	lesson, step := number("lesson"), either(values.Has("step"), number("step"), 1)
	switch {
	case number("v") > linkVersion:
		return Place{}, "It was made by a newer mrjoin. Update this page and open the link again."
	case err != nil || number("v") < 1:
		return Place{}, "It is damaged or was cut short. Ask for it again."
	case lesson < 1 || lesson > len(All):
		return Place{}, fmt.Sprintf("It names lesson %s, and the lessons run from 1 to %d.", human.Quote(values.Get("lesson")), len(All))
	case step < 1 || step > len(All[lesson-1].Steps):
		return Place{}, fmt.Sprintf("It names step %s, and lesson %d has %d steps.", human.Quote(values.Get("step")), lesson, len(All[lesson-1].Steps))
	}
	place = Place{LessonNumber: lesson - 1, StepNumber: step - 1}
	for _, dial := range place.Lesson().Dials() {
		if value := values.Get(string(dial.Knob)); slices.Contains(dial.Values, value) {
			place.Turn(dial.Knob, value)
		} else if value != "" {
			return Place{}, fmt.Sprintf("It sets the knob “%s” to %s, which is not on offer.", dial.Label, human.Quote(value))
		}
	}
	for _, side := range spec.Sides {
		place.edited[side] = values.Get(side.String())
		if values.Has(side.String()) && !place.Lesson().Tables[side].accepts(place.edited[side]) {
			return Place{}, fmt.Sprintf("Its %s table is damaged or too large. Ask for the link again.", side)
		}
	}
	return place, ""
}
