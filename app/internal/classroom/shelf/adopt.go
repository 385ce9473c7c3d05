package shelf

import (
	"crypto/sha256"
	"encoding/hex"

	"mrjoin/app/internal/classroom/lesson"
)

// Adopt finds the work for a place that came from someone's link.
func (s *Shelf) Adopt(place *lesson.Place) {
	switch {
	case place.LessonNumber < len(lesson.All):
		s.adoptLesson(place)
	case place.IsExercise() && place.Given != lesson.Content{}:
		s.adoptExercise(place)
	case place.LessonNumber == lesson.Setting:
		s.FetchLatest(place)
	case !s.Fetch(place, Key(place)) && place.Assignment != nil:
		s.Keep(place)
	}
}

// FetchLatest gives a place the work that was last done in its lesson, if there is any.
func (s *Shelf) FetchLatest(place *lesson.Place) {
	if all := s.In(place.LessonNumber); len(all) > 0 {
		place.Work = all[0].Work
	}
}

// adoptLesson shows the link's tables, so that a link always gives one picture. The learner's own become a version.
func (s *Shelf) adoptLesson(place *lesson.Place) {
	linked := place.Given
	place.Given = lesson.Content{}
	s.Fetch(place, Key(place))
	if !place.Own.Equal(linked) {
		place.Replace(linked)
		s.Keep(place)
	}
}

// adoptExercise keeps the work on each link apart, and goes on with it when that link is opened again.
func (s *Shelf) adoptExercise(place *lesson.Place) {
	link := new(lesson.Place{LessonNumber: place.LessonNumber, Work: place.Work}).Link()
	sum := sha256.Sum256([]byte(link))
	place.Variant = hex.EncodeToString(sum[:12])
	if s.Fetch(place, Key(place)) {
		return
	}
	// The link may have been copied from the learner's own work, as that now stands.
	for _, entry := range s.In(place.LessonNumber) {
		if link == entry.Link() || link == entry.Address() {
			place.Work = entry.Work
			return
		}
	}
}
