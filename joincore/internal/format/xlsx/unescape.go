package xlsx

import (
	"bytes"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// appendXMLText appends raw text with its line ends as LF, as XML asks, and
// with its entities resolved unless it is CDATA.
func appendXMLText(dst, raw []byte, hasEntities bool) ([]byte, error) {
	copied := 0
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '\r':
			dst, copied = append(dst, raw[copied:i]...), i+1
			if copied == len(raw) || raw[copied] != '\n' {
				dst = append(dst, '\n')
			}
		case c == '&' && hasEntities:
			name, _, closed := bytes.Cut(raw[i+1:], []byte(";"))
			character, known := entityValue(name)
			if !closed || !known {
				return dst, errMalformed
			}
			dst = utf8.AppendRune(append(dst, raw[copied:i]...), character)
			i += len(name) + 1
			copied = i + 1
		}
	}
	return append(dst, raw[copied:]...), nil
}

func entityValue(name []byte) (rune, bool) {
	switch string(name) {
	case "amp":
		return '&', true
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	case "quot":
		return '"', true
	case "apos":
		return '\'', true
	}
	digits, numeric := bytes.CutPrefix(name, []byte("#"))
	base := 10
	if hexDigits, isHex := bytes.CutPrefix(digits, []byte("x")); isHex {
		digits, base = hexDigits, 16
	}
	code, err := strconv.ParseUint(string(digits), base, 31)
	return rune(code), numeric && err == nil && code <= utf8.MaxRune
}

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
