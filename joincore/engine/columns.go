package engine

import (
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Column is a column of one of the two tables of a join.
type Column struct {
	Side spec.Side
	// Index counts from 0. It is -1 for a result's status column, and for all columns of totals.
	Index int
	// Name is the header's text, or a made-up one. In a result it has the prefix or the new name that it was given.
	Name string
	// Ref is how spec.Options names it.
	Ref string
}

// Selector is how Options.Select names the column.
func (c Column) Selector() string { return c.Side.String() + "." + c.Ref }

// Names returns the header of a result with these columns. A right name that is
// taken gets "_right" until it is free, and from the fourth time on "_right_4".
func Names(columns []Column) []string {
	listed := make([]table.Column, len(columns))
	for i, column := range columns {
		listed[i] = table.Column(column)
	}
	return table.Header(listed)
}

// NamesCombined reports whether a run would take ref for one of a side's combined columns, which no Preview has.
func NamesCombined(options *spec.Options, side spec.Side, ref string) bool {
	var combined table.Columns
	for _, combination := range options.Combinations(side) {
		combined.Add(combination.Name)
	}
	return combined.Has(ref)
}

func publish(listed []table.Column) []Column {
	columns := make([]Column, len(listed))
	for i, column := range listed {
		columns[i] = Column(column)
	}
	return columns
}
