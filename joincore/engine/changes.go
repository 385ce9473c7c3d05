package engine

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Versions is a compared column: the indexes of its old and its new cells among a result's columns.
type Versions struct{ Old, New int }

// Versions lists the compared columns of which the result has both. It is nil unless the job ends in a comparison's rows.
func (r *Result) Versions() (all []Versions) {
	if r.changes == nil {
		return nil
	}
	return bothKept(r.changes.Compared)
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
func (r *Result) findChanges() *codec.Changes {
	names, columns := r.chain.last().Join.ComparedColumns()
	list := slices.IndexFunc(r.Columns, func(c Column) bool { return c.Index == table.WorkedOut && c.Ref == spec.ChangedColumnsColumn })
	if names == nil || list < 0 || r.Report.Steps[r.lastStep()].Totals != nil {
		return nil
	}
	places := map[Column]int{}
	for place, column := range r.Columns {
		places[Column{Side: column.Side, Index: column.Index}] = place + 1
	}
	changes := &codec.Changes{List: list}
	for i, name := range names {
		at := func(side spec.Side) int { return places[Column{Side: side, Index: columns[side][i]}] - 1 }
		changes.Compared = append(changes.Compared, codec.Versions{Name: name, Old: at(spec.Left), New: at(spec.Right)})
	}
	return changes
}

func (r *Result) changedIn(cells []string) []Versions {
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
