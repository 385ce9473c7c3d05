package value

import (
	"bytes"
	"unicode/utf8"
)

func isDigit(c byte) bool { return c-'0' < 10 }

// CutDigits splits text after its leading ASCII digits.
func CutDigits(text []byte) (digits, rest []byte) {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

// ToInt returns the value of ASCII digits that are few enough to fit.
func ToInt(digits []byte) int {
	value := 0
	for _, c := range digits {
		value = value*10 + int(c-'0')
	}
	return value
}

// Narrow turns a full-width form or the minus sign into ASCII, and leaves all else as it is.
func Narrow(r rune) rune {
	switch {
	case r >= '！' && r <= '～':
		return r - ('！' - '!')
	case r == '−':
		return '-'
	}
	return r
}

// cutNarrow splits off the first character and narrows it. That of an empty text is utf8.RuneError.
func cutNarrow(text []byte) (r rune, rest []byte) {
	r, size := utf8.DecodeRune(text)
	return Narrow(r), text[size:]
}

// cutNarrowDigits is CutDigits with full-width digits too. It only counts them.
func cutNarrowDigits(text []byte) (count int, rest []byte) {
	for {
		digits, rest := CutDigits(text)
		count += len(digits)
		if len(rest) == 0 || rest[0] < utf8.RuneSelf {
			return count, rest
		}
		r, after := cutNarrow(rest)
		if r < '0' || r > '9' {
			return count, rest
		}
		count, text = count+1, after
	}
}

// appendDigits appends the digits of text in ASCII, and drops all else.
func appendDigits(dst, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if narrow := Narrow(r); narrow >= '0' && narrow <= '9' {
			dst = append(dst, byte(narrow))
		}
		text = text[size:]
	}
	return dst
}

func cutLetters(text []byte) []byte {
	n := 0
	for n < len(text) && text[n]|0x20-'a' < 26 {
		n++
	}
	return text[:n]
}

func isOneOf(name []byte, words ...string) bool {
	for _, word := range words {
		if len(name) == len(word) && bytes.EqualFold(name, []byte(word)) {
			return true
		}
	}
	return false
}
