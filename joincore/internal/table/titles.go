package table

import (
	"slices"
	"strconv"
	"strings"
)

// maxTitles is how many rows may stand above a header.
const maxTitles = 100

// leadingRow is a row near the top, as the search for titles sees it.
type leadingRow struct {
	sampled
	texts  []string
	filled []string
}

// countTitles returns how many rows are titles: the most that are all thin,
// above a row that looks like a header. A full first row is never one, so
// neither is any sparse data row below it.
func (s *sniffer) countTitles(dialect Dialect, rows []sampled) int {
	width, _ := commonWidth(rows, 1)
	if width = max(width, s.sheetWidth); width < 2 {
		return 0
	}
	var top []leadingRow
	fullest := 0
	for _, row := range rows[:min(len(rows), maxTitles+1)] {
		texts := s.texts(dialect, row)
		filled := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.TrimSpace(text) == "" })
		top, fullest = append(top, leadingRow{row, texts, filled}), max(fullest, min(len(filled), width))
	}
	for header := len(top) - 1; header > 0; header-- {
		if n := len(top[header].filled); n > 1 && n*2 > fullest && areTitles(top[:header], top[header]) {
			return header
		}
	}
	return 0
}

func areTitles(above []leadingRow, header leadingRow) bool {
	// A gap means nothing in a file that has one after every row.
	setApart, worded := false, false
	for i, row := range slices.Backward(above) {
		setApart = setApart || row.gap && !header.gap
		if len(row.filled) == 0 {
			continue
		}
		// ",city" is a header that leaves its first column unnamed.
		if !setApart && row.texts[0] == "" && len(row.filled) == len(header.filled)-1 {
			return false
		}
		// "name, city" is a header too, if it is as wide as the rows and nothing else marks it.
		sentence := row.spaced > 0 && row.tight == 0 && header.tight > 0 &&
			(setApart || row.cells != header.cells || slices.ContainsFunc(row.filled, endsInYear))
		labelled := len(row.filled) < len(header.filled) && row.texts[0] != "" &&
			(setApart || strings.HasSuffix(row.texts[0], ":") || i > 0 && len(row.filled)*2 <= len(header.filled))
		if len(row.filled) > 1 && !sentence && !labelled {
			return false
		}
		worded = worded || setApart || sentence || strings.Contains(row.filled[0], " ")
	}
	// "name" above "Smith, Jo" is a one-column table with a bad row.
	if !worded && header.tight == 0 && above[0].cells == 1 && len(header.filled) == 2 {
		return false
	}
	return !looksLikeData(header.filled) || worded && !isNumeric(header.filled[0]) && above[0].gap
}

// looksLikeData reports whether a row holds a number or a date. Years are common names of columns.
func looksLikeData(texts []string) bool {
	for i, text := range texts {
		if isNumeric(text) && (i == 0 || !isYear(text)) {
			return true
		}
	}
	return false
}

func isYear(text string) bool {
	year, err := strconv.Atoi(strings.TrimSpace(text))
	return err == nil && year >= 1900 && year <= 2100
}

func endsInYear(text string) bool { return isYear(text[strings.LastIndexByte(text, ' ')+1:]) }

func isNumeric(text string) bool {
	return strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789+-.,/: ") == ""
}
