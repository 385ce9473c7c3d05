package scan

import (
	"math/bits"

	"mrjoin/joincore/internal/text/word"
)

// Column is one plain cell of each row of a batch. The cells stay where they are, in Buf.
type Column struct {
	Buf   []byte
	Cells []Cell
}

// Cell is where a plain cell lies in a buffer.
type Cell struct{ Start, End uint32 }

// NewColumns returns so many columns, each with room for a batch.
func NewColumns(count int) []Column {
	columns := make([]Column, count)
	for i := range columns {
		columns[i].Cells = make([]Cell, 0, BatchSize)
	}
	return columns
}

// At returns the cell of a row, still quoted.
func (c *Column) At(row int) []byte { return c.Buf[c.Cells[row].Start:c.Cells[row].End] }

// Take points the column at one cell of each of some rows, as Narrow does.
func (c *Column) Take(buf []byte, rows []Row, column, columns int) {
	c.Buf, c.Cells = buf, c.Cells[:0]
	for _, row := range rows {
		c.Cells = append(c.Cells, Cell{row.Start, row.End})
	}
	c.Narrow(column, columns)
}

// Narrow takes Cells for whole rows of so many columns, and narrows each to one of those. An empty row gives an empty cell.
// If the number of columns is not known, it may be given as 0.
func (c *Column) Narrow(column, columns int) {
	if after := columns - 1 - column; after >= 0 && after < column {
		c.narrowFromEnd(column, after)
		return
	}
	for i, row := range c.Cells {
		c.Cells[i] = cellIn(c.Buf, row, column)
	}
}

func cellIn(buf []byte, row Cell, column int) Cell {
	if row.Start == row.End {
		return row
	}
	start := SkipCells(buf, int(row.Start), int(row.End), column)
	return Cell{uint32(start), uint32(CellEnd(buf, start, int(row.End)))}
}

// narrowFromEnd steps back over the cells after the column. At a quote, or near the row's start, it goes forward after all.
func (c *Column) narrowFromEnd(column, after int) {
	buf, cells := c.Buf, c.Cells
rows:
	for i, row := range cells {
		end, toSkip := int(row.End), after
		for pos := end; pos-8 >= int(row.Start); {
			w := word.Load(buf, pos-8)
			commas := word.Equal(w, ',')
			// The greater marks are the later ones. A quote before the last comma is an earlier cell's.
			if word.Equal(w, '"') > commas {
				break
			}
			if commas == 0 {
				pos -= 8
				continue
			}
			pos -= bits.LeadingZeros64(commas) >> 3
			if toSkip == 0 {
				cells[i] = Cell{uint32(pos), uint32(end)}
				continue rows
			}
			toSkip, pos, end = toSkip-1, pos-1, pos-1
		}
		cells[i] = cellIn(buf, row, column)
	}
}
