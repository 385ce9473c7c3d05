package workspace

import (
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// state is all that the user has chosen. It is never changed in place, so the history can hold it as it is.
type state struct {
	// Joins has at least one. The first also holds the choices for the whole job.
	Joins []join
	// Places has the first table, and then the right table of each join. An empty place is nil.
	Places []*Table
	// Spare are the tables on hand that no join uses.
	Spare []*Table `json:"-"`
	// Recipe says where the choices came from, if they were loaded.
	Recipe string
}

// join is the choices of one join and of what follows it, but for how its tables are read.
type join struct {
	spec.Options
	// Preset is what a recipe chose. A new table gets these answers, not those given for the table before it.
	Preset spec.Options
	// Seen lists the columns that Keep was picked from. Others are new.
	Seen []string
	// Untotalled is the choice of columns that totals took the place of. It holds again whenever they do not.
	Untotalled arrangement `json:",omitzero"`
	// Example is what an example chose. Those choices go when its tables do.
	Example spec.Options  `json:",omitzero"`
	Line    conditionLine `json:",omitzero"`
	// Verdicts become Options.Pairs as far as they fit the key.
	Verdicts []verdicts `json:",omitempty"`

	meant meanings
}

// Table is files and how they are read. It is never changed in place.
type Table struct {
	// Table has no files if the table is awaited.
	engine.Table
	// Size is in bytes, or 0 if it is not known.
	Size int64 `json:"-"`
	Reading
	// Preset is how a recipe reads the table in this place.
	Preset Reading
	// Awaited says that a recipe or a reload has left only the table's reading, and perhaps its name.
	Awaited bool
	Wanted  Wanted `json:",omitzero"`
	// Example says that the table is built in.
	Example bool

	// Gathered says that no one path stands for its files, so that the command needs them put in a folder.
	Gathered bool `json:"-"`

	// id tells tables apart in the keys of what is remembered about them.
	id int
}

// Reading is the choices that belong to a table's files, and go when those do.
type Reading struct {
	All   spec.Reading
	Own   []spec.FileReading
	Aside bool
}

// Filled reports whether the table has been given. It may be called on nil.
func (t *Table) Filled() bool { return t != nil && !t.Awaited }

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

func (r *Reading) forget(member string) {
	r.Own = without(r.Own, r.indexOf(member))
}

func (r *Reading) set(member string, reading spec.Reading) {
	if member == "" {
		r.All = reading
		return
	}
	r.forget(member)
	r.Own = append(r.Own, spec.FileReading{File: member, Reading: reading})
}

// setFileColumn holds for all files, as a table has only one such column.
func (r *Reading) setFileColumn(name string) {
	r.All.FileColumn = name
	r.Own = slices.Clone(r.Own)
	for i := range r.Own {
		r.Own[i].Reading.FileColumn = name
	}
}

// writeTo makes the reading that of one side of a step. Bad rows are set aside for both sides or for neither.
func (r *Reading) writeTo(step *spec.Options, side spec.Side) {
	*step.Reading(side), *step.FileReadings(side) = r.All, r.Own
	if r.Aside {
		step.BadRows = spec.SkipBadRows
	}
}

func readingIn(step *spec.Options, side spec.Side) Reading {
	return Reading{All: *step.Reading(side), Own: *step.FileReadings(side), Aside: step.BadRows == spec.SkipBadRows}
}

func emptyState() state { return state{Joins: make([]join, 1), Places: make([]*Table, 2)} }

func (s state) clone() state {
	s.Joins, s.Places, s.Spare = slices.Clone(s.Joins), slices.Clone(s.Places), slices.Clone(s.Spare)
	return s
}

// Locate returns the join that reads the table in a place, and that table's side.
func Locate(place int) (number int, side spec.Side) {
	if place == 0 {
		return 0, spec.Left
	}
	return place - 1, spec.Right
}

// PlaceOf returns the place of a join's table, or -1 for the result of the joins before it.
func PlaceOf(number int, side spec.Side) int {
	switch {
	case side == spec.Right:
		return number + 1
	case number == 0:
		return 0
	}
	return -1
}

// stepOf returns a join's choices with the readings of its tables.
func (s *state) stepOf(number int) spec.Options {
	step := s.Joins[number].Options
	for _, side := range spec.Sides {
		if place := PlaceOf(number, side); place >= 0 && s.Places[place] != nil {
			s.Places[place].writeTo(&step, side)
		}
	}
	return step
}

// withoutReadings is the inverse of stepOf.
func withoutReadings(step spec.Options) spec.Options {
	step.Left, step.Right, step.LeftFiles, step.RightFiles = spec.Reading{}, spec.Reading{}, nil, nil
	step.BadRows, step.Then, step.Known = "", nil, nil
	return step
}

// chained makes one job's options of its steps.
func chained(steps []spec.Options) spec.Options {
	options := steps[0]
	if len(steps) > 1 {
		options.Then = slices.Clone(steps[1:])
	}
	return options
}

// without returns a new list that lacks the item at an index, if there is one.
func without[T any](items []T, index int) []T {
	var rest []T
	for i, item := range items {
		if i != index {
			rest = append(rest, item)
		}
	}
	return rest
}

// only returns a new list of the items that pass.
func only[T any](items []T, passes func(T) bool) []T {
	var passed []T
	for _, item := range items {
		if passes(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// changed returns a copy of a list in which each item has been edited.
func changed[T any](items []T, edit func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		edit(&items[i])
	}
	return items
}
