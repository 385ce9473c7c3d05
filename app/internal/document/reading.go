package document

import (
	"path"
	"slices"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// Reading is the choices that belong to a table's files.
type Reading struct {
	All   spec.Reading
	Own   []spec.FileReading
	Aside bool
}

// ReadingIn returns that of one side of a stage.
func ReadingIn(stage *spec.Options, side spec.Side) Reading {
	return Reading{All: *stage.Reading(side), Own: *stage.FileReadings(side), Aside: stage.BadRows == spec.SkipBadRows}
}

// WriteTo makes the reading that of one side of a stage. There, bad rows are set aside for both sides or for neither.
func (r *Reading) WriteTo(stage *spec.Options, side spec.Side) {
	*stage.Reading(side) = r.All
	*stage.FileReadings(side) = r.Own
	if r.Aside {
		stage.BadRows = spec.SkipBadRows
	}
}

// Of returns how one of the table's files is read, or for "" all the others.
func (r *Reading) Of(member string) spec.Reading {
	if i := r.indexOf(member); i >= 0 {
		return r.Own[i].Reading
	}
	return r.All
}

// HasOwn reports whether a file is read in a way of its own.
func (r *Reading) HasOwn(member string) bool { return r.indexOf(member) >= 0 }

func (r *Reading) hasChoices() bool { return r.All != (spec.Reading{}) || len(r.Own) > 0 || r.Aside }

func (r *Reading) indexOf(member string) int {
	return slices.IndexFunc(r.Own, func(own spec.FileReading) bool { return own.File == member })
}

// Forget takes a file's own reading back.
func (r *Reading) Forget(member string) { r.Own = lists.Without(r.Own, r.indexOf(member)) }

func (r *Reading) set(member string, reading spec.Reading) {
	if member == "" {
		r.All = reading
		return
	}
	r.Forget(member)
	r.Own = append(r.Own, spec.FileReading{File: member, Reading: reading})
}

// Edit changes how one file is read, or for "" all that have no reading of their own.
func (r *Reading) Edit(member string, edit func(*spec.Reading)) {
	before := r.Of(member)
	reading := before
	edit(&reading)
	reading.IsEncodingOld = reading.IsEncodingOld && reading.Encoding == before.Encoding
	if reading.FileColumn != before.FileColumn {
		// A table has only one such column.
		r.All.FileColumn = reading.FileColumn
		r.Own = lists.Changed(r.Own, func(own *spec.FileReading) { own.Reading.FileColumn = reading.FileColumn })
		if reading == r.Of(member) {
			return
		}
	}
	r.set(member, reading)
}

// forOtherFiles has a question asked where an encoding that was chosen for these does not seem to fit.
func (r Reading) forOtherFiles() Reading {
	r.All = r.All.ForOtherFiles()
	r.Own = lists.Changed(r.Own, func(own *spec.FileReading) { own.Reading = own.Reading.ForOtherFiles() })
	return r
}

// wishesOf keeps of a reading what the user wants of the table, and drops what only told how its files were written.
func wishesOf(r spec.Reading) spec.Reading {
	return spec.Reading{Sheet: r.Sheet, KeepTotals: r.KeepTotals, FillDown: r.FillDown, FileColumn: r.FileColumn}
}

// holdsAlike reports whether the name of a sheet in one file could be that of one in another.
func holdsAlike(one, other string) bool {
	kindOf := func(name string) string {
		extension := strings.ToLower(path.Ext(name))
		if slices.Contains([]string{".xlsm", ".xls", ".ods"}, extension) {
			return ".xlsx"
		}
		return extension
	}
	return kindOf(one) == kindOf(other)
}
