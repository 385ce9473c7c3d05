package scan

import (
	"slices"
	"strings"
)

// maxTitles is how many rows may stand above a header.
const maxTitles = 100

// verdict says whether the rows above a possible header are titles.
type verdict int

const (
	// notTitles: they belong to the table.
	notTitles verdict = iota
	// maybeTitles: they could as well be data, so they are read, and the user is asked.
	maybeTitles
	// likelyTitles: they are skipped with a warning.
	likelyTitles
	// sureTitles: they are no data, and are skipped with a note.
	sureTitles
)

// topRow is a row near the top of a file, with the text of its cells.
type topRow struct {
	sampled
	// texts are without their surrounding spaces, and filled are those that are not empty.
	texts, filled []string
}

func newTopRow(row sampled, texts []string) topRow {
	for i := range texts {
		texts[i] = strings.TrimSpace(texts[i])
	}
	filled := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
	return topRow{row, texts, filled}
}

func (r *topRow) text(column int) string {
	if column < len(r.texts) {
		return r.texts[column]
	}
	return ""
}

func (r *topRow) firstFilled() int {
	return max(slices.IndexFunc(r.texts, func(text string) bool { return text != "" }), 0)
}

func (r *topRow) isComment() bool { return strings.HasPrefix(r.text(0), "#") }

// headerSearch is where the header was found. Both places count rows that are not blank.
type headerSearch struct {
	// titles is how many rows to skip, and sure says that they cannot be data.
	titles int
	sure   bool
	// rival is a later row that may be the real header, or 0.
	rival int
	// height counts the header's rows. If they are several, names joins their cells.
	height int
	names  []string
	// labels is a row beside the header that may be a part of it.
	labels Labels
}

// rowsToCompare is how many rows below a possible header are looked at.
const rowsToCompare = 20

// findHeader finds where the header starts, and how many rows it has.
func (s *sniffer) findHeader(dialect Dialect, rows []sampled) headerSearch {
	if s.Reading.NoHeader {
		return headerSearch{height: 1}
	}
	top := s.topRows(dialect, rows)
	if s.Reading.HeaderRows == 0 {
		if found, isMerged := s.findMergedHeader(top); isMerged {
			return found
		}
	}
	found := s.findBelowTitles(top)
	switch {
	case s.Reading.HeaderRows > 1 && len(top) > 0:
		return s.widenHeader(top, found)
	case s.Reading.HeaderRows > 0:
		return found
	case found.rival > found.titles+1:
		found = s.findUpperRow(top, found)
	}
	if found.labels.Line == 0 {
		found.labels = s.findLabels(top, found.titles)
	}
	// Names that repeat, as "Units" and "Sales" do below "Q1" and "Q2", are no header by themselves.
	if found.rival > found.titles && found.rival < found.titles+found.labels.Rows && repeatsText(&top[found.rival]) {
		found.rival = 0
	}
	return found
}

func (s *sniffer) topRows(dialect Dialect, rows []sampled) []topRow {
	const longestRow = 256 << 10
	var top []topRow
	for _, row := range rows[:min(len(rows), maxTitles+1+rowsToCompare)] {
		if row.next-row.start > longestRow {
			break
		}
		top = append(top, newTopRow(row, s.texts(dialect, row)))
	}
	return top
}

// findBelowTitles takes the lowest row that has only titles above it.
func (s *sniffer) findBelowTitles(top []topRow) headerSearch {
	found := headerSearch{height: 1}
	if s.Reading.Skip != nil {
		return found
	}
	for row := min(len(top)-1, maxTitles); row > 0; row-- {
		c := headerCandidate{above: top[:row], header: &top[row], below: sameBlock(top[row+1 : min(len(top), row+1+rowsToCompare)]),
			keys: s.Keys, inSheet: s.SheetWidth > 0}
		switch verdict := c.judge(); verdict {
		case sureTitles, likelyTitles:
			found.titles, found.sure = row, verdict == sureTitles
			return found
		case maybeTitles:
			// Notes that are scattered above a table can each pass for its header.
			if found.rival == 0 || len(top[row].filled) >= len(top[found.rival].filled) {
				found.rival = row
			}
		case notTitles:
		}
	}
	return found
}

// sameBlock cuts rows off at the first blank line, after which another table may start.
func sameBlock(rows []topRow) []topRow {
	if last := slices.IndexFunc(rows, func(r topRow) bool { return r.gap }); last >= 0 {
		return rows[:last+1]
	}
	return rows
}

// headerCandidate is a row that may be the header, between its neighbours.
type headerCandidate struct {
	above, below []topRow
	header       *topRow
	// keys are the names by which the user asked for this table's key columns.
	keys    []string
	inSheet bool
}

