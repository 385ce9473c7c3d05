// Package shelf keeps a learner's work in the browser until it is cleared.
package shelf

import (
	"maps"
	"slices"
	"strings"
	"time"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
	"mrjoin/app/internal/host"
	"mrjoin/internal/few"
)

// These start the names in the storage. An assignment is stored apart from the work on it, which is written at every key.
const (
	workPrefix       = "work "
	assignmentPrefix = "assignment "
)

// Entry is some work, at the first step of its lesson.
type Entry struct {
	lesson.Place
	Changed time.Time
	// stored is the storage's text when this tab last read or wrote it.
	stored string
}

// Shelf holds the work in memory too, for the files that it names and for a browser that stores nothing.
type Shelf struct {
	storage host.Storage
	entries map[string]*Entry
	// Refused says that the storage did not take the last change.
	Refused bool
}

// New has whatever is in the storage.
func New(storage host.Storage) *Shelf { return &Shelf{storage: storage, entries: map[string]*Entry{}} }

// Key names the work of a place.
func Key(place *lesson.Place) string { return place.Entrance() + " " + place.Variant }

// get takes over what another tab has stored since this one looked.
func (s *Shelf) get(key string) *Entry {
	stored := s.storage.Get(workPrefix + key)
	if known := s.entries[key]; known != nil && known.stored == stored {
		return known
	}
	delete(s.entries, key)
	entry, err := Decode([]byte(stored))
	if err != nil {
		return nil
	}
	if entry.LessonNumber == lesson.Assigned {
		given := assignment.Decode([]byte(s.storage.Get(assignmentPrefix + entry.Variant))).Assignment
		if given == nil {
			return nil
		}
		entry.Assign(given)
	}
	entry.stored = stored
	s.entries[key] = entry
	return entry
}

// Fetch gives a place the work of a key, and reports whether the shelf has that for its lesson.
func (s *Shelf) Fetch(place *lesson.Place, key string) bool {
	entry := s.get(key)
	if entry == nil || entry.LessonNumber != place.LessonNumber {
		return false
	}
	place.Work = entry.Work
	return true
}

// All lists the work, the latest first.
func (s *Shelf) All() (all []*Entry) {
	keys := slices.Collect(maps.Keys(s.entries))
	for _, name := range s.storage.Names() {
		if key, isWork := strings.CutPrefix(name, workPrefix); isWork && s.entries[key] == nil {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	for _, key := range keys {
		if entry := s.get(key); entry != nil {
			all = append(all, entry)
		}
	}
	few.Sort(all, func(a, b *Entry) int { return b.Changed.Compare(a.Changed) })
	return all
}

// In lists the work in one lesson, the latest first.
func (s *Shelf) In(lessonNumber int) []*Entry {
	return slices.DeleteFunc(s.All(), func(entry *Entry) bool { return entry.LessonNumber != lessonNumber })
}

// Keep stores a place's work. What another tab has written meanwhile goes among its versions.
func (s *Shelf) Keep(place *lesson.Place) {
	key := Key(place)
	seen := s.entries[key]
	stored := s.get(key)
	if stored != nil && stored != seen {
		merge(place, stored)
	}
	if place.IsEmpty() {
		s.Clear(place)
		return
	}
	entry := &Entry{Place: lesson.Place{LessonNumber: place.LessonNumber, Work: place.Work}, Changed: time.Now()}
	s.Refused = false
	if a := place.Assignment; a != nil && (stored == nil || stored.stored == "") {
		s.Refused = !s.storage.Set(assignmentPrefix+a.ID(), string(a.File()))
	}
	s.Refused = s.Refused || !s.storage.Set(workPrefix+key, string(Encode(entry)))
	entry.stored = s.storage.Get(workPrefix + key)
	s.entries[key] = entry
}

// merge adds all that another copy of some work holds to the versions of a place.
func merge(place *lesson.Place, other *Entry) {
	for _, version := range other.Versions {
		place.Remember(version)
	}
	for _, content := range []lesson.Content{{Code: other.Own.Code}, {Tables: other.Own.Tables}} {
		place.Remember(lesson.Version{Time: other.Changed.Unix(), Content: content})
	}
	place.SetAt = max(place.SetAt, other.SetAt)
}

// Clear removes a place's work.
func (s *Shelf) Clear(place *lesson.Place) {
	delete(s.entries, Key(place))
	s.storage.Set(workPrefix+Key(place), "")
	if place.LessonNumber == lesson.Assigned {
		s.storage.Set(assignmentPrefix+place.Variant, "")
	}
}
