package marking

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

func (e *exercise) agree(expected, got [][]string) bool {
	if len(expected) != len(got) {
		return false
	}
	missing, _ := e.compare(expected, got)
	return len(missing) == 0
}

// compare takes rows in any order. Past the first few that are missing, it no longer looks for rows that are nearly the same.
func (e *exercise) compare(expected, got [][]string) (missing, extra [][]string) {
	const enough = 20
	extra = without(got, expected)
	for _, row := range without(expected, got) {
		at := -1
		if len(missing) < enough {
			at = slices.IndexFunc(extra, func(other []string) bool { return slices.EqualFunc(row, other, e.isSameCell) })
		}
		if at < 0 {
			missing = append(missing, row)
		} else {
			extra = slices.Delete(extra, at, at+1)
		}
	}
	return missing, extra
}

func textOf(row []string) string { return strings.Join(row, "\x00") }

func countRows(rows [][]string) map[string]int {
	counts := map[string]int{}
	for _, row := range rows {
		counts[textOf(row)]++
	}
	return counts
}

// without takes each of the others out of rows once.
func without(rows, others [][]string) (rest [][]string) {
	counts := countRows(others)
	for _, row := range rows {
		if text := textOf(row); counts[text] > 0 {
			counts[text]--
		} else {
			rest = append(rest, row)
		}
	}
	return rest
}

// isSameCell takes a blank for null. A fraction may differ in its last digits, which depend on the order of adding.
func (e *exercise) isSameCell(expected, got string) bool {
	if expected == got || expected == "null" && got == "" {
		return true
	}
	if !strings.Contains(expected, ".") && !strings.Contains(got, ".") {
		return false
	}
	a, expectedErr := strconv.ParseFloat(expected, 64)
	b, gotErr := strconv.ParseFloat(got, 64)
	return expectedErr == nil && gotErr == nil && math.Abs(a-b) <= max(e.tolerance, 1e-9, 1e-12*math.Abs(a))
}

// nearest returns the one of some rows that has the most cells of a row.
func nearest(rows [][]string, row []string) (best []string) {
	sameCells := 0
	for _, other := range rows {
		same := 0
		for i := range min(len(row), len(other)) {
			if row[i] == other[i] {
				same++
			}
		}
		if best == nil || same > sameCells {
			best = other
			sameCells = same
		}
	}
	return best
}
