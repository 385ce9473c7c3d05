package keys

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/value"
)

// appendNumber appends the one spelling of an exact decimal, if text is one.
func (n *Normalizer) appendNumber(dst, text []byte) ([]byte, bool) {
	// The scratch holds the text in ASCII, then its digits.
	ascii, ok := appendNarrow(n.scratch[:0], text)
	n.scratch = ascii
	if !ok || len(ascii) == 0 {
		return dst, false
	}
	negative, rest := cutSign(ascii)
	whole, rest := value.CutDigits(rest)
	var fraction []byte
	if len(rest) > 0 && rest[0] == '.' {
		fraction, rest = value.CutDigits(rest[1:])
	}
	exponent, ok := parseExponent(rest)
	if !ok || len(whole)+len(fraction) == 0 {
		return dst, false
	}
	n.scratch = append(append(n.scratch, whole...), fraction...)
	digits := bytes.TrimLeft(n.scratch[len(ascii):], "0")
	significant := bytes.TrimRight(digits, "0")
	if len(significant) == 0 {
		return append(dst, '0'), true
	}
	if negative {
		dst = append(dst, '-')
	}
	return appendDecimal(dst, significant, exponent+len(digits)-len(significant)-len(fraction)), true
}

// appendNarrow turns full-width forms and the minus sign into ASCII. It fails on what no number holds.
func appendNarrow(dst, text []byte) ([]byte, bool) {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		r = value.Narrow(r)
		if r > '9' && r != 'e' && r != 'E' {
			return dst, false
		}
		dst, text = append(dst, byte(r)), text[size:]
	}
	return dst, true
}

func cutSign(text []byte) (negative bool, rest []byte) {
	if len(text) > 0 && (text[0] == '-' || text[0] == '+') {
		return text[0] == '-', text[1:]
	}
	return false, text
}

// parseExponent reads "" or "e-12". One of over nine digits makes the key text.
func parseExponent(text []byte) (int, bool) {
	if len(text) == 0 {
		return 0, true
	}
	negative, rest := cutSign(text[1:])
	digits, rest := value.CutDigits(rest)
	if text[0]|0x20 != 'e' || len(digits) == 0 || len(rest) > 0 || len(bytes.TrimLeft(digits, "0")) > 9 {
		return 0, false
	}
	if negative {
		return -value.ToInt(digits), true
	}
	return value.ToInt(digits), true
}

// appendDecimal writes digits × 10^exponent, in full unless that takes many zeros.
func appendDecimal(dst, digits []byte, exponent int) []byte {
	const zeros = "00000000000000000000000000000000"
	point := len(digits) + exponent
	switch {
	case exponent > len(zeros) || -point > len(zeros):
		return strconv.AppendInt(append(append(dst, digits...), 'e'), int64(exponent), 10)
	case exponent >= 0:
		return append(append(dst, digits...), zeros[:exponent]...)
	case point > 0:
		return append(append(append(dst, digits[:point]...), '.'), digits[point:]...)
	}
	return append(append(append(dst, "0."...), zeros[:-point]...), digits...)
}

// IsDamaged recognises a long number that a spreadsheet has rounded: 1.23457E+17.
func IsDamaged(text []byte) bool {
	n := len(text)
	if n < 5 || text[n-3] != '+' || text[n-4]|0x20 != 'e' || text[0]-'1' > 8 {
		return false
	}
	exponent, _ := value.CutDigits(text[n-2:])
	fraction := text[1 : n-4]
	if len(fraction) > 0 {
		digits, rest := value.CutDigits(fraction[1:])
		if fraction[0] != '.' && fraction[0] != ',' || len(rest) > 0 {
			return false
		}
		fraction = digits
	}
	return len(exponent) == 2 && value.ToInt(exponent) >= 11 && value.ToInt(exponent) > len(fraction)
}
