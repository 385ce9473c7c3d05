package shelf

import (
	"encoding/json"
	"time"

	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/classroom/lesson"
)

const version = 1

// record is an entry as it is stored, and as a teacher saves a draft.
type record struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Entrance is the link to its lesson, and Changed is in milliseconds since 1970.
	Entrance string `json:"entrance"`
	Changed  int64  `json:"changed"`
	lesson.Work
}

// Encode leaves out an assignment, and the tables that are files.
func Encode(entry *Entry) []byte {
	r := record{assignment.WorkFormat, version, entry.Entrance(), entry.Changed.UnixMilli(), entry.Work}
	if entry.Assignment != nil {
		r.Given = lesson.Content{}
	}
	data, _ := json.Marshal(r) // It has only texts and numbers.
	return data
}

// Decode undoes Encode.
func Decode(data []byte) (*Entry, error) {
	var r record
	err := json.Unmarshal(data, &r)
	place, problem := lesson.ParseLink(r.Entrance)
	switch {
	case r.Version > version:
		return nil, assignment.ErrNewer
	case err != nil || problem != "":
		return nil, assignment.ErrDamaged
	}
	place.Work = r.Work
	return &Entry{Place: place, Changed: time.UnixMilli(r.Changed)}, nil
}
