package scan

import (
	"bytes"

	"mrjoin/joincore/internal/text/word"
)

// window is the part of a file that is in memory. buf[filled] is a sentinel LF.
type window struct {
	buf    []byte
	filled int
	// whole says that the file ends where the window does.
	whole bool
}

func newWindow(data []byte, whole bool) window {
	buf := append(word.Room(data[:len(data):len(data)], 1), '\n')
	return window{buf, len(data), whole}
}

type outcome int

const (
	complete  outcome = iota
	cutShort          // the row goes on past the window
	cutQuoted         // and does so inside quotes
	unclosed          // a quote never closes
)

// parsed describes one row of any dialect.
type parsed struct {
	outcome outcome
	// next is where the next row starts.
	next int
	// breaks counts line breaks inside quotes, up to an open quote if there is one.
	breaks int
	// used is the position of the last cell that is not blank, from 1.
	cells, used int
	// quotes says that a cell was quoted; stray, that text followed a closing
	// quote; inner, that a quote stood inside a cell.
	quotes, stray, inner bool
	// spaced and tight count the separators with a space, and with text, right after them.
	// tightQuotes counts those of the latter whose text is a quote.
	spaced, tight, tightQuotes int
}

func (p *parsed) blank() bool { return p.used == 0 && !p.quotes }

// parse is the general path. It appends the first keep cells of the row at pos to out, in plain form.
func (d *Dialect) parse(w window, pos int, out []byte, keep int) ([]byte, parsed) {
	if d.Escapes {
		return d.parseEscaped(w, pos, out, keep)
	}
	var row parsed
	buf := w.buf
	for {
		var to, end int
		from, escape := pos, false
		if word.Byte(buf, pos) == '"' && !d.NoQuotes {
			cell := scanQuoted(buf, pos, w.filled)
			switch {
			case !w.whole && cell.end+len(d.Separator) >= w.filled:
				return out, parsed{outcome: cutQuoted, breaks: row.breaks}
			case cell.end <= w.filled && d.endsCell(buf, cell.end):
				row.quotes, row.breaks, to, end = true, row.breaks+cell.breaks, cell.end, cell.end
				if !cell.needsQuotes {
					from, to = from+1, to-1
				}
			case cell.end > w.filled || cell.breaks > 0:
				// A quote that "closes" in mid-cell on a later line is that cell's opening one.
				return out, parsed{outcome: unclosed, breaks: row.breaks}
			default:
				end = d.scanBare(buf, cell.end).end
				row.stray, to, escape = true, end, true
			}
		} else {
			cell := d.scanBare(buf, pos)
			to, end, escape, row.inner = cell.end, cell.end, cell.quotes|cell.commas != 0, row.inner || cell.quotes != 0
		}
		row.cells++
		if to > from && (word.Byte(buf, from) > '"' || !isBlankCell(buf[from:to], escape)) {
			row.used = row.cells
		}
		if row.cells <= keep {
			out = appendPlain(out, buf, from, to, row.cells > 1, escape)
		}
		if c := word.Byte(buf, end); c == '\n' || c == '\r' {
			if !w.whole && end+1 >= w.filled {
				return out, parsed{outcome: cutShort}
			}
			row.next = min(afterLineEnd(buf, end), w.filled)
			return out, row
		}
		pos = end + len(d.Separator)
		if word.Byte(buf, pos) == ' ' {
			row.spaced++
			if d.Space {
				pos++
			}
		} else if !d.endsCell(buf, pos) {
			row.tight++
			if word.Byte(buf, pos) == '"' {
				row.tightQuotes++
			}
		}
	}
}

// isBlankCell reports whether a cell has only spaces and line breaks. If it is not text, it may have quotes around those.
func isBlankCell(cell []byte, isText bool) bool {
	if !isText && cell[0] == '"' {
		cell = cell[1 : len(cell)-1]
	}
	return len(bytes.Trim(cell, " \t\r\n")) == 0
}

func appendPlain(out, buf []byte, from, to int, comma, escape bool) []byte {
	if comma {
		out = append(out, ',')
	}
	if escape {
		return AppendCell(out, buf[from:to], ',')
	}
	out = word.Room(out, to-from)
	word.Copy(out, len(out), buf, from, to-from)
	return out[:len(out)+to-from]
}

func (d *Dialect) endsCell(buf []byte, i int) bool {
	c := word.Byte(buf, i)
	return c == '\n' || c == '\r' ||
		c == d.Separator[0] && (len(d.Separator) == 1 || string(buf[i:i+len(d.Separator)]) == d.Separator)
}

// bare describes an unquoted cell. Its marks are not zero if it holds a quote, or a comma.
type bare struct {
	end            int
	quotes, commas uint64
	// seen has a top bit set if the cell may hold more than ASCII.
	seen uint64
}

func (d *Dialect) scanBare(buf []byte, i int) (cell bare) {
	first := d.Separator[0]
	for {
		w := word.Load(buf, i)
		stops := word.Below(w, '\r'+1) | word.Find(w, first)
		w &= word.Before(stops)
		cell.quotes, cell.commas, cell.seen = cell.quotes|word.Find(w, '"'), cell.commas|word.Find(w, ','), cell.seen|w
		i += word.First(stops)
		if stops == 0 {
			continue
		}
		if d.endsCell(buf, i) {
			cell.end = i
			return cell
		}
		i++
	}
}
