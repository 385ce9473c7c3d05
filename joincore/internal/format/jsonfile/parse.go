package jsonfile

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// parser takes one object at a time. Cells that must be rewritten go to the end of buf, after the window and its NUL.
type parser struct {
	buf         []byte
	pos, filled int
	// isWhole says that nothing follows the window.
	isWhole bool
	lines   int64
	columns columns

	// row counts the attempts at an object, and startLine is where the latest began.
	row, startLine int64
	// size counts the bytes of its cells, and odd lists its odd strings.
	size int
	odd  []int
	text []byte
	// values counts the cells of all rows that were spelled out, if only as null.
	values int64
}

// parserOf parses a text that is at hand.
func parserOf(text []byte) *parser {
	buf := word.Room(append(slices.Clip(text), 0), 0)
	return &parser{buf: buf, filled: len(text), isWhole: true}
}

func (p *parser) startRow() {
	p.row++
	p.startLine = p.lines
	p.size = 0
	p.odd = p.odd[:0]
	p.buf = p.buf[:p.filled+1]
}

// skipSpace returns the next byte that is none.
func (p *parser) skipSpace() byte {
	for {
		c := word.Byte(p.buf, p.pos)
		switch {
		case c > ' ':
			return c
		case c == '\n':
			p.lines++
		case c != ' ' && c != '\t' && c != '\r':
			return c
		}
		p.pos++
	}
}

// object takes the cells of the object at pos.
func (p *parser) object(f *field, depth int) error {
	if depth > codec.MaxDepth {
		return p.tooDeep()
	}
	p.pos++
	if p.skipSpace() == '}' {
		p.pos++
		if depth > 1 {
			p.put(f, -1, -1)
		}
		return nil
	}
	for expected := &f.first; ; expected = &(*expected).next {
		if e := *expected; e != nil && p.pos+len(e.spelled) < p.filled && word.Same(p.buf, p.pos, e.spelled, 0, len(e.spelled)) {
			p.pos += len(e.spelled)
		} else if err := p.name(f, expected); err != nil {
			return err
		}
		if p.skipSpace() != ':' {
			return p.broken("a colon")
		}
		p.pos++
		if err := p.value(*expected, depth); err != nil {
			return err
		}
		switch p.skipSpace() {
		case ',':
			p.pos++
			p.skipSpace()
		case '}':
			p.pos++
			return nil
		default:
			return p.broken("a comma or }")
		}
	}
}

// name takes a name that was not expected, and expects it there from now on.
func (p *parser) name(object *field, expected **field) error {
	start := p.pos
	if word.Byte(p.buf, start) != '"' {
		return p.broken("a name in double quotes")
	}
	name, _, err := p.string()
	if err != nil {
		return err
	}
	f := p.columns.within(object, name)
	if err := p.checkNames(f); err != nil {
		return err
	}
	f.spelled = word.Room(append(f.spelled[:0], p.buf[start:p.pos]...), 0)
	*expected = f
	return nil
}

func (p *parser) value(f *field, depth int) error {
	switch next, start := p.skipSpace(), p.pos; next {
	case '"':
		text, isPlain, err := p.string()
		if err != nil {
			return err
		}
		p.putString(f, text, isPlain)
	case '{':
		return p.object(f, depth+1)
	case '[':
		if err := p.putCompact(f, depth); err != nil {
			return err
		}
	default:
		if err := p.scalar(); err != nil {
			return err
		}
		if next == 'n' {
			p.put(f, -1, -1)
			break
		}
		c := p.put(f, start, p.pos)
		// Python writes NaN and Infinity, for which JSON has no literal.
		switch word.Byte(p.buf, p.pos-1) {
		case 'N', 'y':
		case 'e':
			c.Literals = true
			c.Kinds |= kind.Truth
		default:
			c.Literals = true
			c.Kinds |= kind.Number
			c.Varied = c.Varied || !isWhole(p.buf[start:p.pos])
		}
	}
	if len(p.columns.all) > scan.MaxColumns {
		return p.tooWide()
	}
	return nil
}

// put gives a field the cell buf[start:end], or null for -1.
func (p *parser) put(f *field, start, end int) *column {
	if f.column < 0 || p.columns.all[f.column].row == p.row {
		return p.fillColumn(p.columns.free(f, p.row), start, end)
	}
	return p.fillColumn(&p.columns.all[f.column], start, end)
}

func (p *parser) fillColumn(c *column, start, end int) *column {
	c.row, c.start, c.end, p.size = p.row, start, end, p.size+end-start
	return c
}

func (p *parser) putRewritten(f *field, text []byte) *column {
	start := len(p.buf)
	p.buf = word.Room(scan.AppendCell(p.buf, text, ','), 0)
	return p.put(f, start, len(p.buf))
}

