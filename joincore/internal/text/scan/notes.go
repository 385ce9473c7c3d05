package scan

import (
	"bytes"
	"slices"
	"strconv"
)

// A row that was made from a record of JSON starts with a note, which is no cell of the table. It has
// the lines from that record's start to the next one's, unless that is 1, and then a space and a
// column for each of its odd strings: those that are empty, or spelled like a value of another type.

// AppendNote appends a row's note.
func AppendNote(dst []byte, lines int64, oddStrings []int) []byte {
	if lines != 1 {
		dst = strconv.AppendInt(dst, lines, 10)
	}
	for _, column := range oddStrings {
		dst = strconv.AppendInt(append(dst, ' '), int64(column), 10)
	}
	return dst
}

// noteCells is how many cells of a row are its note.
func (l *Layout) noteCells() int {
	if l.Noted {
		return 1
	}
	return 0
}

// takeNotes cuts the notes off the batch, and counts lines by them. line is where the batch starts.
func (r *Reader) takeNotes(line int64) {
	for i := range r.Rows {
		row := &r.Rows[i]
		row.Line = uint32(line)
		if r.Buf[row.Start] == ',' {
			row.Start, line = row.Start+1, line+1
			continue
		}
		note, _, _ := bytes.Cut(r.Bytes(*row), []byte(","))
		row.Start += uint32(len(note)) + 1
		count, odd, _ := bytes.Cut(note, []byte(" "))
		lines := 1
		if len(count) > 0 {
			lines, _ = strconv.Atoi(string(count))
		}
		line += int64(lines)
		if r.oddStrings == nil {
			continue
		}
		for text := range bytes.FieldsSeq(odd) {
			column, _ := strconv.Atoi(string(text))
			r.oddStrings[i] = append(r.oddStrings[i], column)
		}
	}
	r.Stats.Lines = line
}

// KeepTags makes AppendTag work, until the next Reset.
func (r *Reader) KeepTags() { r.oddStrings = make([][]int, BatchSize) }

// IsString reports whether a cell of the batch that is spelled like a number is a string. It needs KeepTags.
func (r *Reader) IsString(row, column int) bool {
	if !r.layout.Noted {
		return r.source == nil
	}
	if a := r.layout.Arrangement; a != nil {
		column = a.From[column]
	}
	if r.layout.Sheet {
		return isStringMark(markAt(r.sheetNote(row), column))
	}
	return slices.Contains(r.oddStrings[row], column)
}
