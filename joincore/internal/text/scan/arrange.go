package scan

import "mrjoin/joincore/internal/text/word"

// Blank is the place in a file of a column that it lacks.
const Blank = -1

// Arrangement turns the rows of a file into those of a table that has other columns.
type Arrangement struct {
	// Width counts the file's columns.
	Width int
	// Fixed has further cells that all its rows share, as if they followed the others.
	Fixed []string `json:",omitempty"`
	// From has the place among those of each of the table's columns, or Blank.
	From []int
}

// arrange rewrites the batch.
func (r *Reader) arrange(a *Arrangement) {
	buf := r.Buf
	r.cells = append(r.cells[:0], make([]Cell, a.Width)...)
	for _, text := range a.Fixed {
		start := len(buf)
		buf = AppendCell(buf, []byte(text), ',')
		r.cells = append(r.cells, Cell{uint32(start), uint32(len(buf))})
	}
	fixedSize := len(buf) - len(r.Buf)
	for i, row := range r.Rows {
		pos, end, start := int(row.Start), int(row.End), len(buf)
		buf = word.Room(buf, end-pos+fixedSize+len(a.From))
		for column := range a.Width {
			next := CellEnd(buf, pos, end)
			r.cells[column], pos = Cell{uint32(pos), uint32(next)}, next+1
		}
		at := start
		for _, from := range a.From {
			if from != Blank {
				size := int(r.cells[from].End - r.cells[from].Start)
				word.Copy(buf, at, buf, int(r.cells[from].Start), size)
				at += size
			}
			word.Store32(buf, at, ',')
			at++
		}
		buf = buf[:at-1]
		r.Rows[i].Start, r.Rows[i].End = uint32(start), uint32(len(buf))
	}
	r.Buf = word.Room(buf, 0)
}
