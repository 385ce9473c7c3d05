package scan

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// takeSeparatorLine obeys Excel's "sep=;" first line.
func (s *sniffer) takeSeparatorLine() string {
	end := nextLine(s.window, s.pos)
	line := strings.TrimPrefix(strings.TrimRight(string(s.buf[s.pos:min(end, s.pos+MaxColumns)]), "\r\n"), `"`)
	if len(line) < 5 || !strings.EqualFold(line[:4], "sep=") {
		return ""
	}
	named, size := utf8.DecodeRuneInString(line[4:])
	if named == '"' || named == utf8.RuneError || strings.Trim(line[4+size:], `" `+string(named)) != "" {
		return ""
	}
	s.pos, s.lines = end, 1
	return string(named)
}

// guessSeparator picks the candidate that gives most rows the same width. The
// comma loses a tie, as it is the one that also stands in numbers and names.
func (s *sniffer) guessSeparator() string {
	best, bestScore := ",", 0.0
	for _, separator := range []string{"\x01", "\t", ";", "|", ","} {
		if score := s.scoreSeparator(separator); score > bestScore+1e-9 {
			best, bestScore = separator, score
		}
	}
	return best
}

func (s *sniffer) scoreSeparator(separator string) float64 {
	dialect := s.dialect(separator)
	rows, _ := s.sample(dialect)
	// A header with the separator outweighs rows that leave out their last cells. It
	// counts for less below titles, which may be the header of another separator.
	headerWeight := 0.3
	if titles := s.findHeader(dialect, rows).titles; titles > 0 {
		rows, headerWeight = rows[titles:], 0.05
	}
	// The commas of a comment say nothing about the table.
	isRow := func(row sampled) bool { return string(s.buf[row.start:row.start+2]) != "# " }
	rows = rows[max(slices.IndexFunc(rows, isRow), 0):]
	// In a list of one column, the odd value may hold any separator.
	if len(rows) == 0 || isList(rows) {
		return 0
	}
	width, _ := commonWidth(rows, 2)
	score := 0.0
	for _, row := range rows {
		switch {
		case row.stray || row.cells < 2:
		case row.cells == width:
			score += 1 / float64(len(rows))
		default:
			score += 0.8 / float64(len(rows))
		}
	}
	if rows[0].cells > 1 && rows[0].cells >= width {
		score += headerWeight
	}
	return score
}

// isList reports whether the first row, and over two thirds of all, have one cell.
func isList(rows []sampled) bool {
	_, counts := commonWidth(rows, 1)
	return counts[1]*3 > len(rows)*2 && rows[0].cells == 1
}

// commonWidth returns the most frequent number of cells from least up, the larger in a tie.
func commonWidth(rows []sampled, least int) (width int, counts map[int]int) {
	counts = map[int]int{}
	for _, row := range rows {
		if row.cells < least {
			continue
		}
		counts[row.cells]++
		if n := counts[row.cells]; n > counts[width] || n == counts[width] && row.cells > width {
			width = row.cells
		}
	}
	return width, counts
}

// allSpaced reports whether a space follows every separator. Below a spaced first
// row, a quote may do without one, as most programs would not see it after a space.
func allSpaced(rows []sampled) bool {
	spaced := false
	for _, row := range rows {
		if row.tight > row.tightQuotes || row.tight > 0 && rows[0].spaced == 0 {
			return false
		}
		spaced = spaced || row.spaced > 0
	}
	return spaced
}
