// Package jsonfile turns the rows in a file of JSON into plain rows.
//
// Find says where the rows are, and Settle what the other files of their table make of that. Convert then takes any
// split of them, and gives rows in the order of that split's own columns, each after a note on what its text does not tell.
//
// The rows are stored before any step runs, as only the whole file shows its columns.
// A split guesses its first object, and is proved like any other.
package jsonfile

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// Shape is how rows are written. It is "" for objects that follow each other.
type Shape string

// The other shapes. The last three are read whole.
const (
	// Arrays has an array for each row.
	Arrays Shape = "arrays"
	// ByColumn is an object of columns, each with its cells under the labels of their rows.
	ByColumn Shape = "by-column"
	// ByRow is an object of rows under their labels.
	ByRow Shape = "by-row"
	// Labelled is Arrays, with the rows' labels in an array of their own.
	Labelled Shape = "labelled"
)

// EachObject is the choice that makes a row of each outer object, whatever it holds.
const EachObject = "each-object"

// Span is a stretch of a file. Lines counts the lines before it.
type Span struct{ Start, End, Lines int64 }

// Rows says where the rows of a file are, and how they are written.
type Rows struct {
	// Span encloses them, with their brackets.
	Span
	Shape Shape `json:",omitempty"`
	// Brackets counts the arrays around each row, or around each page.
	Brackets int `json:",omitempty"`
	// InPage is set for pages, and leads from each to its array of rows.
	InPage []string `json:",omitempty"`
	// Seam is the bytes by which the start of a row is guessed, and SeamLead counts those before it.
	Seam     string
	SeamLead int `json:",omitempty"`
	// Array is the choice that stands for these rows, if there was one to make.
	Array string `json:",omitempty"`

	// Names are the columns of rows that are arrays. Without them, those go by position.
	Names []string `json:",omitempty"`
	// Header is set if the first row gave the names.
	Header *Header `json:",omitempty"`
	// Labels and Data are where the two arrays of Labelled start.
	Labels, Data int64 `json:",omitempty"`
}

// Header is a first row with names.
type Header struct {
	Start, Line int64
	// Text is the row as it is spelled.
	Text          string
	LooksLikeData bool `json:",omitempty"`
}

// Document is what was found in a file.
type Document struct {
	Rows
	// Choices lists what could be read as the rows: arrays by their paths, and then shapes.
	Choices []string `json:",omitempty"`
	// Empties are the arrays without rows in a file that is one object.
	Empties []string `json:",omitempty"`
	// EmptyBefore is one of those that comes before the array which was taken for the rows, and may be theirs on another day.
	EmptyBefore string `json:",omitempty"`
	// Errors names a member in which the object around the rows reports errors.
	Errors string `json:",omitempty"`
	// Doubt is set if one of the choices must be chosen.
	Doubt *Doubt `json:",omitempty"`
	// Fields are the first names in its first outer object.
	Fields []string `json:",omitempty"`
	// Only is set if the file is one object.
	Only *Only `json:",omitempty"`
	// WantsMore says that too little of the file was searched.
	WantsMore bool `json:",omitempty"`
}

// Doubt is a question about a file.
type Doubt struct{ Problem, Advice string }

// Only is the one object of a file, which may be a row or hold the rows.
type Only struct {
	Span
	// IsChosen says that the user has settled that, and IsAnswer that it has no member but those of a wrapper.
	IsChosen, IsAnswer bool `json:",omitempty"`
	// IsLine says that it counts as the only one of JSON lines.
	IsLine bool `json:",omitempty"`
}

// IsPlain reports whether the rows are the file's outer objects.
func (r *Rows) IsPlain() bool { return r.Shape == "" && r.Array == "" && r.Brackets <= 1 }

// IsOneRow reports whether the file is one object that gives one row.
func (d *Document) IsOneRow() bool { return d.Only != nil && d.IsPlain() && d.Doubt == nil }

// IsHeld reports whether the rows are read whole, by the first split.
func (r *Rows) IsHeld() bool { return r.Shape != "" && r.Shape != Arrays }

// IsByPosition reports whether the columns have no names but their numbers.
func (r *Rows) IsByPosition() bool { return r.Shape == Arrays && r.Names == nil }

// Layout names how the rows are written, unless they are objects on lines or in one array.
func (r *Rows) Layout() string {
	switch {
	case r.InPage != nil || r.Brackets > 1:
		return "pages of rows"
	case r.Shape == ByColumn:
		return "an object for each column"
	case r.Shape == ByRow:
		return "an object of labelled rows"
	case r.Shape != "":
		return "an array for each row"
	case r.Array != "" && r.Brackets == 0:
		return "a row inside another object"
	}
	return ""
}

// Question returns the fault of a document that is in doubt, or nil.
func (d *Document) Question() *fault.Error {
	if d.Doubt == nil {
		return nil
	}
	return fault.New(fault.Input, "%s", d.Doubt.Problem).Try(d.Doubt.Advice).Offer(fault.Ask("Choose the array", "sheet"))
}

// ask puts the document in doubt, and says what there is to choose.
func (d *Document) ask(problem string) {
	advice := "Choose what holds the rows: " + human.List(d.Choices) + "."
	if slices.Contains(d.Choices, string(ByColumn)) {
		advice += ` pandas writes "by-column" unless it is told otherwise.`
	}
	if slices.Contains(d.Choices, EachObject) {
		advice += " With " + human.Quote(EachObject) + ", each outer object is one row."
	}
	d.Doubt = &Doubt{problem, advice}
}
