package shelf

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"

	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/lists"
	"mrjoin/internal/few"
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
		s.carryOver(place)
		s.Keep(place)
	}
}

// carryOver lets a student go on when the teacher has corrected an assignment. The work on the earlier one stays as it is.
func (s *Shelf) carryOver(place *lesson.Place) {
	for _, earlier := range s.OtherVersions(place) {
		if earlier.Own.Code != nil {
			place.Own.Code = earlier.Own.Code
			place.Student = earlier.Student
			place.IsCarriedOver = true
			return
		}
	}
}

// OtherVersions lists the work on other assignments with the title of a place's, the latest first.
func (s *Shelf) OtherVersions(place *lesson.Place) []*Entry {
	return lists.Only(s.In(lesson.Assigned), func(entry *Entry) bool {
		return entry.Variant != place.Variant && entry.Assignment.Title == place.Assignment.Title
	})
}

// LaterWork is the code on another version of a place's assignment that was written since, or nil.
func (s *Shelf) LaterWork(place *lesson.Place) *Entry {
	own := s.get(Key(place))
	for _, other := range s.OtherVersions(place) {
		if own != nil && other.Own.Code != nil && other.Code() != place.Code() && !other.Changed.Before(own.Changed) {
			return other
		}
	}
	return nil
}

// SetHere lists the assignments that this browser made, the latest first.
func (s *Shelf) SetHere() []*Entry {
	own := lists.Only(s.In(lesson.Assigned), func(entry *Entry) bool { return entry.SetAt > 0 })
	return few.Sorted(own, func(a, b *Entry) int { return cmp.Compare(b.SetAt, a.SetAt) })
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
		place.ReplaceTables(linked.Tables)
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
