package totals

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// findGroups fills in the group of each row of a batch, and counts the row there.
func (c *Combiner) findGroups(columns []scan.Column, groups []int) {
	switch by := c.plan.GroupBy; len(by) {
	case 0:
		clear(groups)
		c.counts[c.group(word.Room(c.scratch[:0], 0), scan.Cell{}, 0)].rows += int64(len(groups))
	case 1:
		c.findGroupsByCell(&columns[by[0]], groups)
	default:
		c.findGroupsByCell(c.joinCells(columns, len(groups)), groups)
	}
}

// joinCells returns, as one column, each row's cells to group by with commas between them.
func (c *Combiner) joinCells(columns []scan.Column, rows int) *scan.Column {
	buf, cells := c.joined.Buf[:0], c.joined.Cells[:0]
	for row := range rows {
		start := len(buf)
		for _, column := range c.plan.GroupBy {
			cell, at := columns[column].Cells[row], len(buf)
			size := int(cell.End - cell.Start)
			buf = word.Room(buf, size+1)[:at+size+1]
			word.Copy(buf, at, columns[column].Buf, int(cell.Start), size)
			buf[at+size] = ','
		}
		cells = append(cells, scan.Cell{Start: uint32(start), End: uint32(len(buf) - 1)})
	}
	c.joined = scan.Column{Buf: buf, Cells: cells}
	return &c.joined
}

const recentBits = 10

// shortGroup remembers a group whose one cell fits in two words, with its length plus 1 in the last byte.
type shortGroup struct {
	cell  [2]uint64
	group int
}

// findGroupsByCell spares most rows the full search, as most totals have few groups with short names.
func (c *Combiner) findGroupsByCell(column *scan.Column, groups []int) {
	const spread = 0x9e3779b97f4a7c15
	buf := column.Buf
	for row, cell := range column.Cells[:len(groups)] {
		start, size := int(cell.Start), uint64(cell.End-cell.Start)
		// A shift by 64 or more gives 0, so the masks are whole or empty where they should be.
		first := word.Load(buf, start) & (1<<(8*size) - 1)
		second := word.Load(buf, start+8)&(1<<(8*(max(size, 8)-8))-1) | (size+1)<<56
		short := &c.recent[(first^second)*spread>>(64-recentBits)]
		if size >= 16 || short.cell[0] != first || short.cell[1] != second {
			*short = shortGroup{group: c.group(buf, cell, row)}
			if size < 16 {
				short.cell = [2]uint64{first, second}
			}
		}
		groups[row] = short.group
		c.counts[short.group].rows++
	}
}

// group returns the number of the group whose cells lie there. row counts within the batch.
func (c *Combiner) group(buf []byte, cells scan.Cell, row int) int {
	group, added := c.groups.Number(buf, int(cells.Start), int(cells.End))
	if added {
		c.counts = append(c.counts, groupCount{first: int64(c.partial.Mapper)<<placeBits | (c.partial.Rows + int64(row))})
		c.figures = append(c.figures, make([]figure, len(c.plan.Totals))...)
	}
	return group
}