// putCompact keeps the array or the object at pos in one cell.
func (p *parser) putCompact(f *field, depth int) error {
	p.text = p.text[:0]
	if err := p.compact(depth); err != nil {
		return err
	}
	c := p.putRewritten(f, p.text)
	c.Literals = true
	c.Kinds |= kind.Text
	return nil
}

func (p *parser) putString(f *field, text []byte, isPlain bool) {
	var c *column
	if isPlain {
		c = p.put(f, p.pos-1-len(text), p.pos-1)
	} else {
		c = p.putRewritten(f, text)
	}
	if len(text) > 0 {
		c.Kinds |= kind.Text
	}
	switch {
	case len(text) == 0:
		c.Empties = true
	case codec.MayStartLiteral(text[0]) && codec.IsLiteral(text):
		c.Lookalikes = true
	default:
		return
	}
	at := f.column
	for &p.columns.all[at] != c {
		at = p.columns.all[at].twin
	}
	p.odd = append(p.odd, at)
}

var words = []string{"null", "true", "false", "NaN", "Infinity", "-Infinity"}

// scalar passes over a number or a word.
func (p *parser) scalar() error {
	if end := codec.NumberEnd(p.buf, p.pos); end >= 0 {
		p.pos = end
		return nil
	}
	rest := p.buf[p.pos:p.filled]
	for _, w := range words {
		if len(rest) >= len(w) && string(rest[:len(w)]) == w {
			p.pos += len(w)
			return nil
		}
	}
	// The window may end within it.
	if len(bytes.TrimLeft(rest, "+-.0123456789EINaefilnrstuy")) == 0 {
		p.pos = p.filled
	}
	return p.broken("a value")
}

// compact adds the value at pos to text, without its spaces.
func (p *parser) compact(depth int) (err error) {
	opener, start := p.skipSpace(), p.pos
	if opener != '[' && opener != '{' {
		if opener == '"' {
			_, err = p.skipString()
		} else {
			err = p.scalar()
		}
		p.text = append(p.text, p.buf[start:p.pos]...)
		return err
	}
	if depth >= codec.MaxDepth {
		return p.tooDeep()
	}
	closer := opener + 2
	p.take()
	for p.skipSpace() != closer {
		if opener == '{' {
			err = p.compactName(depth)
		}
		if err == nil {
			err = p.compact(depth + 1)
		}
		if err != nil {
			return err
		}
		switch p.skipSpace() {
		case closer:
		case ',':
			p.take()
			if p.skipSpace() == closer {
				return p.broken("a value")
			}
		default:
			return p.broken("a comma or " + string(rune(closer)))
		}
	}
	p.take()
	return nil
}

func (p *parser) compactName(depth int) error {
	if word.Byte(p.buf, p.pos) != '"' {
		return p.broken("a name in double quotes")
	}
	if err := p.compact(depth); err != nil {
		return err
	}
	if p.skipSpace() != ':' {
		return p.broken("a colon")
	}
	p.take()
	return nil
}

func (p *parser) take() { p.text, p.pos = append(p.text, p.buf[p.pos]), p.pos+1 }

func (p *parser) failure(kind fault.Kind, format string, args ...any) *fault.Error {
	return fault.New(kind, format, args...).At(p.lines + 1)
}

// broken reports that something else stands at pos. At the end of a window, that may only seem so.
func (p *parser) broken(expected string) error {
	rest := p.buf[p.pos:p.filled]
	switch {
	case len(rest) == 0 && !p.isWhole:
		return errShort
	case len(rest) == 0:
		return fault.New(fault.Input, "the JSON ends before all its brackets are closed").At(p.startLine + 1).Because(ErrCutShort).
			Try("Check that its export or download finished.")
	}
	rest = rest[:min(len(rest), 24)]
	if end := slices.IndexFunc(rest, func(c byte) bool { return c == '\n' || c == '\r' }); end >= 0 {
		rest = rest[:end]
	}
	found := "the end of the line"
	if len(rest) > 0 {
		found = human.Visible(strings.ToValidUTF8(string(rest), string(utf8.RuneError)))
	}
	advice := "Mend the JSON there, or save the file again."
	if p.lines == p.startLine+1 && word.Byte(p.buf, p.pos) == '{' {
		advice = "The line before may lack its closing brace. " + advice
	}
	return p.failure(fault.Input, "the JSON is broken: %s should come before %s", expected, found).Try(advice)
}

// isWhole reports whether a number is spelled as a whole one, which leaves it no other spelling.
func isWhole(number []byte) bool {
	for _, c := range number {
		if c == '.' || c > '9' {
			return false
		}
	}
	return string(number) != "-0"
}
