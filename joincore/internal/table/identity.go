package table

import (
	"slices"

	"mrjoin/joincore/internal/kind"
)

// ID tells a column from all others of its job. It stays the same through joins, renamings and every other step.
type ID struct {
	Role Role
	// Maker is the number of the column's table, if its role is Read or Tag. Otherwise it is the stage that made it.
	Maker int
	// Index tells apart those that have the rest in common.
	Index int
	// Kinds has those of the cells that a step has made for it.
	Kinds kind.Set
}

// Role is what a column holds.
type Role int

// The roles.
const (
	// Read columns hold the cells of files, and Combined ones several such cells together.
	Read Role = iota
	Combined
	// Status, Change, ChangedColumns, Score, PassNumber, Distance and Reason tell of the rows that a join has paired.
	Status
	Change
	ChangedColumns
	Score
	PassNumber
	Distance
	Reason
	Total
	// Computed columns come from formulas, and Unpivoted ones hold the names and the cells of several others.
	Computed
	Unpivoted
	// Grouped columns number the rows and their groups of duplicates.
	Grouped

	// The rest are carried: a replay adds them, and each step hands them on after all other columns.
	// A Tag has the types of a row's cells, a CarriedStatus is that of a join, and a RowNumber leads to a row that a step took.
	Tag
	CarriedStatus
	RowNumber
)

// IsCarried reports whether such a column is only a replay's.
func (r Role) IsCarried() bool { return r >= Tag }

// ID returns a column's identity.
func (c *Columns) ID(column int) ID {
	if c.ids == nil {
		return ID{Role: Read, Maker: c.Number, Index: column}
	}
	return c.ids[column]
}

// Numbered returns the columns as those of a table of files with that number. They must have no hidden ones.
func (c *Columns) Numbered(number int) *Columns {
	numbered := *c
	numbered.Number = number
	numbered.ids = nil
	return &numbered
}

// Places has the first column with each identity.
func (c *Columns) Places() map[ID]int {
	places := make(map[ID]int, c.Count)
	for column := c.Count - 1; column >= 0; column-- {
		places[c.ID(column)] = column
	}
	return places
}

// Carried lists the columns that a replay has added.
func (c *Columns) Carried() []int { return slices.Clip(c.carried) }

// IsHidden reports whether a column is a twin or is carried. No choice can name it, and no result shows it.
func (c *Columns) IsHidden(column int) bool { return c.IsTwin(column) || c.ID(column).Role.IsCarried() }

// Shown counts the columns that are not hidden. They come first.
func (c *Columns) Shown() int { return c.Count - len(c.twins) - len(c.carried) }

// WithHidden returns some columns, followed by the twins that they have and by those that are carried.
func (c *Columns) WithHidden(columns []int) []int {
	all := slices.Clone(columns)
	for _, column := range columns {
		if twin := c.TwinOf(column); twin != 0 {
			all = append(all, twin)
		}
	}
	return append(all, c.carried...)
}
