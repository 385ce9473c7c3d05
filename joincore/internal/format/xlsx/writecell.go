package xlsx

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The General format shows this many digits and points before it rounds or
// turns to an exponent.
const generalWidth = 11

// showsAsNumber reports whether Excel would show the number text as that text.
func showsAsNumber(text []byte) bool {
	if len(bytes.TrimPrefix(text, []byte("-"))) > generalWidth {
		return false
	}
	whole, fraction, ok := splitDecimal(text)
	// Below 0.0001, an exponent may appear, depending on the program and column.
	return ok && (whole[0] != '0' || !bytes.HasPrefix(fraction, []byte("0000")))
}

// excelDigits is how many digits of a number Excel keeps.
const excelDigits = 15

// figurePlaces returns the places to show a plain decimal with. fits is false if Excel would
// lose one of its whole digits or its cents. Only the last places of a long mean may go.
func figurePlaces(text []byte) (places int, fits bool) {
	whole, fraction, _ := bytes.Cut(bytes.TrimPrefix(text, []byte("-")), []byte("."))
	isPlain := len(whole) > 0 && len(bytes.Trim(whole, "0123456789")) == 0
	places = min(len(fraction), excelDigits-len(whole))
	return places, isPlain && places >= min(len(fraction), 4)
}

// cellRole decides a cell's style, together with its text.
type cellRole int

const (
	plainCell cellRole = iota
	headerCell
	figureCell
	markedCell
)

func looksLikeFormula(text []byte) bool { return strings.IndexByte("=+-@", text[0]) >= 0 }

func appendCell(dst []byte, column int, rowNumber, text []byte, role cellRole) []byte {
	dst = append(appendColumnName(append(dst, `<c r="`...), column), rowNumber...)
	places, fits := 0, false
	if role == figureCell {
		places, fits = figurePlaces(text)
	}
	switch {
	case role == headerCell:
		dst = append(dst, `" s="`+headerStyle...)
	case role == markedCell && len(text) == 0:
		return append(dst, `" s="`+markedStyle+`"/>`...)
	case role == markedCell && showsAsNumber(text):
		return append(append(append(dst, `" s="`+markedStyle+`"><v>`...), text...), `</v></c>`...)
	case role == markedCell && looksLikeFormula(text):
		dst = append(dst, `" s="`+markedQuotedStyle...)
	case role == markedCell:
		dst = append(dst, `" s="`+markedStyle...)
	case showsAsNumber(text):
		return append(append(append(dst, `"><v>`...), text...), `</v></c>`...)
	case fits:
		dst = strconv.AppendInt(append(dst, `" s="`...), int64(firstFigureStyle+places), 10)
		return append(append(append(dst, `"><v>`...), text...), `</v></c>`...)
	case looksLikeFormula(text):
		dst = append(dst, `" s="`+quotedStyle...)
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
