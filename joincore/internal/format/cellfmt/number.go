package cellfmt

import (
	"math"
	"strconv"

	"mrjoin/joincore/internal/format/numfmt"
)

// appendNumber appends the text of a numeric cell, and returns the section of its format that applied.
//
// A whole number reads as the shortest decimal that gives the same float64. A fraction reads
// at the 15 digits that Excel shows and compares, as the rest is the noise of binary arithmetic.
func appendNumber(dst, stored []byte, format numberFormat, date1904 bool) ([]byte, formatSection) {
	shortest := isShortest(stored)
	if shortest && format == nil {
		return append(dst, stored...), formatSection{}
	}
	value, err := strconv.ParseFloat(string(stored), 64)
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return append(dst, stored...), formatSection{}
	}
	section := format.sectionFor(value)
	if section.kind >= dateFormat {
		if moment, ok := appendSerial(dst, value, section, date1904); ok {
			return moment, section
		}
	}
	var scratch [32]byte
	decimal := stored
	if !shortest {
		decimal = appendDecimal(scratch[:0], value)
	}
	if section.kind == idFormat {
		return appendID(dst, decimal, section.template), section
	}
	return append(dst, decimal...), section
}

func appendDecimal(dst []byte, value float64) []byte {
	if value == 0 { // also -0
		return append(dst, '0')
	}
	decimal := strconv.AppendFloat(dst, value, 'f', -1, 64)
	if isShortest(decimal[len(dst):]) {
		return decimal
	}
	var scratch [32]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(scratch[:0], value, 'e', numfmt.Digits-1, 64)), 64)
	return strconv.AppendFloat(dst, rounded, 'f', -1, 64)
}

// isShortest reports whether stored reads as it stands. That includes whole
// numbers of any length: other programs store long ids that a float64 would change.
func isShortest(stored []byte) bool {
	whole, fraction, ok := splitDecimal(stored)
	return ok && (len(fraction) == 0 || len(whole)+len(fraction) <= numfmt.Digits)
}

// splitDecimal returns the digits around the point of a decimal in its one
// plain spelling: no plus, exponent, needless zero or negative zero.
func splitDecimal(text []byte) (whole, fraction []byte, ok bool) {
	negative := len(text) > 0 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	point := countDigits(text)
	if point == 0 || point > 1 && text[0] == '0' {
		return nil, nil, false
	}
	if point == len(text) {
		return text, nil, !negative || text[0] != '0'
	}
	whole, fraction = text[:point], text[point+1:]
	return whole, fraction, text[point] == '.' && len(fraction) > 0 &&
		countDigits(fraction) == len(fraction) && fraction[len(fraction)-1] != '0'
}

func countDigits(text []byte) int {
	for i, c := range text {
		if c < '0' || c > '9' {
			return i
		}
	}
	return len(text)
}
