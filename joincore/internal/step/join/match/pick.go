package match

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// canPick reports whether every cell of a left row's result lies in that row or in its partner, or is empty.
func (p *Plan) canPick() bool {
	for _, cell := range p.Shape.Cells {
		if cell.Tells != 0 {
			return false
		}
	}
	return p.Shape.Null == "" && p.How != spec.AntiJoin && p.IsPlain()
}

// pick is the fast path for a fused step that takes columns: it points at the cells and
// copies none. It takes a whole batch, unless one of its rows is traced or has several partners.
func (j *Joiner) pick(buf []byte, records []shuffle.Record, arena []byte, found []uint32) bool {
	lefts, rights, kept := j.pairs[spec.Left], j.pairs[spec.Right], 0
	keepsAlone := j.plan.How.KeepsUnmatched(spec.Left)
	var flags uint32
	for i := range records {
		left, at := &records[i], found[i]
		// The head at offset 0, which stands for no partner, is all zeros: it gives an empty value.
		head := word.Load(arena, int(at))
		flags |= uint32(head) | left.Flags
		if keepsAlone || at != 0 {
			start := min(at, 1)*(shuffle.HeaderSize+at) + uint32(head)&shuffle.KeyLength
			lefts[kept], rights[kept] = scan.Cell(left.Value), scan.Cell{Start: start, End: start + uint32(head>>32)}
			kept++
		}
	}
	lefts, rights = lefts[:kept], rights[:kept]
	if flags&(shuffle.Traced|shuffle.Repeated) != 0 {
		return false
	}
	shape := &j.plan.Shape
	for i, cell := range shape.Cells {
		column := &j.picked[i]
		if cell.Left >= 0 {
			column.Buf, column.Cells = buf, append(column.Cells[:0], lefts...)
			column.Narrow(cell.Left, shape.LeftColumns)
		} else {
			column.Buf, column.Cells = arena, append(column.Cells[:0], rights...)
			narrowRight(column, cell.Right, len(shape.Carry))
		}
	}
	j.Out.takeColumns(j.picked, len(lefts))
	return true
}

// narrowRight is Column.Narrow for right values, which start with a comma unless they are empty.
func narrowRight(column *scan.Column, position, carried int) {
	if carried > 1 {
		column.Narrow(position+1, carried+1)
		return
	}
	for i, value := range column.Cells {
		column.Cells[i].Start = min(value.Start+1, value.End)
	}
}
