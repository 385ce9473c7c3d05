package classroom

import (
	"maps"
	"slices"
	"strings"

	"mrjoin/app/internal/classroom/lesson"
)

// journey is where the learner is and has been.
type journey struct {
	place lesson.Place
	// left has the other lessons and exercises as the learner left them, by their numbers. lastExercise is one of those.
	left         map[int]lesson.Place
	lastExercise int
}

// Address is the fragment that shows the present place again. Step is the same for all addresses of one step.
func (j *journey) Address() (fragment string, step [2]int) {
	return j.place.Address(), [2]int{j.place.LessonNumber, j.place.StepNumber}
}

// Keepsake holds what the learner has done in all lessons and exercises, for a reload.
func (j *journey) Keepsake() string {
	var addresses []string
	for _, number := range slices.Sorted(maps.Keys(j.left)) {
		addresses = append(addresses, new(j.left[number]).Address())
	}
	return strings.Join(append(addresses, j.place.Address()), "\n")
}

// Restore takes a Keepsake back, before anything is opened.
func (j *journey) Restore(keepsake string) {
	for address := range strings.SplitSeq(keepsake, "\n") {
		if place, problem := lesson.ParseLink(address); problem == "" {
			j.moveTo(place)
		}
	}
}

// placeIn is where the learner is or was in a lesson.
func (j *journey) placeIn(number int) lesson.Place {
	if number == j.place.LessonNumber {
		return j.place
	}
	place := j.left[number]
	place.LessonNumber = number
	return place
}

func (j *journey) moveTo(place lesson.Place) {
	j.left[j.place.LessonNumber], j.place = j.place, place
	delete(j.left, place.LessonNumber)
	if place.Lesson().Exercise != nil {
		j.lastExercise = place.LessonNumber
	}
}
