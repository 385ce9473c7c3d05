package scan

import (
	"math/bits"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/word"
)

// scanPlain is the fast path. It takes rows that are plain as they stand, and
// returns at the first that is not, for parse to look at.
func (r *Reader) scanPlain() {
	buf, pos, filled, last := r.Buf, r.pos, r.filled, r.lastStart()
	commas, line := r.layout.Columns-1, uint32(r.Stats.Lines)
	rows, n := r.Rows[:cap(r.Rows)], len(r.Rows)
scan:
	for n < len(rows) && pos <= last {
		i, count, breaks := pos, 0, 0
		var seen uint64
		for {
			if hasVectors {
				stop, passed, wide := skim(&buf[0], i)
				i, count, seen = stop, count+passed, seen|-wide&word.Tops
			} else {
				w := word.Load(buf, i)
				stops := word.Below(w, '\r'+1) | word.Find(w, '"')
				if stops == 0 {
					count += bits.OnesCount64(word.Equal(w, ','))
					seen |= w
					i += 8
					continue
				}
				w &= word.Before(stops)
				count += bits.OnesCount64(word.Equal(w, ','))
				seen |= w
				i += word.First(stops)
			}
			c := word.Byte(buf, i)
			if c == '\n' || c == '\r' {
				break
			}
			if c != '"' {
				i++
				continue
			}
			if i > pos && word.Byte(buf, i-1) != ',' {
				break scan
			}
			cell := scanQuoted(buf, i, filled)
			if after := word.Byte(buf, cell.end); !cell.needsQuotes || after != ',' && after != '\n' && after != '\r' {
				break scan
			}
			i, breaks, seen = cell.end, breaks+cell.breaks, seen|cell.seen
		}
		if count != commas || i+1 >= filled {
			break
		}
		if first := word.Byte(buf, pos); first <= ',' && first != '"' && isBlank(buf[pos:i], ',') {
			break
		}
		if seen&word.Tops != 0 && (startsWithBOM(buf, pos) || !isUTF8(buf, pos, i)) {
			break
		}
		rows[n] = Row{uint32(pos), uint32(i), line}
		n, line, pos = n+1, line+1+uint32(breaks), afterLineEnd(buf, i)
	}
	r.Stats.Lines += int64(line - uint32(r.Stats.Lines))
	r.Rows, r.pos = rows[:n], pos
}

const bom = "\ufeff"

func startsWithBOM(buf []byte, pos int) bool { return word.Load32(buf, pos)&0xffffff == 0xbfbbef }

// isUTF8 is utf8.Valid for buf[from:to], but for passing the ASCII at both ends a word at a time.
func isUTF8(buf []byte, from, to int) bool {
	for ; to-from > 8; from += 8 {
		if wide := word.Load(buf, from) & word.Tops; wide != 0 {
			from += word.First(wide)
			break
		}
	}
	for ; to-from > 8; to -= 8 {
		if wide := word.Load(buf, to-8) & word.Tops; wide != 0 {
			to -= bits.LeadingZeros64(wide) >> 3
			break
		}
	}
	return utf8.Valid(buf[from:to])
}

// quoted describes a cell from its opening to its closing quote.
type quoted struct {
	end    int // just past the closing quote, or past the data if there is none
	breaks int
	// seen has a top bit set if the cell may hold more than ASCII.
	seen        uint64
	needsQuotes bool
}

// scanQuoted reads the cell whose quote is buf[open]. The data ends at filled, with a sentinel LF.
func scanQuoted(buf []byte, open, filled int) (cell quoted) {
	var commas uint64
	for i := open + 1; ; {
		w := word.Load(buf, i)
		stops := word.Below(w, '\r'+1) | word.Find(w, '"')
		w &= word.Before(stops)
		commas |= word.Find(w, ',')
		cell.seen |= w
		i += word.First(stops)
		if stops == 0 {
			continue
		}
		switch c := word.Byte(buf, i); {
		case i >= filled:
			return quoted{end: filled + 1, breaks: cell.breaks}
		case c == '"' && word.Byte(buf, i+1) != '"':
			cell.end, cell.needsQuotes = i+1, cell.needsQuotes || commas != 0
			return cell
		case c == '"':
			cell.needsQuotes = true
			i++
		case c == '\n' || c == '\r' && word.Byte(buf, i+1) != '\n':
			cell.needsQuotes = true
			cell.breaks++
		}
		i++
	}
}

// afterLineEnd steps over the LF, CRLF or CR at buf[i].
func afterLineEnd(buf []byte, i int) int {
	if word.Load32(buf, i)&0xffff == '\r'|'\n'<<8 {
		return i + 2
	}
	return i + 1
}

// isBlank reports whether text has only spaces, tabs and the byte also.
func isBlank(text []byte, also byte) bool {
	for _, c := range text {
		if c != ' ' && c != '\t' && c != also {
			return false
		}
	}
	return true
}
