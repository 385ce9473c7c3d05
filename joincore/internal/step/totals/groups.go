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
		if len(c.counts) == 0 {
			c.groups.Number(c.numbers[:], word.Room(c.scratch[:0], 0), []scan.Cell{{}})
			c.addGroup(0)
		}
		c.counts[0].rows += int64(len(groups))
	case 1:
		c.findGroupsByCell(&columns[by[0]], groups)
	default:
		c.findGroupsByCell(c.joinCells(columns, len(groups)), groups)
	}
	for i := range c.plan.Totals {
		if c.plan.Totals[i].readsAmounts() {
			c.figures[i] = append(c.figures[i], make([]figure, len(c.counts)-len(c.figures[i]))...)
		}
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

// findFewGroups spares most rows the full search, as most totals have few groups with short names.
func (c *Combiner) findFewGroups(buf []byte, cells []scan.Cell, groups []int) {
	const spread = 0x9e3779b97f4a7c15
	for row, cell := range cells {
		start, size := int(cell.Start), uint64(cell.End-cell.Start)
		if size >= 16 {
			c.groups.Number(groups[row:], buf, cells[row:])
			return
		}
		// A shift by 64 or more gives 0, so the masks are whole or empty where they should be.
		first := word.Load(buf, start) & (1<<(8*size) - 1)
		second := word.Load(buf, start+8)&(1<<(8*(max(size, 8)-8))-1) | (size+1)<<56
		short := &c.recent[(first^second)*spread>>(64-recentBits)]
		if short.cell[0] != first || short.cell[1] != second {
			c.groups.Number(groups[row:], buf, cells[row:row+1])
			*short = shortGroup{[2]uint64{first, second}, groups[row]}
		}
		groups[row] = short.group
	}
}

func (c *Combiner) findGroupsByCell(column *scan.Column, groups []int) {
	cells := column.Cells[:len(groups)]
	switch {
	case c.ungrouped != nil:
		c.ungrouped = column
		for row := range groups {
			groups[row] = row
		}
	case c.groups.Len() > len(c.recent)/2:
		c.groups.Number(groups, column.Buf, cells)
	default:
		c.findFewGroups(column.Buf, cells, groups)
	}
	for row, group := range groups {
		if group == len(c.counts) {
			c.addGroup(row)
		}
		c.counts[group].rows++
	}
}

// addGroup takes the group's first row, counted within the batch.
func (c *Combiner) addGroup(row int) {
	c.counts = append(c.counts, groupCount{first: int64(c.partial.Mapper)<<placeBits | (c.partial.Rows + int64(row))})
}

// cellsOf returns a group's cells as a plain row.
func (c *Combiner) cellsOf(group int) []byte {
	if c.ungrouped != nil {
		return c.ungrouped.At(group)
	}
	return c.groups.Text(group)
}
