package parquetfile

import (
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// cutCells takes the first cell off each plain row, and leaves its text in place of a quoted one.
// Going down a column, no cell waits for the one before it, and their lengths are alike.
func cutCells(cells []scan.Cell, buf []byte, rows []scan.Row) {
	for i := cutBare(cells, buf, rows); i < len(rows); {
		row := &rows[i]
		end := scan.CellEnd(buf, int(row.Start), int(row.End))
		text := scan.AppendText(buf[row.Start:row.Start], buf[row.Start:end])
		cells[i] = scan.Cell{Start: row.Start, End: row.Start + uint32(len(text))}
		row.Start = uint32(end + 1)
		i++
		i += cutBare(cells[i:], buf, rows[i:])
	}
}

// cutBare stops at the first cell that is quoted, and returns how many it has cut.
func cutBare(cells []scan.Cell, buf []byte, rows []scan.Row) int {
	cells = cells[:len(rows)]
	for i := range rows {
		row := &rows[i]
		pos, rowEnd := int(row.Start), int(row.End)
		w := word.Load(buf, pos)
		if byte(w) == '"' {
			return i
		}
		commas := word.Find(w, ',')
		for commas == 0 && pos+8 < rowEnd {
			pos += 8
			commas = word.Find(word.Load(buf, pos), ',')
		}
		end := uint32(min(pos+word.First(commas), rowEnd))
		cells[i] = scan.Cell{Start: row.Start, End: end}
		row.Start = end + 1
	}
	return len(rows)
}

// tagCells has the tags of a batch, one table after another.
type tagCells struct {
	cells []scan.Cell
	// stride counts the rows.
	stride int
}

// appendOf appends those of one row.
func (t tagCells) appendOf(tags [][]byte, buf []byte, row int) [][]byte {
	for i := row; i < len(t.cells); i += t.stride {
		tags = append(tags, buf[t.cells[i].Start:t.cells[i].End])
	}
	return tags
}
