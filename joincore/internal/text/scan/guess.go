package scan

import "bytes"

// guessStart moves to what is most likely the split's first row. It may be
// wrong inside a quoted cell; the scheduler finds that out from Stats.Begin.
func (r *Reader) guessStart() error {
	for !r.done() {
		w := r.window()
		end := r.pos + bytes.IndexAny(w.buf[r.pos:], "\r\n")
		if w.whole || end+1 < w.filled {
			r.pos = nextLine(w, end)
			break
		}
		r.pos = max(end-1, r.pos)
		if err := r.fill(); err != nil {
			return err
		}
	}
	if !r.layout.Multiline {
		return nil
	}
	const tries = 64
	for pos, try := r.pos, 0; try < tries && pos < r.filled; pos, try = nextLine(r.window(), pos), try+1 {
		if r.looksLikeRows(pos) {
			r.pos = pos
			break
		}
	}
	return nil
}

// nextLine returns the start of the line after pos.
func nextLine(w window, pos int) int {
	return min(afterLineEnd(w.buf, pos+bytes.IndexAny(w.buf[pos:], "\r\n")), w.filled)
}

// looksLikeRows reports whether a few well-formed rows start at pos. The rest of a quoted cell seldom does.
func (r *Reader) looksLikeRows(pos int) bool {
	for seen := 0; seen < 4 && pos < r.filled; seen++ {
		_, row := r.layout.parse(r.window(), pos, nil, 0)
		if row.outcome != complete {
			return row.outcome != unclosed
		}
		if row.stray || row.inner || row.cells < r.layout.Columns || row.used > r.layout.Columns {
			return false
		}
		pos = row.next
	}
	return true
}
