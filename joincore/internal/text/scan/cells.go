package scan

import (
	"bytes"

	"mrjoin/joincore/internal/text/word"
)

// CellEnd returns the end of the cell at buf[pos] in a plain row that ends at
// end. Here and below, buf needs word.Slack.
func CellEnd(buf []byte, pos, end int) int {
	if pos < end && word.Byte(buf, pos) == '"' {
		return quotedEnd(buf, pos, end)
	}
	for ; pos < end; pos += 8 {
		if marks := word.Find(word.Load(buf, pos), ','); marks != 0 {
			return min(pos+word.First(marks), end)
		}
	}
	return end
}

func quotedEnd(buf []byte, pos, end int) int {
	for pos++; ; {
		marks := word.Find(word.Load(buf, pos), '"')
		if marks == 0 {
			pos += 8
			continue
		}
		pos += word.First(marks) + 1
		if pos >= end || word.Byte(buf, pos) != '"' {
			return pos
		}
		pos++
	}
}

// SkipCells returns the start of the nth cell after the one at pos. It is end+1 past the last.
func SkipCells(buf []byte, pos, end, n int) int {
	for ; n > 0; n-- {
		pos = CellEnd(buf, pos, end) + 1
	}
	return pos
}

// CellAt returns a cell of the plain row buf[start:end], still quoted.
func CellAt(buf []byte, start, end, column int) []byte {
	start = SkipCells(buf, start, end, column)
	return buf[start:CellEnd(buf, start, end)]
}

// Unquoter gives the text of cells without allocating for each.
type Unquoter struct{ text []byte }

// Text returns the text of a plain cell. It is valid until the next call.
func (u *Unquoter) Text(cell []byte) []byte {
	if len(cell) == 0 || cell[0] != '"' {
		return cell
	}
	u.text = AppendText(u.text[:0], cell)
	return u.text
}

// RowEnd returns the position of the LF that ends the plain row at buf[pos].
func RowEnd(buf []byte, pos int) int {
	for {
		w := word.Load(buf, pos)
		stops := word.Find(w, '\n') | word.Find(w, '"')
		pos += word.First(stops)
		if stops == 0 {
			continue
		}
		if word.Byte(buf, pos) == '\n' {
			return pos
		}
		pos = quotedEnd(buf, pos, len(buf))
	}
}

// EmptyCells counts the empty cells with which a plain row starts, short of its last.
func EmptyCells(row []byte) int { return len(row) - len(bytes.TrimLeft(row, ",")) }

// Cells appends the cells of a plain row to dst, still quoted.
func Cells(dst [][]byte, row []byte) [][]byte {
	for pos := 0; pos <= len(row); {
		end := CellEnd(row, pos, len(row))
		dst, pos = append(dst, row[pos:end]), end+1
	}
	return dst
}

// AppendText appends the text of a plain cell, without its quoting.
func AppendText(dst, cell []byte) []byte {
	if len(cell) == 0 || cell[0] != '"' {
		return append(dst, cell...)
	}
	for cell = cell[1 : len(cell)-1]; ; {
		quote := bytes.IndexByte(cell, '"')
		if quote < 0 {
			return append(dst, cell...)
		}
		dst, cell = append(dst, cell[:quote+1]...), cell[quote+2:]
	}
}

// AppendCell appends text as a cell, quoted only if separator needs that.
func AppendCell(dst, text []byte, separator byte) []byte {
	needsQuotes := false
	for _, c := range text {
		needsQuotes = needsQuotes || c == separator || c == '"' || c == '\n' || c == '\r'
	}
	if !needsQuotes {
		return append(dst, text...)
	}
	dst = append(dst, '"')
	for _, c := range text {
		dst = append(dst, c)
		if c == '"' {
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}

// Strings returns the text of each cell of a plain row. It allocates.
func Strings(row []byte) []string {
	var texts []string
	for _, cell := range Cells(nil, word.Room(row[:len(row):len(row)], 0)) {
		texts = append(texts, string(AppendText(nil, cell)))
	}
	return texts
}

// AppendRow appends texts as a plain row.
func AppendRow(dst []byte, texts []string) []byte {
	for i, text := range texts {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = AppendCell(dst, []byte(text), ',')
	}
	return dst
}
