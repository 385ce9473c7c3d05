package tidy

import (
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// columnSet has a bit for each of a table's first columns, which are enough to tell one kind of row from another.
type columnSet uint64

const setColumns = 64

func setOfColumns(columns []int) (set columnSet) {
	for _, column := range columns {
		set |= 1 << column
	}
	return set
}

// blanksOf returns those of the set that a row leaves blank.
func (s columnSet) blanksOf(row *scan.Record) (blanks columnSet) {
	for rest := s; rest != 0; rest &= rest - 1 {
		if column := rest.first(); len(row.Cell(column)) == 0 {
			blanks |= 1 << column
		}
	}
	return blanks
}

func (s columnSet) first() int { return bits.TrailingZeros64(uint64(s)) }

// usualColumns are those that most rows of data fill by themselves. A row that lacks one is *thin*, as totals and headings are.
func (p *Plan) usualColumns(rows []scan.Record) (usual columnSet) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row scan.Record) bool {
		filled := row.Filled()
		if filled >= p.file.width() {
			return false
		}
		_, label := labelOf(&row)
		return filled < 2 || label != noLabel
	})
	for column := range min(p.file.Head.Layout.Columns, setColumns) {
		filled := 0
		for i := range rows {
			if len(rows[i].Cell(column)) > 0 {
				filled++
			}
		}
		if 2*filled > len(rows) {
			usual |= 1 << column
		}
	}
	for _, merge := range p.merges {
		usual &^= 1 << merge.Left
	}
	return usual &^ setOfColumns(p.fillDown)
}
