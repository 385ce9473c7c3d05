package scan

import (
	"bytes"
	"slices"
	"strconv"
)

// A tag is the number of a row's file, a colon, one of these letters, and what that letter calls for.
const (
	// textTag marks a row all of whose cells are strings.
	textTag = 't'
	// recordTag marks one of JSON or Parquet. Its odd strings follow, each with a space on either side.
	recordTag = 'r'
	// sheetTag marks one of a sheet. Its note follows.
	sheetTag = 's'
)

// AppendTag appends what the text of a row of the batch does not tell about its types.
func (r *Reader) AppendTag(dst []byte, row int) []byte {
	dst = append(strconv.AppendInt(dst, int64(r.layout.File), 10), ':')
	switch {
	case r.layout.Sheet:
		return r.appendSheetNote(append(dst, sheetTag), row)
	case !r.layout.Noted && r.source == nil:
		return append(dst, textTag)
	}
	dst = append(dst, recordTag, ' ')
	for _, column := range r.oddStrings[row] {
		if a := r.layout.Arrangement; a != nil {
			column = slices.Index(a.From, column)
		}
		dst = append(strconv.AppendInt(dst, int64(column), 10), ' ')
	}
	return dst
}

// Tag is what AppendTag has told of a row.
type Tag struct {
	// File is the place of the row's file among those of its table.
	File   int
	letter byte
	rest   []byte
}

// ReadTag reports false for the text that stands in for the tag of a missing row.
func ReadTag(text []byte) (tag Tag, ok bool) {
	digits := 0
	for ; digits < min(len(text), 9) && text[digits]-'0' <= 9; digits++ {
		tag.File = 10*tag.File + int(text[digits]-'0')
	}
	if digits == 0 || len(text) < digits+2 || text[digits] != ':' {
		return Tag{}, false
	}
	tag.letter = text[digits+1]
	tag.rest = text[digits+2:]
	return tag, tag.letter == textTag || tag.letter == recordTag || tag.letter == sheetTag
}

// IsRecord reports whether the row is one of JSON or Parquet.
func (t Tag) IsRecord() bool { return t.letter == recordTag }

// IsOddString reports whether a record's cell is a string that is empty, or spelled like a value of another type.
func (t Tag) IsOddString(column int) bool {
	var room [24]byte
	sought := append(strconv.AppendInt(append(room[:0], ' '), int64(column), 10), ' ')
	return t.IsRecord() && bytes.Contains(t.rest, sought)
}

// Style returns the number of a cell's style, in a row of a sheet.
func (t Tag) Style(column int) int { return styleAt(t.rest, column) }
