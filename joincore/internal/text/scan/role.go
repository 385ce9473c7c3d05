package scan

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// role is what a row seems to be, beside the rows below it.
type role int

const (
	unknownRole role = iota
	namesRole
	dataRole
)

// roleOf takes a row for data if a cell is like those below it, and for names if a cell is unlike them.
func roleOf(row *topRow, below []topRow) role {
	if LooksLikeData(row.filled) {
		return dataRole
	}
	alike, unlike := 0, 0
	for column, text := range row.texts {
		var values []string
		for i := range below {
			if value := below[i].text(column); value != "" {
				values = append(values, value)
			}
		}
		all := func(test func(string) bool) bool {
			return len(values) > 0 && !slices.ContainsFunc(values, func(value string) bool { return !test(value) })
		}
		switch {
		case text == "" || isYear(text):
		case column > 0 && row.texts[column-1] == text:
			alike++ // Neighbouring columns seldom have one name.
		case isCommonName(text), all(isNumeric), !holdsDigit(text) && all(holdsDigit):
			unlike++
		case slices.Contains(values, text), holdsDigit(text) && all(holdsDigit), strings.Contains(text, "@"):
			alike++
		case !holdsCapital(text) && all(holdsCapital):
			unlike++
		}
	}
	switch {
	case unlike > alike:
		return namesRole
	case alike > 0:
		return dataRole
	}
	return unknownRole
}

// commonNames are words that name columns far more often than they are values or titles.
var commonNames = strings.Fields("id key code no nr number name sku email phone date year city country address " +
	"amount price qty quantity value status type category description")

// isCommonName recognises "id", "Name" and "customer_id".
func isCommonName(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r == ' ' || r == '_' })
	return len(words) >= 1 && len(words) <= 2 && slices.Contains(commonNames, words[len(words)-1])
}

// LooksLikeData reports whether a row holds a number or a date. Years are common names of columns.
func LooksLikeData(texts []string) bool {
	for i, text := range texts {
		if isValue(text) && (i == 0 || !isYear(text)) {
			return true
		}
	}
	return false
}

// startsList reports whether a row has a mail address above another, or a code such as INV-101 above one of its pattern.
func startsList(row, next []string) bool {
	for column, text := range row[:min(len(row), len(next))] {
		below := next[column]
		if isMail(text) && isMail(below) {
			return true
		}
		if pattern := patternOf(text); strings.Count(pattern, "0") > 2 && !isYear(text) && pattern == patternOf(below) {
			return true
		}
	}
	return false
}

func isMail(text string) bool {
	name, host, _ := strings.Cut(text, "@")
	return name != "" && strings.Contains(host, ".")
}

// patternOf has a 0 for each digit, and an A for each capital.
func patternOf(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case unicode.IsUpper(r):
			return 'A'
		}
		return r
	}, text)
}

// isValue recognises a number, also with a currency's sign or an exponent, and a date, also with its month by name.
func isValue(text string) bool {
	isSign := func(r rune) bool { return unicode.Is(unicode.Sc, r) || strings.ContainsRune("+-() ", r) }
	if isNumeric(text) || strings.ContainsAny(text, ".,") && isNumeric(strings.TrimFunc(text, isSign)) {
		return true
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && strings.ContainsAny(text, ".+-") {
		return holdsDigit(text)
	}
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" -./,", r) })
	if len(parts) != 3 || !isNumeric(parts[2]) || len(parts[2]) != 2 && !isYear(parts[2]) {
		return false
	}
	isDay := func(part string) bool { return len(part) <= 2 && isNumeric(part) }
	return isDay(parts[0]) && !holdsDigit(parts[1]) && len(parts[1]) >= 3 || isDay(parts[1]) && len(parts[0]) == 3 && !holdsDigit(parts[0])
}

func isYear(text string) bool {
	year, err := strconv.Atoi(strings.TrimSpace(text))
	return err == nil && year >= 1900 && year <= 2100
}

func endsInYear(text string) bool { return isYear(text[strings.LastIndexByte(text, ' ')+1:]) }

func isNumeric(text string) bool {
	return holdsDigit(text) && strings.Trim(text, "0123456789+-.,/: ") == ""
}

func holdsDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

func holdsCapital(text string) bool { return strings.ContainsFunc(text, unicode.IsUpper) }
