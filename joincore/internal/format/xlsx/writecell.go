package xlsx

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/book"
)

// Cell is one to write. Its zero value is blank.
type Cell struct {
	Type CellType
	// Text is a plain decimal for a Number, and true or false in any letter case for a Truth.
	Text []byte
	// Code is its number format, or empty for General. BuiltIn, unless it is 0, is the id of one that takes its place.
	Code    []byte
	BuiltIn int
	// IsMarked gives it a coloured ground, even if it is blank.
	IsMarked bool
}

// CellType is what a cell holds. None is a formula.
type CellType uint8

// The types of cell. Dates and times are numbers.
const (
	String CellType = iota
	Number
	Truth
	ErrorValue
)

// LooksLikeFormula reports whether it is a text that would become one if it were typed.
func (c *Cell) LooksLikeFormula() bool {
	return c.Type == String && len(c.Text) > 0 && strings.IndexByte("=+-@", c.Text[0]) >= 0
}

func (c *Cell) style() cellStyle {
	return cellStyle{formatID: c.BuiltIn, isMarked: c.IsMarked, isQuoted: c.LooksLikeFormula()}
}

func appendCell(dst []byte, column int, rowNumber []byte, cell *Cell, style int) []byte {
	dst = append(book.AppendColumnName(append(dst, `<c r="`...), column), rowNumber...)
	if style != 0 {
		dst = strconv.AppendInt(append(dst, `" s="`...), int64(style), 10)
	}
	text := cell.Text
	switch {
	case len(text) == 0:
		return append(dst, `"/>`...)
	case cell.Type == Number:
		return append(append(append(dst, `"><v>`...), text...), `</v></c>`...)
	case cell.Type == ErrorValue:
		return append(append(append(dst, `" t="e"><v>`...), text...), `</v></c>`...)
	case cell.Type == Truth && len(text) == len("true"):
		return append(dst, `" t="b"><v>1</v></c>`...)
	case cell.Type == Truth:
		return append(dst, `" t="b"><v>0</v></c>`...)
	}
	dst = append(dst, `" t="inlineStr"><is><t`...)
	if text[0] <= ' ' || text[len(text)-1] <= ' ' || bytes.IndexByte(text, '\n') >= 0 {
		dst = append(dst, ` xml:space="preserve"`...)
	}
	return append(appendEscaped(append(dst, '>'), text), `</t></is></c>`...)
}

// appendEscaped appends text as XML content or an attribute's value. Bytes
// that are not UTF-8 become U+FFFD.
func appendEscaped(dst, text []byte) []byte {
	for len(text) > 0 {
		if c := text[0]; c >= ' ' && c < utf8.RuneSelf && c != '&' && c != '<' && c != '>' && c != '"' && c != '_' {
			dst = append(dst, c)
			text = text[1:]
			continue
		}
		character, size := utf8.DecodeRune(text)
		switch {
		case character == '&':
			dst = append(dst, "&amp;"...)
		case character == '<':
			dst = append(dst, "&lt;"...)
		case character == '>':
			dst = append(dst, "&gt;"...)
		case character == '"':
			dst = append(dst, "&quot;"...)
		case character == '\r': // XML would read a bare one as LF
			dst = append(dst, "&#13;"...)
		case isForbiddenInXML(character), character == '_' && wouldReadAsEscape(text):
			const hex = "0123456789ABCDEF"
			dst = append(dst, '_', 'x', hex[character>>12], hex[character>>8&15], hex[character>>4&15], hex[character&15], '_')
		default:
			dst = utf8.AppendRune(dst, character)
		}
		text = text[size:]
	}
	return dst
}

func isForbiddenInXML(c rune) bool {
	return c < ' ' && c != '\t' && c != '\n' && c != '\r' || c == 0xFFFE || c == 0xFFFF
}

// wouldReadAsEscape also counts _xHHHH before a character whose own escape
// would supply the closing underscore.
func wouldReadAsEscape(text []byte) bool {
	if _, opened := openedEscape(text); !opened {
		return false
	}
	next, _ := utf8.DecodeRune(text[escapeLength-1:])
	return next == '_' || isForbiddenInXML(next)
}