func (c *headerCandidate) judge() verdict {
	if !c.fitsRowsBelow() || slices.ContainsFunc(c.above, func(r topRow) bool { return !c.isThin(&r) }) {
		return notTitles
	}
	// Only the rows that nothing marks as titles can be data.
	unmarked := slices.DeleteFunc(slices.Clone(c.above), func(r topRow) bool { return c.isMarked(&r) })
	role := roleOf(c.header, c.below)
	if len(c.below) == 0 && len(c.above) > 2 && !c.isSetApart() && roleOf(c.header, c.above[1:]) == dataRole {
		role = dataRole
	}
	if c.namesKey(*c.header) {
		role = namesRole
	}
	// A pivot table has numbers or dates for names, after a word in its corner.
	mayBePivot := role == dataRole && !holdsDigit(c.header.filled[0])
	setApart := c.isSetApart() || len(unmarked) == 0
	switch {
	case mayBePivot && !setApart && len(c.above) == 1 && isPhrase(c.above[0]) && !isCommonName(c.above[0].filled[0]):
		return maybeTitles
	case role == dataRole && (!mayBePivot || !setApart):
		return notTitles
	case len(unmarked) == 0:
		return sureTitles
	case c.isLongRow(&unmarked[len(unmarked)-1], role):
		return notTitles
	}
	// Evidence that the rows above hold a header of their own limits how far they can pass for titles.
	return min(c.limitAsTable(unmarked), c.judgeAsTitles(unmarked, role))
}

func (c *headerCandidate) limitAsTable(unmarked []topRow) verdict {
	keyIsHere, keyIsAbove := c.namesKey(*c.header), slices.ContainsFunc(unmarked, c.namesKey)
	onlyAbove, onlyHere := keyIsAbove && !keyIsHere, keyIsHere && !keyIsAbove
	switch {
	case onlyAbove && len(c.above) == 1:
		return notTitles
	case onlyAbove, !c.isSetApart() && slices.ContainsFunc(unmarked, hasHoles):
		return maybeTitles
	case !formsTable(unmarked):
		return sureTitles
	case onlyHere:
		return likelyTitles
	}
	return maybeTitles
}

func (c *headerCandidate) judgeAsTitles(unmarked []topRow, role role) verdict {
	const fewLines = 3
	oneCellEach := !slices.ContainsFunc(unmarked, func(r topRow) bool { return len(r.filled) > 1 })
	// "Student,," may be a header, and "Ann,absent,late" a row, however unlike the others it is.
	mayBeHeader := len(unmarked) == 1 && !c.isLoneTitle(&unmarked[0]) && !c.namesKey(*c.header)
	switch {
	case role == namesRole && oneCellEach && len(unmarked) <= fewLines && !mayBeHeader:
		return sureTitles
	case role == namesRole:
		return likelyTitles
	case len(c.below) == 0:
		return maybeTitles
	case oneCellEach && len(unmarked) == 1 && c.isLoneTitle(&unmarked[0]):
		return sureTitles
	case c.isSetApart():
		return likelyTitles
	}
	return maybeTitles
}

// fitsRowsBelow reports whether the header names most of the columns that the rows below it fill.
func (c *headerCandidate) fitsRowsBelow() bool {
	names, misfits := len(c.header.filled), 0
	for _, row := range c.below {
		if len(row.filled) >= 2*names && len(row.filled) > 2 || row.cells == 1 && !c.inSheet {
			misfits++
		}
	}
	return names > 1 && misfits*2 <= len(c.below)
}

// isLongRow reports whether the supposed header is rather a row with extra cells, in the
// table of the row above it: the rows below go back to that width, or it has only a row name more.
func (c *headerCandidate) isLongRow(above *topRow, role role) bool {
	if c.inSheet || above.cells < 2 || above.cells >= c.header.cells || role == namesRole {
		return false
	}
	asNarrow := func(row topRow) bool { return row.cells <= above.cells }
	return slices.ContainsFunc(c.below, asNarrow) || len(c.above) == 1 && !above.gap && above.cells == c.header.cells-1 && !c.isSentence(above)
}

// isThin reports whether a row holds too little to be a row of the table, or its header.
func (c *headerCandidate) isThin(row *topRow) bool {
	cells, names := len(row.filled), len(c.header.filled)
	switch {
	case cells == 0 || c.isSentence(row) || c.isWideTitle(row):
		return true
	case row.isComment():
		// "#id,name" is a header, if it is as wide as the rows.
		return row.cells != c.header.cells || cells < names || c.isSetApart()
	case cells == names-1 && row.text(c.header.firstFilled()) == "":
		// ",city" is a header that leaves its first column unnamed.
		return c.isSetApart()
	case row.cells == 1 && names == 2 && c.header.tight == 0 && !c.inSheet:
		// "name" above "Smith, Jo" is a list whose values lack their quotes.
		return isPhrase(*row) || c.isSetApart() || roleOf(c.header, c.below) == namesRole
	}
	onlyKeyIsHere := c.namesKey(*c.header) && !c.namesKey(c.above[0])
	return cells < names || c.isSetApart() && (isLabelled(row) || cells == names && onlyKeyIsHere)
}

