// Package project has the steps that only drop, order or rename columns. They have no tasks:
// the planner fuses them into those that make or read the rows.
package project

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Step is a planned choice of columns.
type Step struct {
	// Indexes lists the columns that stay, in their new order.
	Indexes []int
	columns *table.Columns
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Keep checks the columns to keep, or those to leave out, against those of a table.
func Keep(chosen *spec.Step, columns *table.Columns) (*Step, error) {
	indexes, err := chosenBy(chosen, columns)
	if err != nil {
		return nil, err
	}
	indexes = columns.WithHidden(indexes)
	return &Step{Indexes: indexes, columns: columns.Pick(indexes)}, nil
}

func chosenBy(chosen *spec.Step, columns *table.Columns) ([]int, error) {
	switch {
	case len(chosen.Drop) == 0:
		return only(chosen.Keep, columns)
	case len(chosen.Keep) == 0:
		return allBut(chosen.Drop, columns)
	}
	return nil, fault.New(fault.Usage, "both the columns to keep and those to leave out are named").Try("Name only one of the two.")
}

func allBut(dropped []string, columns *table.Columns) ([]int, error) {
	isDropped := make([]bool, columns.Count)
	for _, ref := range dropped {
		column, err := columns.FindFor(ref, "to leave out")
		if err != nil {
			return nil, err
		}
		isDropped[column] = true
	}
	indexes := slices.DeleteFunc(table.Every(columns.Shown())[columns.Margin:], func(column int) bool { return isDropped[column] })
	if len(indexes) == 0 {
		return nil, fault.New(fault.Usage, "every column is left out").Try("Keep one at least.")
	}
	return indexes, nil
}

func only(kept []string, columns *table.Columns) ([]int, error) {
	var indexes []int
	isKept := make([]bool, columns.Count)
	for _, ref := range kept {
		column, err := columns.FindFor(ref, "to keep")
		if err != nil {
			return nil, err
		}
		if isKept[column] {
			return nil, fault.New(fault.Usage, "the column %s is kept twice", human.Quote(columns.Name(column))).Try("Name it once.")
		}
		isKept[column] = true
		indexes = append(indexes, column)
	}
	return indexes, nil
}

// All keeps every column.
func All(_ *spec.Step, columns *table.Columns) (*Step, error) {
	return &Step{Indexes: table.Every(columns.Count), columns: columns.Copy()}, nil
}

// Rename gives some columns of a table new names. Those must be seen, so the result has a header.
func Rename(chosen *spec.Step, columns *table.Columns) (*Step, error) {
	names, err := Renamed(chosen.Rename, columns)
	if err != nil {
		return nil, err
	}
	renamed := columns.Copy()
	copy(renamed.Names, names)
	renamed.Headerless = false
	return &Step{Indexes: table.Every(columns.Count), columns: renamed}, nil
}

// Renamed returns the names of the shown columns. It makes all its changes at once, so that two can swap their names.
func Renamed(renamings []spec.Renaming, before *table.Columns) ([]string, error) {
	names := make([]string, before.Shown())
	for column := range names {
		names[column] = before.Name(column)
	}
	var renamed []int
	for _, renaming := range renamings {
		column, err := before.FindFor(renaming.From, "to rename")
		if err != nil {
			return nil, err
		}
		if slices.Contains(renamed, column) {
			return nil, fault.New(fault.Usage, "the column %s is renamed twice", human.Quote(before.Name(column))).Try("Give it one new name.")
		}
		names[column] = renaming.To
		renamed = append(renamed, column)
	}
	for _, column := range renamed {
		if slices.Contains(names[:column], names[column]) || slices.Contains(names[column+1:], names[column]) {
			return nil, NameIsTaken(names[column], "the column "+human.Quote(before.Name(column)))
		}
	}
	return names, nil
}

// NameIsTaken refuses a name for a column, which is given in words.
func NameIsTaken(name, column string) *fault.Error {
	return fault.New(fault.Column, "%s cannot be named %s, as the result has such a column", column, human.Quote(name)).
		Try("Choose another name, or rename the other column.")
}
