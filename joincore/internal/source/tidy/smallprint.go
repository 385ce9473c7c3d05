package tidy

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/text/scan"
)

// cutSmallPrint ends the file above the lines that are no rows, and returns the last rows that stay.
func (p *Plan) cutSmallPrint() ([]scan.Record, error) {
	f := p.file
	asked := 0
	if f.Reading.SkipLast != nil {
		asked = *f.Reading.SkipLast
	}
	const rowsAbove = 3
	rows, err := f.lastRows(min(asked, int(f.end())) + rowsAbove)
	if err != nil {
		return nil, err
	}
	cut := len(rows)
	if f.Reading.SkipLast == nil {
		cut = f.smallPrintStart(rows)
	}
	for lines := 0; lines < asked && cut > 0; lines += rows[cut].Lines {
		cut--
	}
	for cut < len(rows) && isBlank(&rows[cut]) {
		cut++
	}
	if cut < len(rows) {
		p.SmallPrint = linesOf(rows[cut:])
		p.SkipsRow = f.Reading.SkipLast != nil && f.holdsRow(rows[cut:], rows[:cut])
		f.endAt(rows[cut].Start)
	}
	p.end = rows
	p.printStart = cut
	if odd := f.oddEndStart(rows[:cut]); odd < cut && f.Reading.SkipLast == nil {
		p.doubtEnd(rows[odd].Start)
	}
	return rows[:cut], nil
}

// holdsRow reports whether one of some lines looks like the last row of the body above them.
func (f *File) holdsRow(lines, body []scan.Record) bool {
	body = withoutBlankEnd(body)
	return len(body) > 0 && slices.ContainsFunc(lines, func(row scan.Record) bool {
		hasData := !f.isThin(&row) || row.Filled() > 1 && slices.ContainsFunc(row.Cells, isAmount) && !f.isAside(&row, body)
		return hasData && !f.isTotal(&row) && areAlike(&row, &body[len(body)-1])
	})
}

// doubtEnd takes note that the last rows, from an offset on, may be none. It counts the lines that must be skipped to be rid of them.
func (p *Plan) doubtEnd(from int64) {
	at := slices.IndexFunc(p.end, func(row scan.Record) bool { return row.Start == from })
	odd := linesOf(p.end[at:p.printStart])
	odd.Count += p.SmallPrint.Count
	if odd.Count > p.OddEnd.Count {
		p.OddEnd = odd
	}
}

func linesOf(rows []scan.Record) (lines Lines) {
	for i := range rows {
		lines.add(0, textOf(&rows[i]))
		lines.Count += rows[i].Lines - 1
	}
	return lines
}

// smallPrintStart returns the place of the first line of small print among a file's last rows, or their number.
func (f *File) smallPrintStart(rows []scan.Record) int {
	body := f.bodyOf(rows)
	// In a file with a blank line after every row, one more means nothing.
	if len(body) > 2 && isBlank(&body[len(body)-2]) && (len(body) < 4 || isBlank(&body[len(body)-4])) && !f.Head.Layout.Sheet {
		return len(rows)
	}
	start := len(rows)
	for end := len(rows); len(body) > 0; {
		gap := lastGap(rows[:end])
		if gap < len(body) || gap+1 < end && !f.isSmallPrint(rows[gap+1:end], body) {
			break
		}
		if gap+1 < end {
			start = gap + 1
		}
		end = gap
	}
	return start
}

// lastGap returns the place of the last blank row, or -1.
func lastGap(rows []scan.Record) int {
	gap := len(rows) - 1
	for gap >= 0 && !isBlank(&rows[gap]) {
		gap--
	}
	return gap
}

// isSmallPrint judges some lines that stand together. Beside clear ones, a few words alone on a line pass too.
func (f *File) isSmallPrint(block, body []scan.Record) bool {
	asides := 0
	for i := range block {
		row := &block[i]
		if f.isAside(row, body) {
			asides++
		} else if row.Filled() > 1 || !isWording(row.Cell(firstFilled(row))) {
			return false
		}
	}
	return 3*asides >= len(block)
}