// isWideTitle recognises a first line whose commas make it wider than all that follows it, starting with names.
func (c *headerCandidate) isWideTitle(row *topRow) bool {
	hasOtherWidth := func(below topRow) bool { return below.cells != c.header.cells }
	return !c.inSheet && len(c.above) == 1 && row.used > c.header.cells && slices.ContainsFunc(row.filled, isSpacedOut) &&
		len(c.below) > 1 && !slices.ContainsFunc(c.below, hasOtherWidth) && roleOf(c.header, c.below) == namesRole
}

func isSpacedOut(text string) bool { return strings.Count(text, " ") > 1 }

// isMarked reports whether a thin row is written as no row of a table is.
func (c *headerCandidate) isMarked(row *topRow) bool {
	return len(row.filled) == 0 || isRule(row.filled[0]) || isLabelled(row) ||
		row.isComment() && (row.text(0) == "#" && row.cells == 1 || strings.HasPrefix(row.text(0), "# ") || strings.HasPrefix(row.text(0), "##"))
}

// isLabelled recognises "Period:,March" and "Period: March", but not the header "Name:,Town:".
func isLabelled(row *topRow) bool {
	label, value, found := strings.Cut(row.filled[0]+" ", ": ")
	return found && !isNumeric(label) && (len(row.filled) == 1 || value == "" && !strings.HasSuffix(row.filled[1], ":"))
}

// isSentence recognises "People, March 2025", whose comma is no separator.
// "name, city" is a header, if it is as wide as the rows and nothing else marks it.
func (c *headerCandidate) isSentence(row *topRow) bool {
	return row.spaced > 0 && row.tight == 0 && c.header.tight > 0 &&
		(c.isSetApart() || row.cells != c.header.cells || row.isComment() || slices.ContainsFunc(row.filled, endsInYear))
}

// isSetApart reports whether a blank line follows the rows above. That means nothing in a file that has one after every row.
func (c *headerCandidate) isSetApart() bool { return c.above[len(c.above)-1].gap && !c.header.gap }

// isLoneTitle judges the one unmarked line, of one cell, above a row that could be names or data.
func (c *headerCandidate) isLoneTitle(row *topRow) bool {
	tooNarrowForHeader := row.cells < c.header.used && !c.inSheet
	return c.isSetApart() || tooNarrowForHeader || len(strings.Fields(row.filled[0])) > 2 || endsInYear(row.filled[0])
}

func (c *headerCandidate) namesKey(row topRow) bool { return namesKey(c.keys, row.filled) }

func namesKey(keys, names []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		key = strings.TrimSpace(key)
		return !isNumeric(key) && slices.ContainsFunc(names, func(text string) bool { return strings.EqualFold(text, key) })
	})
}

// hasHoles recognises "Who,,Where": the upper row of a header of two, or a header with an unnamed column.
func hasHoles(row topRow) bool { return row.used-row.firstFilled() > len(row.filled) }

// formsTable reports whether rows could be a header with rows of its own, however narrow.
func formsTable(rows []topRow) bool {
	for start := 0; start < len(rows); {
		end := start + 1
		for end < len(rows) && len(rows[end].filled) == len(rows[start].filled) {
			end++
		}
		if isTable(&rows[start], rows[start+1:end]) {
			return true
		}
		start = end
	}
	return false
}

// isTable tells rows of one width from titles. Lines such as "Account,123" and
// "Owner,Ann" start with a word and go on with all kinds of things, whereas
// each column of a table holds one kind.
func isTable(first *topRow, rest []topRow) bool {
	width := len(first.filled)
	startsWithValue := func(r topRow) bool { return holdsDigit(r.filled[0]) && !isPhrase(r) }
	switch {
	case !slices.ContainsFunc(first.filled, func(text string) bool { return !isCommonName(text) }):
		return true
	case width == 1 && slices.ContainsFunc(rest, isPhrase):
		return false
	case width > 1 && slices.ContainsFunc(rest, startsWithValue):
		return true
	case len(rest) < 2 || LooksLikeData(first.filled):
		return false
	}
	for _, row := range rest {
		for column := range width {
			if holdsDigit(row.filled[column]) != holdsDigit(rest[0].filled[column]) {
				return false
			}
		}
	}
	return true
}

func isPhrase(row topRow) bool { return len(row.filled) > 0 && strings.Contains(row.filled[0], " ") }

// isRule recognises a line such as "-----".
func isRule(text string) bool { return len(text) > 2 && strings.Trim(text, "-=*_~") == "" }
