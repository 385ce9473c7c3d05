package scan

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Escapes is the remedy for a dump that was read as CSV, and EscapesAdvice says when to take it.
var Escapes = fault.Set("Read its backslash escapes", "escape", string(spec.Backslash))

// EscapesAdvice goes with Escapes.
const EscapesAdvice = "If this is a dump from MySQL, PostgreSQL or Hive, read its backslashes as escapes."

const escapeLetters, escapedControls = "0bfnrtvZ", "\x00\b\f\n\r\t\v\x1a"

// parseEscaped is parse for a dialect in which a backslash escapes the next character.
func (d *Dialect) parseEscaped(w window, pos int, out []byte, keep int) ([]byte, parsed) {
	var row parsed
	var room [256]byte
	for {
		cell := d.scanEscaped(w, pos, !d.NoQuotes && w.buf[pos] == '"', room[:0])
		if cell.isQuoted && cell.end <= w.filled && !d.endsEscaped(w, cell.end) && cell.breaks == 0 {
			row.stray, cell = true, d.scanEscaped(w, pos, false, room[:0])
		}
		switch {
		case !w.whole && cell.end+len(d.Separator) >= w.filled && cell.isQuoted:
			return out, parsed{outcome: cutQuoted, breaks: row.breaks}
		case !w.whole && cell.end+len(d.Separator) >= w.filled:
			return out, parsed{outcome: cutShort}
		case cell.end > w.filled || !d.endsEscaped(w, cell.end):
			return out, parsed{outcome: unclosed, breaks: row.breaks}
		}
		raw := string(w.buf[pos:min(cell.end, pos+3)])
		// PostgreSQL may close its rows with a line of its own.
		if raw == `\N` || raw == `\.` && row.cells == 0 && w.buf[cell.end] != d.Separator[0] {
			cell.text = nil
		}
		row.cells, row.breaks, row.quotes = row.cells+1, row.breaks+cell.breaks, row.quotes || cell.isQuoted || raw == `\N`
		if !isBlank(cell.text, ' ') {
			row.used = row.cells
		}
		if row.cells <= keep {
			out = appendPlain(out, cell.text, 0, len(cell.text), row.cells > 1, true)
		}
		if c := w.buf[cell.end]; c == '\n' || c == '\r' {
			row.next = min(afterLineEnd(w.buf, cell.end), w.filled)
			return out, row
		}
		pos = cell.end + len(d.Separator)
	}
}

// endsEscaped takes a lone CR for text, as MySQL does not escape it.
func (d *Dialect) endsEscaped(w window, i int) bool {
	return d.endsCell(w.buf, i) && (w.buf[i] != '\r' || w.buf[i+1] == '\n')
}

type escapedCell struct {
	text []byte
	// end is just past the cell, or past the data if its quote never closes.
	end, breaks int
	isQuoted    bool
}

func (d *Dialect) scanEscaped(w window, i int, isQuoted bool, text []byte) escapedCell {
	breaks := 0
	if isQuoted {
		i++
	}
	for ; i < w.filled; i++ {
		c := w.buf[i]
		switch {
		case c == '\\' && i+1 < w.filled:
			i++
			c = w.buf[i]
			if at := strings.IndexByte(escapeLetters, c); at >= 0 {
				c = escapedControls[at]
			} else if c == '\r' && i+1 < w.filled && w.buf[i+1] == '\n' {
				text, c, i = append(text, c), '\n', i+1
			}
		case !isQuoted && (c <= '\r' || c == d.Separator[0]) && d.endsEscaped(w, i):
			return escapedCell{text, i, breaks, false}
		case isQuoted && c == '"' && w.buf[i+1] != '"':
			return escapedCell{text, i + 1, breaks, true}
		case isQuoted && c == '"':
			i++
		}
		if w.buf[i] == '\n' || w.buf[i] == '\r' && w.buf[i+1] != '\n' {
			breaks++
		}
		text = append(text, c)
	}
	if isQuoted {
		i++
	}
	return escapedCell{text, i, breaks, isQuoted}
}

// wantsEscapes reports whether an odd row at pos would be a sound one of so many cells, or of any number for 0, with its escapes read.
func (d Dialect) wantsEscapes(w window, pos, cells int) bool {
	if d.Escapes || bytes.IndexByte(w.buf[pos:nextLine(w, pos)], '\\') < 0 {
		return false
	}
	_, row := d.parseEscaped(w, pos, nil, 0)
	return row.outcome == complete && !row.stray && (row.cells == cells || cells == 0) && utf8.Valid(w.buf[pos:row.next])
}

// orEscapes puts that advice first, if it would mend the row at pos.
func (d Dialect) orEscapes(err *fault.Error, w window, pos, cells int) *fault.Error {
	if d.wantsEscapes(w, pos, cells) {
		err.Advice, err.Remedies = EscapesAdvice, []fault.Remedy{Escapes}
	}
	return err
}

// hasNullMark reports whether a cell of the sample is a dump's null.
func (s *sniffer) hasNullMark(dialect Dialect, rows []sampled) bool {
	for _, row := range rows {
		if bytes.Contains(s.buf[row.start:row.next], []byte(`\N`)) && !dialect.Escapes && slices.Contains(s.texts(dialect, row), `\N`) {
			return true
		}
	}
	return false
}
