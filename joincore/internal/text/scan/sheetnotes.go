package scan

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// The note of a sheet's row has a character for each cell, which tells its style and whether it is a string.
// Plain strings at the end are left out, so a row of blanks has an empty note and is still no row.

const (
	// PlainString is the style of a blank cell, and of words in the General format.
	PlainString = 0
	// MaxStyles keeps the characters below the surrogates.
	MaxStyles = 16384

	plainMark = '0'
)

// AppendStyle adds the next cell to a note. The number of its style is below MaxStyles.
func AppendStyle(note []byte, style int, isString bool) []byte {
	mark := rune(plainMark + 2*style)
	if !isString {
		mark++
	}
	return utf8.AppendRune(note, mark)
}

// EndStyles completes a note, after which the row's first cell follows.
func EndStyles(note []byte) []byte {
	return append(bytes.TrimRight(note, string(plainMark)), ',')
}

func markAt(note []byte, column int) rune {
	if column < 0 {
		return plainMark
	}
	for ; column > 0 && len(note) > 0; column-- {
		_, size := utf8.DecodeRune(note)
		note = note[size:]
	}
	if len(note) == 0 {
		return plainMark
	}
	mark, _ := utf8.DecodeRune(note)
	return mark
}

// StyleOf returns the number of a cell's style, in a record of a sheet.
func (r *Record) StyleOf(column int) int { return styleAt(r.Note, column) }

// Mark is what a note says of one cell.
type Mark rune

// IsString reports whether the cell is one.
func (m Mark) IsString() bool { return isStringMark(rune(m)) }

// MarkOf returns a cell's mark.
func (r *Record) MarkOf(column int) Mark { return Mark(markAt(r.Note, column)) }

// SetMark gives a cell another's mark.
func (r *Record) SetMark(column int, mark Mark) {
	if Mark(markAt(r.Note, column)) == mark {
		return
	}
	marks := bytes.Runes(r.Note)
	for len(marks) <= column {
		marks = append(marks, plainMark)
	}
	marks[column] = rune(mark)
	r.Note = []byte(string(marks))
}

func styleAt(note []byte, column int) int { return int(markAt(note, column)-plainMark) / 2 }

func isStringMark(mark rune) bool { return (mark-plainMark)%2 == 0 }

// takeSheetNotes cuts the notes off the batch. Lines count as in any text.
func (r *Reader) takeSheetNotes() {
	r.sheetNotes = r.sheetNotes[:0]
	for i := range r.Rows {
		row := &r.Rows[i]
		end := row.Start + uint32(bytes.IndexByte(r.Bytes(*row), ','))
		r.sheetNotes = append(r.sheetNotes, Cell{row.Start, end})
		row.Start = end + 1
	}
}

func (r *Reader) sheetNote(row int) []byte {
	return r.Buf[r.sheetNotes[row].Start:r.sheetNotes[row].End]
}

// Style returns the number of a cell's style, in a batch of a sheet.
func (r *Reader) Style(row, column int) int {
	if a := r.layout.Arrangement; a != nil {
		column = a.From[column]
	}
	return styleAt(r.sheetNote(row), column)
}

// appendSheetNote appends a row's note, in the order of the table's columns.
func (r *Reader) appendSheetNote(dst []byte, row int) []byte {
	a := r.layout.Arrangement
	if a == nil {
		return append(dst, r.sheetNote(row)...)
	}
	marks := bytes.Runes(r.sheetNote(row))
	for _, from := range a.From {
		mark := rune(plainMark)
		if from != Blank && from < len(marks) {
			mark = marks[from]
		}
		dst = utf8.AppendRune(dst, mark)
	}
	return dst
}

// bareSheet is the start of a sheet's text without its notes, in which the header is looked for.
type bareSheet struct {
	text []byte
	// starts has the place of each row in text, and offsets that in the file.
	starts  []int64
	offsets []int64
}

func withoutNotes(noted []byte) *bareSheet {
	bare := &bareSheet{text: make([]byte, 0, len(noted))}
	for pos := 0; ; {
		bare.starts = append(bare.starts, int64(len(bare.text)))
		bare.offsets = append(bare.offsets, int64(pos))
		if pos == len(noted) {
			return bare
		}
		row := noted[pos : pos+plainRowSize(noted[pos:])]
		pos += len(row)
		if _, cells, hasNote := bytes.Cut(row, []byte(",")); hasNote {
			bare.text = append(bare.text, cells...)
		} else if row[0] == '\n' {
			bare.text = append(bare.text, '\n')
		}
	}
}

// plainRowSize measures the first row of plain text, with its LF.
func plainRowSize(text []byte) int {
	inQuotes := false
	for i, c := range text {
		if c == '"' {
			inQuotes = !inQuotes
		} else if c == '\n' && !inQuotes {
			return i + 1
		}
	}
	return len(text)
}

// rowAt returns the number of the sheet's row that starts at a place in the text, from 0.
func (b *bareSheet) rowAt(start int) int {
	row, _ := slices.BinarySearch(b.starts, int64(start))
	return row
}

// restore makes a head that was found in the bare text that of the file.
func (b *bareSheet) restore(head *Head) {
	head.RowsAbove = b.rowAt(int(head.Layout.Start))
	head.Layout.Start = b.offsets[head.RowsAbove]
	head.Layout.Noted = true
	head.Layout.Sheet = true
	last := len(b.starts) - 1
	head.RowSize += int(b.offsets[last]-b.starts[last]) / max(last, 1)
}
