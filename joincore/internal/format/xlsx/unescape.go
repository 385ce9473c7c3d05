package xlsx

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"
)

const escapeLength = len("_x0000_")

// decodeEscapes resolves, in place, the _xHHHH_ escapes by which a workbook
// holds characters that XML cannot.
func decodeEscapes(text []byte) []byte {
	first := bytes.IndexByte(text, '_')
	if first < 0 {
		return text
	}
	decoded, rest := text[:first], text[first:]
	for len(rest) > 0 {
		character, escaped := leadingEscape(rest)
		if !escaped {
			decoded, rest = append(decoded, rest[0]), rest[1:]
			continue
		}
		rest = rest[escapeLength:]
		if low, escaped := leadingEscape(rest); escaped {
			if pair := utf16.DecodeRune(character, low); pair != utf8.RuneError {
				character, rest = pair, rest[escapeLength:]
			}
		}
		decoded = utf8.AppendRune(decoded, character)
	}
	return decoded
}

func leadingEscape(text []byte) (rune, bool) {
	unit, opened := openedEscape(text)
	return unit, opened && text[escapeLength-1] == '_'
}

// openedEscape reports whether text is _xHHHH and at least one byte more.
func openedEscape(text []byte) (unit rune, opened bool) {
	if len(text) < escapeLength || text[0] != '_' || text[1] != 'x' {
		return 0, false
	}
	for _, c := range text[2 : escapeLength-1] {
		switch lower := c | 0x20; {
		case '0' <= c && c <= '9':
			unit = unit<<4 | rune(c-'0')
		case 'a' <= lower && lower <= 'f':
			unit = unit<<4 | rune(lower-'a'+10)
		default:
			return 0, false
		}
	}
	return unit, true
}
