package engine

import (
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Versions is a compared column: the indexes of its old and its new cells among a result's columns.
type Versions struct{ Old, New int }

// Versions lists the compared columns of which the result has both. It is nil unless the job ends in a comparison's rows.
func (r *RowSet) Versions() (all []Versions) {
	if r.changes == nil {
		return nil
	}
	return bothKept(r.changes.Compared)
}

// ComparedIn returns the stage of that comparison, counted from 0.
func (r *RowSet) ComparedIn() int {
	if r.changes == nil {
		return 0
	}
	return r.rows.ID(r.changes.List).Maker
}

func bothKept(compared []codec.Versions) (kept []Versions) {
	for _, v := range compared {
		if v.Old >= 0 && v.New >= 0 {
			kept = append(kept, Versions{v.Old, v.New})
		}
	}
	return kept
}

// findChanges is nil if the result does not say which columns changed.
func findChanges(finished *run.Run) *codec.Changes {
	last, since := finished.Root.LastJoin()
	if last == nil || since.Has(spec.Merges) {
		return nil
	}
	places := finished.Rows.Places()
	at := func(id table.ID) int {
		if place, isThere := places[id]; isThere {
			return place
		}
		return -1
	}
	names, ids := last.Join().ComparedColumns()
	changes := &codec.Changes{List: at(table.ID{Role: table.ChangedColumns, Maker: last.Step.Stage})}
	if names == nil || changes.List < 0 {
		return nil
	}
	for i, name := range names {
		changes.Compared = append(changes.Compared, codec.Versions{Name: name, Old: at(ids[spec.Left][i]), New: at(ids[spec.Right][i])})
	}
	return changes
}

func (r *RowSet) changedIn(cells []string) []Versions {
	if r.changes == nil {
		return nil
	}
	texts := make([][]byte, len(cells))
	for i, cell := range cells {
		texts[i] = []byte(cell)
	}
	return bothKept(r.changes.In(texts))
}

// Partners gives each column the index of the one that a comparison with a later table would pair it with, or -1.
// key has the indexes of each table's key columns, which are not compared.
func (h *Heading) Partners(later *Heading, key [2][]int) []int {
	leftOut := [2][]bool{make([]bool, h.columns.Count), make([]bool, later.columns.Count)}
	for side, columns := range key {
		for _, column := range columns {
			leftOut[side][column] = true
		}
	}
	return table.PairByName([2]*table.Columns{h.columns, later.columns}, leftOut)[spec.Left]
}
