package tidy

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/scan"
)

// areAlike reports whether two rows have their words in the same columns.
func areAlike(a, b *scan.Record) bool {
	for column := range max(len(a.Cells), len(b.Cells)) {
		x, y := a.Cell(column), b.Cell(column)
		if len(x) > 0 && len(y) > 0 && isWording(x) != isWording(y) {
			return false
		}
	}
	return !isBlank(b)
}

func isBlank(row *scan.Record) bool { return firstFilled(row) == len(row.Cells) }

func withoutBlankEnd(rows []scan.Record) []scan.Record {
	for len(rows) > 0 && isBlank(&rows[len(rows)-1]) {
		rows = rows[:len(rows)-1]
	}
	return rows
}

func firstFilled(row *scan.Record) int {
	column := 0
	for column < len(row.Cells) && len(row.Cell(column)) == 0 {
		column++
	}
	return column
}

func wordCount(text []byte) (count int) {
	for range bytes.FieldsSeq(text) {
		count++
	}
	return count
}

func isPhrase(text []byte) bool { return wordCount(text) > 1 }

// isWording tells words from numbers, dates and codes: they have more letters than digits.
func isWording(text []byte) bool {
	balance := 0
	for _, r := range string(text) {
		if unicode.IsLetter(r) {
			balance++
		} else if unicode.IsDigit(r) {
			balance--
		}
	}
	return balance > 0
}

func isLabel(text []byte) bool { return bytes.HasSuffix(text, []byte(":")) }

// isRemark recognises "Source: a bank", a footnote, a rule and "(3 rows)".
func isRemark(text []byte) bool {
	if len(text) == 0 {
		return false
	}
	label, _, isLabelled := bytes.Cut(text, []byte(": "))
	first, _ := utf8.DecodeRune(text)
	switch {
	case isLabelled && isWording(label), isLabel(text) && isWording(text), bytes.ContainsRune(text, '：'):
		return true
	case len(text) > 2 && len(bytes.Trim(text, "-=*_~")) == 0:
		return true
	}
	return bytes.ContainsRune([]byte("*©†※#¹²³-=("), first) && isPhrase(text) && isWording(text)
}
