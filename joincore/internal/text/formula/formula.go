// Package formula tells the cells that a spreadsheet would run when it opens a text file.
package formula

import (
	"bytes"
	"unicode"
)

// Guard goes before such a cell, so that it stays text.
const Guard = '\''

// NeedsGuard reports whether a cell starts as a formula does. A plain number with a sign needs none.
func NeedsGuard(cell []byte) bool {
	if len(cell) == 0 {
		return false
	}
	switch cell[0] {
	case '=', '@', '\t', '\r':
		return true
	case '+', '-':
		return !isUnsignedNumber(cell[1:])
	}
	return false
}

// Runs is NeedsGuard without the cells that only start so: a lone dash, or an amount such as -$5 or -12%. They are worth no question.
func Runs(cell []byte) bool {
	if len(cell) < 2 || !NeedsGuard(cell) {
		return false
	}
	isUnit := func(r rune) bool { return r == '%' || r == ' ' || unicode.Is(unicode.Sc, r) }
	isSigned := cell[0] == '+' || cell[0] == '-'
	return !isSigned || !isUnsignedNumber(bytes.TrimFunc(cell[1:], isUnit))
}

func isUnsignedNumber(text []byte) bool {
	end := 0
	hasDigit := false
	for ; end < len(text) && (isDigit(text[end]) || text[end] == '.' || text[end] == ','); end++ {
		hasDigit = hasDigit || isDigit(text[end])
	}
	rest := text[end:]
	if !hasDigit || len(rest) < 2 || rest[0]|0x20 != 'e' {
		return hasDigit && len(rest) == 0
	}
	rest = rest[1:]
	if rest[0] == '+' || rest[0] == '-' {
		rest = rest[1:]
	}
	return len(rest) > 0 && len(bytes.TrimLeft(rest, "0123456789")) == 0
}

func isDigit(c byte) bool { return c-'0' < 10 }
