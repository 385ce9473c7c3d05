package scan

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Area is a rectangle of a sheet's cells, with its edges. Rows and columns count from 0.
type Area struct{ Top, Left, Bottom, Right int }

// mergesFrom returns the merged cells that start in a row and hold anything.
func (s *sniffer) mergesFrom(row *topRow) (merges []Area) {
	if len(s.Merges) == 0 {
		return nil
	}
	number := s.sheet.rowAt(row.start)
	for _, merge := range s.Merges {
		if merge.Top == number && row.text(merge.Left) != "" {
			merges = append(merges, merge)
		}
	}
	return merges
}

// findMergedHeader looks for a header of several rows that a sheet's merged cells show.
// It is one only if it would be the header as a single row.
func (s *sniffer) findMergedHeader(top []topRow) (headerSearch, bool) {
	for first := 0; first < min(len(top), maxTitles) && len(s.Merges) > 0; first++ {
		height := s.mergedHeight(top[first:])
		if height == 1 {
			continue
		}
		found, isHeader := s.tryHeader(top, first, height)
		// A key that only the lowest row names by itself shows that row to be the whole header.
		lowest := &top[first+height-1]
		if isHeader && (namesKey(s.Keys, found.names) || !namesKey(s.Keys, lowest.filled)) {
			return found, true
		}
	}
	return headerSearch{}, false
}

// tryHeader joins some rows, and reports whether the result has only titles above it.
func (s *sniffer) tryHeader(top []topRow, first, height int) (headerSearch, bool) {
	band := top[first : first+height]
	names := s.joinNames(band)
	joined := newTopRow(band[height-1].sampled, slices.Clone(names))
	joined.cells = len(names)
	joined.used = len(names)
	found := s.findBelowTitles(slices.Concat(top[:first], []topRow{joined}, top[first+height:]))
	isHeader := found.titles == first || found.rival == first && first > 0
	return headerSearch{titles: first, sure: found.sure && found.titles == first, height: height, names: names}, isHeader
}

// mergedHeight counts the rows that merged cells tie to the first.
func (s *sniffer) mergedHeight(rows []topRow) int {
	bottom := 0
	for height := 1; ; height++ {
		upper := &rows[height-1]
		merges := s.mergesFrom(upper)
		if height == len(rows) || height == spec.MaxHeaderRows || height == 1 && isBanner(upper, &rows[1]) {
			return height
		}
		for _, merge := range merges {
			bottom = max(bottom, merge.Bottom)
		}
		lower := &rows[height]
		if s.sheet.rowAt(lower.start) > bottom && (upper.gap || !groupsNames(upper, merges, lower, sameBlock(rows[height+1:]))) {
			return height
		}
	}
}

// isBanner recognises a title that is merged across the top of a table, from its first column on.
func isBanner(row, below *topRow) bool {
	return len(row.filled) == 1 && row.firstFilled() <= below.firstFilled()
}

// groupsNames reports whether cells that are merged across stand above names of their own, as "Q1" does above "Units" and "Sales".
func groupsNames(upper *topRow, merges []Area, lower *topRow, below []topRow) bool {
	grouped := map[int]bool{}
	for _, merge := range merges {
		for column := merge.Left; column <= min(merge.Right, len(lower.texts)-1) && merge.Right > merge.Left; column++ {
			grouped[column] = lower.text(column) != ""
		}
	}
	groupedNames, alone, doubled := 0, 0, 0
	for column := range max(len(upper.texts), len(lower.texts)) {
		hasUpper, hasLower := upper.text(column) != "", lower.text(column) != ""
		switch {
		case grouped[column]:
			groupedNames++
		case hasUpper && hasLower:
			doubled++
		case hasLower:
			alone++
		}
	}
	role := roleOf(lower, below[:min(len(below), rowsToCompare)])
	// Above a column of numbers, a number or a date can only be a name if the columns beside it are named on one row alone.
	isStaggered := doubled == 0 && groupedNames < len(lower.texts) && (alone > 0 || len(upper.filled) > len(merges))
	return groupedNames > 1 && (role == namesRole || isStaggered)
}

// widenHeader gives the header as many rows as the user said. They start above the row that was found if labels stand there.
func (s *sniffer) widenHeader(top []topRow, found headerSearch) headerSearch {
	first := found.titles
	if found.rival > first && found.rival-first >= s.Reading.HeaderRows {
		first = found.rival
	}
	for lowest := first; first > 0 && lowest-first+1 < s.Reading.HeaderRows && labelsColumns(&top[first-1], &top[first]); {
		first--
	}
	found, _ = s.tryHeader(top, first, min(s.Reading.HeaderRows, len(top)-first))
	return found
}

// findUpperRow starts the table at labels such as "Q1" and "Q2" that stand between titles and a row of names.
// Without merged cells, only the user can say that both rows are the header.
func (s *sniffer) findUpperRow(top []topRow, found headerSearch) headerSearch {
	names := found.rival
	pair, isHeader := s.tryHeader(top, names-1, 2)
	if !isHeader || !labelsGroups(&top[names-1], &top[names]) {
		return found
	}
	labels := Labels{Line: top[names].line + 1, Rows: 2, Names: pair.names}
	return headerSearch{titles: names - 1, sure: pair.sure, rival: names, height: 1, labels: labels}
}

func repeatsText(row *topRow) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(row.filled)))) < len(row.filled)
}

