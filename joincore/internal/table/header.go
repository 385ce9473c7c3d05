package table

import (
	"strconv"
	"strings"

	"mrjoin/joincore/spec"
)

// Column is a column of a result, by where it stands in the two tables of the join.
type Column struct {
	Side spec.Side
	// Index counts from 0, or is WorkedOut.
	Index int
	// Name is the header's text, or a made-up one.
	Name string
	ID   ID
}

// WorkedOut is the index of a column that is in neither table, such as a total.
const WorkedOut = -1

// List returns the columns as those of one side, without the hidden ones.
func (c *Columns) List(side spec.Side) []Column {
	list := make([]Column, 0, c.Count)
	for i := range c.Count {
		if !c.IsHidden(i) {
			list = append(list, c.At(side, i))
		}
	}
	return list
}

// At returns one column as that of a side.
func (c *Columns) At(side spec.Side, index int) Column {
	return Column{side, index, c.Name(index), c.ID(index)}
}

// repeatedSuffixes is how often "_right" is repeated before a number takes its place.
const repeatedSuffixes = 3

// Header returns the names of a result with these columns. A right name that is
// taken gets "_right" until it is free, and from the fourth time on "_right_4".
func Header(columns []Column) []string {
	names := make([]string, len(columns))
	taken := map[string]bool{}
	// tried counts the suffixes that each name has used up, so that none is tried twice.
	tried := map[string]int{}
	for _, side := range spec.Sides {
		for i, column := range columns {
			if column.Side != side {
				continue
			}
			names[i] = column.Name
			for side == spec.Right && taken[names[i]] {
				tried[column.Name]++
				names[i] = column.Name + suffix(tried[column.Name])
			}
			taken[names[i]] = true
		}
	}
	return names
}

func suffix(n int) string {
	if n <= repeatedSuffixes {
		return strings.Repeat("_right", n)
	}
	return "_right_" + strconv.Itoa(n)
}
