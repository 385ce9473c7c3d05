package tidy

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
)

// Recount counts the styles of a sheet's rows anew, so that a total's label or a line of small print gives no column its kind.
func (f *File) Recount(styles [][]codec.StyleUse) error {
	for _, uses := range styles {
		for i := range uses {
			uses[i].Count = 0
			uses[i].Last = -1
		}
	}
	records := f.records(f.Head.Layout.Start)
	for records.Next() {
		for column, uses := range styles[:min(len(styles), len(records.Cells))] {
			number := records.StyleOf(column)
			at := slices.IndexFunc(uses, func(use codec.StyleUse) bool { return use.Number == number })
			if at >= 0 && len(records.Cell(column)) > 0 {
				uses[at].Count++
				uses[at].Last = records.Start
			}
		}
	}
	return records.Err()
}
