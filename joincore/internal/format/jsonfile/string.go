package jsonfile

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// ErrCutShort is the cause of the fault for a file that ends too soon, as the head of one does.
var ErrCutShort = errors.New("the JSON is cut short")

const escapeLetters, escapedBytes = `"\/bfnrt`, "\"\\/\b\f\n\r\t"

// string takes the string at pos, and returns its text, which is valid until the next is taken.
// If isPlain, that is a plain cell and stands so in the window.
func (p *parser) string() (text []byte, isPlain bool, err error) {
	start := p.pos + 1
	for i := start; ; i += 8 {
		w := word.Load(p.buf, i)
		stops := word.Find(w, '"') | word.Find(w, '\\') | word.Find(w, ',') | word.Below(w, ' ') | w&word.Tops
		if stops == 0 {
			continue
		}
		i += word.First(stops)
		if word.Byte(p.buf, i) == '"' {
			p.pos = i + 1
			return p.buf[start:i], true, nil
		}
		break
	}
	hasEscapes, err := p.skipString()
	if err != nil {
		return nil, false, err
	}
	text = p.buf[start : p.pos-1]
	if hasEscapes {
		p.text = appendUnescaped(p.text[:0], text)
		text = p.text
	}
	return text, false, nil
}

// skipString checks the string at pos, and moves past it.
func (p *parser) skipString() (hasEscapes bool, err error) {
	start := p.pos
	for p.pos++; ; p.pos++ {
		switch c := word.Byte(p.buf, p.pos); c {
		case '"':
			p.pos++
			if !utf8.Valid(p.buf[start:p.pos]) {
				return false, scan.InvalidText(p.buf[start:p.pos], p.lines+1)
			}
			return hasEscapes, nil
		case '\\':
			hasEscapes = true
			if !p.skipEscape() {
				return false, p.broken(`a valid escape, such as \\ for a backslash,`)
			}
		case 0, '\n', '\r':
			return false, p.broken("a closing quote")
		}
	}
}

// skipEscape moves to the last byte of the escape at pos, or to the first that is wrong.
func (p *parser) skipEscape() bool {
	p.pos++
	if p.buf[p.pos] != 'u' {
		return strings.IndexByte(escapeLetters, p.buf[p.pos]) >= 0
	}
	for range 4 {
		p.pos++
		if strings.IndexByte("0123456789abcdefABCDEF", p.buf[p.pos]) < 0 {
			return false
		}
	}
	return true
}

// appendUnescaped takes a text whose escapes are all valid. Half a surrogate pair gives U+FFFD.
func appendUnescaped(dst, text []byte) []byte {
	unit := func(i int) rune {
		n, _ := strconv.ParseUint(string(text[i+2:i+6]), 16, 16)
		return rune(n)
	}
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] != '\\':
			dst = append(dst, text[i])
		case text[i+1] != 'u':
			dst, i = append(dst, escapedBytes[strings.IndexByte(escapeLetters, text[i+1])]), i+1
		default:
			r := unit(i)
			if i+12 <= len(text) && text[i+6] == '\\' && text[i+7] == 'u' {
				if pair := utf16.DecodeRune(r, unit(i+6)); pair != utf8.RuneError {
					r, i = pair, i+6
				}
			}
			dst, i = utf8.AppendRune(dst, r), i+5
		}
	}
	return dst
}
