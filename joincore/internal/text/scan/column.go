package scan

import (
	"math/bits"
	"slices"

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

// Take points the column at one cell of each of some rows of so many columns. An empty row gives an empty cell.
// If the number of columns is not known, it may be given as 0.
func (c *Column) Take(buf []byte, rows []Row, column, columns int) {
	c.resize(buf, len(rows))
	findCells(c.Cells, buf, rows, column, columns)
}

func (c *Column) resize(buf []byte, rows int) {
	c.Buf = buf
	c.Cells = slices.Grow(c.Cells[:0], rows)[:rows]
}

// TakeAll is Take for each of the wanted columns, which ascend. It goes on from one to the next, where that is the shorter way.
func TakeAll(found []Column, wanted []int, buf []byte, rows []Row, columns int) {
	for i, column := range wanted {
		c := &found[column]
		if i == 0 || column-wanted[i-1] > columns-column {
			c.Take(buf, rows, column, columns)
			continue
		}
		c.resize(buf, len(rows))
		copy(c.Cells, found[wanted[i-1]].Cells)
		for range column - wanted[i-1] {
			stepOn(c.Cells, buf, rows)
		}
	}
}

// Narrow is Take for a column whose Cells are whole rows.
func (c *Column) Narrow(column, columns int) {
	var rows [BatchSize]Row
	for cells := range slices.Chunk(c.Cells, BatchSize) {
		for i, cell := range cells {
			rows[i] = Row{Start: cell.Start, End: cell.End}
		}
		findCells(cells, c.Buf, rows[:len(cells)], column, columns)
	}
}

// findCells starts at the nearer end of the rows. It takes one step in all of them at a time,
// as the cells of a column are alike, so that the branches are predicted and no row waits for another.
func findCells(cells []Cell, buf []byte, rows []Row, column, columns int) {
	if after := columns - 1 - column; after >= 0 && after < column {
		for i, row := range rows {
			cells[i].Start = row.End + 1
		}
		for next := columns - 1; next >= column; next-- {
			stepBack(cells, buf, rows, next)
		}
		return
	}
	for i, row := range rows {
		cells[i].End = row.Start - 1
	}
	for range column + 1 {
		stepOn(cells, buf, rows)
	}
}

// stepOn moves each cell to the one after it.
func stepOn(cells []Cell, buf []byte, rows []Row) {
	for i := stepOnUnquoted(cells, buf, rows, 0); i < len(rows); i = stepOnUnquoted(cells, buf, rows, i+1) {
		start := min(cells[i].End+1, rows[i].End)
		cells[i] = Cell{start, uint32(CellEnd(buf, int(start), int(rows[i].End)))}
	}
}

// stepOnUnquoted goes from a row on, and returns the first that has a quote. It looks at 16 bytes at once, which hold most cells.
func stepOnUnquoted(cells []Cell, buf []byte, rows []Row, i int) int {
	cells = cells[:len(rows)]
	for ; i < len(rows); i++ {
		rowEnd := int(rows[i].End)
		start := min(int(cells[i].End+1), rowEnd)
		if word.Byte(buf, start) == '"' {
			break
		}
		end := start
		for passed := 16; passed == 16 && end < rowEnd; end += passed {
			low, high := word.LoadTwo(buf, end)
			passed = word.First(word.Find(low, ','))
			passed += word.First(word.Find(high, ',')) & -(passed >> 3)
		}
		cells[i] = Cell{uint32(start), uint32(min(end, rowEnd))}
	}
	return i
}

// stepBack moves each cell to the one before it, which is in a column other than the first.
func stepBack(cells []Cell, buf []byte, rows []Row, column int) {
	for i := stepBackUnquoted(cells, buf, rows, 0); i < len(rows); i = stepBackUnquoted(cells, buf, rows, i+1) {
		end := int(rows[i].End)
		start := min(SkipCells(buf, int(rows[i].Start), end, column), end)
		cells[i] = Cell{uint32(start), uint32(CellEnd(buf, start, end))}
	}
}

// stepBackUnquoted is the like of stepOnUnquoted. It also stops at an empty row, and near the start of the buffer.
func stepBackUnquoted(cells []Cell, buf []byte, rows []Row, i int) int {
	cells = cells[:len(rows)]
	for ; i < len(rows); i++ {
		least, end := max(int(rows[i].Start), 16), int(cells[i].Start)-1
		start := end
		for passed := 16; passed == 16 && start > least; start -= passed {
			low, high := word.LoadTwo(buf, start-16)
			passed = bits.LeadingZeros64(word.Equal(high, ',')) >> 3
			passed += bits.LeadingZeros64(word.Equal(low, ',')) >> 3 & -(passed >> 3)
		}
		if start <= least || word.Byte(buf, end-1) == '"' {
			break
		}
		cells[i] = Cell{uint32(start), uint32(end)}
	}
	return i
}
