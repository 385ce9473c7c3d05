package scan

import (
	"math/bits"

	"mrjoin/joincore/internal/text/word"
)

// rewriteRoom is the output that one call of scanRewriting may write.
const rewriteRoom = 32 << 10

// scanRewriting is the fast path for sound rows that are not plain: they have
// another one-byte separator, or needless quotes. It appends their plain form
// to Buf, and returns at the first row that parse must look at.
func (r *Reader) scanRewriting() {
	buf, pos, filled, last := word.Room(r.Buf, rewriteRoom), r.pos, r.filled, r.lastStart()
	out, limit := len(buf), len(buf)+rewriteRoom
	separator, commas, line := r.layout.Separator[0], r.layout.Columns-1, uint32(r.Stats.Lines)
	// A comma that is text needs quotes in the plain form.
	textComma := byte(',')
	if separator == ',' {
		textComma = '"'
	}
	rows, n := r.Rows[:cap(r.Rows)], len(r.Rows)
scan:
	for n < len(rows) && pos <= last {
		i, o, count, breaks := pos, out, 0, 0
		var seen uint64
		for {
			if o > limit {
				break scan
			}
			c := word.Byte(buf, i)
			if c == '"' {
				if r.layout.NoQuotes {
					break scan
				}
				cell := scanQuoted(buf, i, filled)
				if cell.end > filled || o+cell.end-i > limit || i > pos && word.Byte(buf, i-1) != separator {
					break scan
				}
				from, size := i, cell.end-i
				if !cell.needsQuotes {
					from, size = from+1, size-2
				}
				word.Copy(buf, o, buf, from, size)
				i, o, breaks, seen = cell.end, o+size, breaks+cell.breaks, seen|cell.seen
				c = word.Byte(buf, i)
				if c == separator {
					word.Store(buf, o, ',')
					i, o, count = i+1, o+1, count+1
					continue
				} else if c != '\n' && c != '\r' {
					break scan
				}
				break
			}
			w := word.Load(buf, i)
			separators := word.Equal(w, separator)
			plain := w ^ separators>>7*uint64(separator^',')
			word.Store(buf, o, plain)
			stops := word.Below(plain, '\r'+1) | word.Find(w, '"') | word.Find(w, textComma)
			before, step := word.Before(stops), word.First(stops)
			i, o, count, seen = i+step, o+step, count+bits.OnesCount64(separators&before), seen|w&before
			if stops == 0 {
				continue
			}
			c = word.Byte(buf, i)
			if c == '\n' || c == '\r' {
				break
			}
			if c == ',' {
				from := i
				for from > pos && word.Byte(buf, from-1) != separator {
					from--
				}
				o -= i - from
				cell := r.layout.scanBare(buf, from)
				i = cell.end
				if cell.quotes != 0 || o+i-from+2 > limit {
					break scan
				}
				word.Store(buf, o, '"')
				word.Copy(buf, o+1, buf, from, i-from)
				o += i - from + 2
				word.Store(buf, o-1, '"')
				seen |= cell.seen
			} else if c != '"' {
				i, o = i+1, o+1
			}
		}
		if count != commas || i+1 >= filled || breaks > 0 && r.layout.mayBeMerged(buf[pos:i], breaks) {
			break
		}
		if first := word.Byte(buf, pos); (first <= ' ' || first == separator) && isBlank(buf[pos:i], separator) {
			break
		}
		if seen&word.Tops != 0 && (startsWithBOM(buf, pos) || !isUTF8(buf, pos, i)) {
			break
		}
		rows[n] = Row{uint32(out), uint32(o), line}
		n, line, pos, out = n+1, line+1+uint32(breaks), afterLineEnd(buf, i), o
	}
	r.Stats.Lines += int64(line - uint32(r.Stats.Lines))
	r.Buf, r.Rows, r.pos = buf[:out], rows[:n], pos
}
