package spec

import (
	"slices"

	"mrjoin/joincore/human"
)

// GroupColumn is the last column after a search for duplicates. It has the number of the first row of each row's group, from 1.
const GroupColumn = "duplicate_group"

// JudgesDuplicates reports whether a stage's Pairs and candidates are those of its duplicates. A join on similar keys comes first.
func (o *Options) JudgesDuplicates() bool {
	return len(o.Duplicates) > 0 && !o.SeeksSimilar()
}

// KeepOneOfEach returns the steps that follow a search for duplicates to keep one row of each group: the first in some order.
// With none, that is the table's first. For the last, sort down by rowColumn, and for the newest down by a date.
// If rowColumn names the search's RowColumn, the kept rows come in the table's order again.
func KeepOneOfEach(order []SortKey, rowColumn string) []Step {
	steps := []Step{{Kind: UniqueStep, Options: Options{Unique: []string{GroupColumn}}}}
	if order != nil {
		steps = slices.Insert(steps, 0, Step{Kind: SortStep, Options: Options{Sort: order}})
	}
	if order != nil && rowColumn != "" {
		steps = append(steps, Step{Kind: SortStep, Options: Options{Sort: []SortKey{{Column: rowColumn}}}})
	}
	return steps
}

func duplicatesColumns(o *Options, visit columnVisitor) {
	o.Duplicates = edited(o.Duplicates, visit.left)
}

func duplicatesInWords(o *Options) string { return "Find duplicates by " + human.List(o.Duplicates) }
