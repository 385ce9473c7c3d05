package tidy

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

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
		f.endAt(rows[cut].Start)
	}
	p.end = rows
	p.printStart = cut
	if odd := f.oddEndStart(rows[:cut]); odd < cut && f.Reading.SkipLast == nil {
		p.doubtEnd(rows[odd].Start)
	}
	return rows[:cut], nil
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
	for i := len(rows) - 1; i > len(body) && len(body) > 0; i-- {
		switch {
		case isBlank(&rows[i]):
		case !f.isSmallPrint(&rows[i], body):
			return start
		case isBlank(&rows[i-1]):
			start = i
		}
	}
	return start
}

// oddEndStart is smallPrintStart for lines that only may be small print.
func (f *File) oddEndStart(rows []scan.Record) int {
	body := f.bodyOf(rows)
	hasGap := false
	for i := len(body); i < len(rows) && len(body) > 0; i++ {
		row := &rows[i]
		if isBlank(row) {
			hasGap = true
		} else if first := firstFilled(row); !f.isTotal(row) && (hasGap && isPhrase(row.Cell(first)) || f.isSmallPrint(row, body)) {
			return i
		}
	}
	return len(rows)
}

// bodyOf cuts the blank and the thin rows off the end of some.
func (f *File) bodyOf(rows []scan.Record) []scan.Record {
	end := len(rows)
	for end > 0 && f.isThin(&rows[end-1]) {
		end--
	}
	return rows[:end]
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

// isSmallPrint reports whether a thin row is written as no row of the body is.
func (f *File) isSmallPrint(row *scan.Record, body []scan.Record) bool {
	column := firstFilled(row)
	text := row.Cell(column)
	words := wordCount(text)
	longest, hasWords := 0, false
	for i := range body {
		cell := body[i].Cell(column)
		if isRemark(cell) && !f.isThin(&body[i]) {
			return false
		}
		longest = max(longest, wordCount(cell))
		hasWords = hasWords || isWording(cell) && !f.isTotal(&body[i])
	}
	switch {
	case f.isTotal(row):
		return false
	case isRemark(text):
		return true
	case f.isSentence(row):
		return !slices.ContainsFunc(body, func(other scan.Record) bool { return other.IsSentence })
	}
	// Where blank lines stand between rows too, one more says little.
	hasGaps := slices.ContainsFunc(body, func(other scan.Record) bool { return isBlank(&other) })
	isAlone := row.Filled() == 1
	if !hasWords && longest > 0 {
		return isWording(text) && (isAlone || !hasGaps) && (words > 1 || isAlone && len(text) > 8)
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

func isBlank(row *scan.Record) bool { return row.Filled() == 0 }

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