// labelsGroups reports whether a row above names has gaps, as one label for several columns leaves them.
func labelsGroups(upper, names *topRow) bool {
	return labelsColumns(upper, names) && upper.cells >= names.used && (hasHoles(*upper) || upper.firstFilled() > 0)
}

// labelsColumns reports whether a thin row above names belongs to them rather than to a title.
func labelsColumns(upper, names *topRow) bool {
	return !upper.gap && len(upper.filled) > 0 && !isLabelled(upper) && !isBanner(upper, names) && (upper.spaced == 0 || upper.tight > 0)
}

// joinNames puts the cells of each column together, top first.
func (s *sniffer) joinNames(band []topRow) []string {
	width := 0
	for _, row := range band {
		width = max(width, len(row.texts))
	}
	names := make([]string, width)
	for i := range band {
		for column, label := range s.labelsOf(band, i, width) {
			if label != "" && label != names[column] {
				names[column] = strings.TrimSpace(names[column] + " " + label)
			}
		}
	}
	return names
}

// labelsOf returns a header row's cells, each also in the columns that it covers: those that it is merged across, or else
// the blank ones after it that go on with the names below it.
func (s *sniffer) labelsOf(band []topRow, row, width int) []string {
	labels := make([]string, width)
	copy(labels, band[row].texts)
	if row == len(band)-1 {
		return labels
	}
	isNamedBelow := func(column int) bool {
		return slices.ContainsFunc(band[row+1:], func(lower topRow) bool { return lower.text(column) != "" })
	}
	merges := s.mergesFrom(&band[row])
	for _, merge := range merges {
		for column := merge.Left + 1; column <= min(merge.Right, width-1) && isNamedBelow(column); column++ {
			labels[column] = labels[merge.Left]
		}
	}
	for column := 1; column < width && merges == nil; column++ {
		startsGroup := slices.ContainsFunc(band[:row+1], func(upper topRow) bool { return upper.text(column) != "" })
		if !startsGroup && isNamedBelow(column) && isNamedBelow(column-1) {
			labels[column] = labels[column-1]
		}
	}
	return labels
}

// Labels are rows that may make one header with their neighbour.
type Labels struct {
	// Line is that of the first, or 0 if there is none.
	Line int64
	// Rows is the height that the header would have, and Names are those that it would give the columns.
	Rows  int
	Names []string
}

// Remedy reads them as the header.
func (l *Labels) Remedy() fault.Remedy {
	return fault.Set("Read a header of "+human.Count(l.Rows, "row"), "header-rows", strconv.Itoa(l.Rows))
}

// findLabels looks below the header, and then above it.
func (s *sniffer) findLabels(top []topRow, at int) Labels {
	const mostRows = 4
	for height := min(mostRows, len(top)-at-1); height > 1; height-- {
		band := top[at : at+height]
		below := sameBlock(top[at+height : min(len(top), at+height+rowsToCompare)])
		isData := func(row topRow) bool { return !holdsUnits(&row, below) && !namesGroups(&band[0], &row, below) }
		if !slices.ContainsFunc(band[1:], isData) {
			return Labels{Line: band[1].line + 1, Rows: height, Names: s.joinNames(band)}
		}
	}
	if at > 0 && labelsGroups(&top[at-1], &top[at]) {
		return Labels{Line: top[at-1].line + 1, Rows: 2, Names: s.joinNames(top[at-1 : at+1])}
	}
	return Labels{}
}

// namesGroups recognises ",2024,2025" below "Shop,Sales,": it has years or words where the header has no name, and lacks the first cell.
func namesGroups(header, row *topRow, below []topRow) bool {
	first := header.firstFilled()
	lacksFirst := func(other topRow) bool { return other.text(first) == "" }
	isAmount := func(text string) bool { return isFigure(text) && !isYear(text) }
	if !lacksFirst(*row) || slices.ContainsFunc(below, lacksFirst) || slices.ContainsFunc(row.filled, isAmount) {
		return false
	}
	for column := first + 1; column < len(row.texts); column++ {
		if header.text(column) == "" && row.text(column) != "" {
			return true
		}
	}
	return false
}

// noValueWords stand for a missing number in a row of data.
var noValueWords = strings.Fields("na n/a nan null none nil - -- . .. ? x tbd unknown pending #n/a \\n")

// holdsUnits recognises a row of labels or units above columns of numbers.
func holdsUnits(row *topRow, below []topRow) bool {
	if slices.ContainsFunc(row.filled, isFigure) {
		return false
	}
	labels, hasUnit, hasHole := 0, false, false
	for column := range below[0].texts {
		figures, others := 0, 0
		for i := range below {
			if text := below[i].text(column); isFigure(text) {
				figures++
			} else if text != "" {
				others++
			}
		}
		text := row.text(column)
		switch {
		case text == "":
			hasHole = hasHole || others == len(below)
		case figures > 0 && others == 0 && !slices.Contains(noValueWords, strings.ToLower(text)):
			labels++
			hasUnit = hasUnit || utf8.RuneCountInString(text) <= 3 || strings.ContainsAny(text, "([/%")
		}
	}
	return labels > 1 || labels == 1 && (hasUnit || hasHole)
}

// isFigure takes in amounts with a currency's sign, and dates.
func isFigure(text string) bool {
	return holdsDigit(text) && !strings.ContainsFunc(text, unicode.IsLetter)
}