// oddEndStart is smallPrintStart for lines that only may be small print.
func (f *File) oddEndStart(rows []scan.Record) int {
	body := f.bodyOf(rows)
	hasGap := false
	for i := len(body); i < len(rows) && len(body) > 0; i++ {
		row := &rows[i]
		if isBlank(row) {
			hasGap = true
		} else if first := firstFilled(row); !f.isTotal(row) && (hasGap && (isPhrase(row.Cell(first)) || isForeign(row, body)) || f.isAside(row, body)) {
			return i
		}
	}
	return len(rows)
}

// bodyOf cuts off the end of some rows: the blank and the thin ones, and a few that stand apart and start unlike the others.
func (f *File) bodyOf(rows []scan.Record) []scan.Record {
	const fewRows = 10
	end := len(rows)
	for end > 0 && f.isThin(&rows[end-1]) {
		end--
	}
	if end == 0 {
		// The table is sparse throughout.
		return rows[:max(slices.IndexFunc(rows, func(row scan.Record) bool { return isBlank(&row) }), 0)]
	}
	gap := lastGap(rows[:end])
	goesOn := func(row scan.Record) bool { return !f.isThin(&row) && !isForeign(&row, rows[:gap]) }
	if gap > 0 && end-gap <= fewRows && isForeign(&rows[gap+1], rows[:gap]) && !f.isTotal(&rows[gap+1]) && !slices.ContainsFunc(rows[gap+1:end], goesOn) {
		return f.bodyOf(rows[:gap])
	}
	return rows[:end]
}

// isForeign reports whether a row starts with words, in a column that has only numbers, dates or codes above it.
func isForeign(row *scan.Record, above []scan.Record) bool {
	column := firstFilled(row)
	hasValues := false
	for i := range above {
		cell := above[i].Cell(column)
		if isWording(cell) && strengthOf(cell) == noLabel {
			return false
		}
		hasValues = hasValues || len(cell) > 0
	}
	return hasValues && isWording(row.Cell(column))
}

// isThin reports whether a row holds too little to be surely one of the table.
func (f *File) isThin(row *scan.Record) bool {
	filled := row.Filled()
	if f.width() < 2 {
		return filled == 0
	}
	return filled <= 1 || f.isSentence(row) || filled == 2 && (f.width() > 3 || isLabel(row.Cell(firstFilled(row))))
}

// isSentence recognises prose whose commas have no quotes around them.
func (f *File) isSentence(row *scan.Record) bool {
	return row.IsSentence && !f.Head.Layout.Sheet && isWording(row.Cell(0))
}

// isAside reports whether a row is thin, and written as no row of the body is.
func (f *File) isAside(row *scan.Record, body []scan.Record) bool {
	column := firstFilled(row)
	text := row.Cell(column)
	words := wordCount(text)
	longest := 0
	for i := range body {
		cell := body[i].Cell(column)
		if isRemark(cell) && !f.isThin(&body[i]) {
			return false
		}
		longest = max(longest, wordCount(cell))
	}
	switch {
	case f.isTotal(row), !f.isThin(row):
		return false
	case isRemark(text):
		return true
	case f.isSentence(row):
		return !slices.ContainsFunc(body, func(other scan.Record) bool { return other.IsSentence })
	}
	// Where blank lines stand between rows too, one more says little.
	hasGaps := slices.ContainsFunc(body, func(other scan.Record) bool { return isBlank(&other) })
	isAlone := row.Filled() == 1
	if isForeign(row, body) {
		return (isAlone || !hasGaps) && (words > 1 || isAlone && len(text) > 8)
	}
	if words > 2 && bytes.HasSuffix(text, []byte(".")) && words > longest {
		return isAlone
	}
	hasNoSeparator := len(row.Cells) == 1 && !f.Head.Layout.Sheet
	return isAlone && !hasGaps && (words > max(longest+1, 3) || words > max(longest, 2) && hasNoSeparator)
}

// isTotal keeps a total row that stands apart from passing for small print.
func (f *File) isTotal(row *scan.Record) bool {
	_, strength := labelOf(row)
	return strength != noLabel && slices.ContainsFunc(row.Cells, isAmount) && !f.isSentence(row)
}
