package classroom

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/classroom/shelf"
)

// Address leads back to a place.
type Address struct {
	// Fragment is for the address bar. Work is empty unless this page wrote it, and then counts instead of the tables and
	// code in Fragment, which may be old.
	Fragment, Work string
	// Step is the same for all addresses of one step.
	Step string
}

func addressOf(place lesson.Place) Address {
	key := shelf.Key(&place)
	return Address{Fragment: place.Address(), Work: key, Step: fmt.Sprint(key, " ", place.StepNumber)}
}

// journey is where the learner is and has been.
type journey struct {
	shelf *shelf.Shelf
	place lesson.Place
	// left has the other lessons and exercises as the learner left them, by their numbers. lastExercise is one of those, or 0.
	left         map[int]lesson.Place
	lastExercise int
}

// Keepsake holds the steps, knobs and guesses of all lessons, for a reload.
func (j *journey) Keepsake() string {
	var lines []string
	add := func(place lesson.Place) {
		address := addressOf(place)
		lines = append(lines, address.Fragment+"\t"+address.Work)
	}
	for _, number := range slices.Sorted(maps.Keys(j.left)) {
		add(j.left[number])
	}
	add(j.place)
	return strings.Join(lines, "\n")
}

// Restore takes a Keepsake back, before anything is opened.
func (j *journey) Restore(keepsake string) {
	for line := range strings.SplitSeq(keepsake, "\n") {
		fragment, work, _ := strings.Cut(line, "\t")
		if place, problem := j.placeAt(Address{Fragment: fragment, Work: work}); problem == "" {
			j.moveTo(place)
		}
	}
}

func (j *journey) placeAt(address Address) (place lesson.Place, problem string) {
	place, problem = lesson.ParseLink(address.Fragment)
	switch {
	case problem != "":
		return j.placeIn(0), problem
	case !j.shelf.Fetch(&place, address.Work):
		j.shelf.Adopt(&place)
	}
	return place, ""
}

// placeIn is where the learner is or was in a lesson, with the work as it now stands.
func (j *journey) placeIn(number int) lesson.Place {
	place, wasThere := j.left[number]
	if number == j.place.LessonNumber {
		place, wasThere = j.place, true
	}
	place.LessonNumber = number
	if wasThere {
		j.shelf.Fetch(&place, shelf.Key(&place))
	} else {
		j.shelf.FetchLatest(&place)
	}
	return place
}

// latestExercise is the one that the learner last saw or, in a new tab, last worked on.
func (j *journey) latestExercise() int {
	if j.lastExercise > 0 {
		return j.lastExercise
	}
	for _, entry := range j.shelf.All() {
		if entry.IsExercise() {
			return entry.LessonNumber
		}
	}
	return len(lesson.All)
}

func (j *journey) moveTo(place lesson.Place) {
	j.left[j.place.LessonNumber] = j.place
	j.place = place
	delete(j.left, place.LessonNumber)
	if place.IsExercise() {
		j.lastExercise = place.LessonNumber
	}
}

// keep follows each change to the work. What a teacher tries on a hand-in is no work of theirs.
func (j *journey) keep() {
	if j.place.LessonNumber != lesson.Marking {
		j.shelf.Keep(&j.place)
	}
}
