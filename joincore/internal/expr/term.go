// Package expr checks a formula against its columns, and works it out for their rows.
//
// Compile decides once how each cell is read: as text, an amount, a date or a truth value. A Machine then follows those terms.
package expr

import (
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/value"
)

// Type is what a term may give, as a set. Any term may also give a blank, and the text "" gives nothing else.
type Type uint8

// The types. A Cell is the text of a column that says nothing of its kind, and so is read as its use demands.
const (
	Number Type = 1 << iota
	Date
	Truth
	Text
	Cell
)

// Has reports whether any of the others is among them.
func (t Type) Has(others Type) bool { return t&others != 0 }

// Kinds returns those of the cells that are written.
func (t Type) Kinds() (kinds kind.Set) {
	for from, to := range map[Type]kind.Set{Number: kind.Number, Date: kind.Date | kind.Timestamp, Truth: kind.Truth, Text | Cell: kind.Text} {
		if t.Has(from) {
			kinds |= to
		}
	}
	return kinds
}

// The operations that are not written as a function or a sign.
const (
	// Literal has its value in Text, and Column gives the cells of Input.
	Literal = "literal"
	Column  = "column"
	// Read makes its argument a value of its Type. If that has Text too, what cannot be read stays as it is.
	Read = "read"
	// AddDays and DaysBetween are + and - on dates.
	AddDays     = "add-days"
	DaysBetween = "days-between"
)

// Term is a checked part of a formula.
type Term struct {
	// Op is one of those above, a function's name, an operator's sign or syntax.Negate.
	Op    string
	Type  Type
	Text  string  `json:",omitempty"`
	Input int     `json:",omitempty"`
	Args  []*Term `json:",omitempty"`
	syntax.Span
}

// Input is a column that a formula reads.
type Input struct {
	// Column is its place in the rows, and Values that of the cells from which amounts and dates are read.
	Column, Values int
	Name           string
	Kinds          kind.Set
	// HoldsDates says that its text is known to be dates, and MayHoldDates that the formula would mean something else if it were.
	HoldsDates, MayHoldDates bool `json:",omitempty"`
	// IsMade says that another formula has given them.
	IsMade bool `json:",omitempty"`
	// Notation settles its cells that read in two ways.
	value.Notation
}

// Program is a formula that is ready to run.
type Program struct {
	Root   *Term
	Inputs []Input
	// BlankWords count as blank cells, and Notation settles the texts that the formula makes itself.
	BlankWords []string `json:",omitempty"`
	value.Notation
}

// Finder returns the column of a name, or says why there is none.
type Finder func(name string, at syntax.Span) (Input, *syntax.Mistake)
