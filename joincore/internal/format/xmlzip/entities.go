package xmlzip

import (
	"bytes"
	"strconv"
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
				return dst, ErrMalformed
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
