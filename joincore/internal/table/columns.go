package table

import (
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/text/scan"
)

// Columns describes a table, which need not have been made yet.
type Columns struct {
	// Label is what messages call it, and Role is its place in its join.
	Label string
	Role  fault.Table
	// Number is that of a table of files among those of its job.
	Number int
	// Names is nil for a file without a header. It may only grow once the columns are in use.
	Names []string
	Count int
	// Origins lists, for each column, the columns of files that its cells come from. One that mrjoin works out has none.
	Origins [][]Origin
	// Margin counts the first columns that have no name and no value.
	Margin int

	// IsResult says that a step makes the table, and Headerless that its names are not written.
	IsResult, Headerless bool
	// NamesAreSure says that the file's format states the names, as JSON and Parquet do.
	NamesAreSure bool
	// NamesLookLikeData says that the header may be a row like the others.
	NamesLookLikeData bool
	// RivalHeader is a later line that may be the real header, or 0.
	RivalHeader int64
	// Labels may be a second row of the header.
	Labels scan.Labels

	// ids is nil for a table of files, whose columns go by their place.
	ids     []ID
	carried []int
	// twins has the twin of each column that has one.
	twins map[int]int
	// exact and loose list the first indexed columns by name, so that a wide table costs no search.
	exact, loose map[string][]int
	indexed      int
}

// Origin is a column of a table that was read from files.
type Origin struct {
	Table  *Table
	Column int
	// IsPart says that its cells were cut, or combined with others.
	IsPart bool
	// IsTurned says that they share a column with other cells of their own rows.
	IsTurned bool
}

// HasHeader reports whether the names are written above the rows.
func (c *Columns) HasHeader() bool { return c.Names != nil && !c.Headerless }

// Pick returns a result's columns, narrowed to some.
func (c *Columns) Pick(columns []int) *Columns {
	picked := c.Derive()
	for _, column := range columns {
		picked.AddFrom(c, column)
	}
	for column, twin := range c.twins {
		if slices.Contains(columns, column) && slices.Contains(columns, twin) {
			picked.SetTwin(slices.Index(columns, column), slices.Index(columns, twin))
		}
	}
	return picked
}

// Copy returns the columns of a result that has all of these.
func (c *Columns) Copy() *Columns {
	all := c.Pick(Every(c.Count))
	all.Margin = c.Margin
	return all
}

// Derive starts the columns of a result that is made from this one. It has none yet.
func (c *Columns) Derive() *Columns {
	return &Columns{Label: c.Label, Role: c.Role, IsResult: true, Headerless: !c.HasHeader()}
}

// With returns a copy that has one more column at the end.
func (c *Columns) With(id ID, name string, origins []Origin) *Columns {
	wider := c.Copy()
	wider.IsResult = c.IsResult
	wider.Number = c.Number
	wider.Add(id, name, origins)
	return wider
}

// Add appends a column to a result's.
func (c *Columns) Add(id ID, name string, origins []Origin) {
	if id.Role.IsCarried() {
		c.carried = append(c.carried, c.Count)
	}
	c.ids = append(c.ids, id)
	c.Names = append(c.Names, name)
	c.Origins = append(c.Origins, origins)
	c.Count++
}

// AddFrom appends a column of another table.
func (c *Columns) AddFrom(other *Columns, column int) {
	c.Add(other.ID(column), other.Name(column), other.Origins[column])
}

// Named returns columns that have nothing but names.
func Named(names []string) *Columns { return &Columns{Names: names, Count: len(names), IsResult: true} }

// Name is a column's name, made up if the table has no header.
func (c *Columns) Name(column int) string {
	if c.Names == nil {
		return "column_" + strconv.Itoa(column+1)
	}
	return c.Names[column]
}
