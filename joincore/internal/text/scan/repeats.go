package scan

import (
	"bytes"
	"strings"

	"mrjoin/joincore/internal/text/word"
)

// seamMarks can stand before a header where files were put together: a BOM, the
// Ctrl-Z that closed the file before, and the quotes that either turned into text.
const seamMarks = "\ufeff\x1a\""

// headerPattern recognises the header among plain rows.
type headerPattern struct {
	// first is the first cell, and rest the others with their commas.
	first, rest []byte
	// ending holds the last endingSize bytes, which rule out nearly every row.
	ending     uint64
	endingSize int
}

func newHeaderPattern(layout *Layout) headerPattern {
	if layout.Header == "" {
		return headerPattern{}
	}
	row := word.Room([]byte(layout.Header+strings.Repeat(",", layout.Columns)), 0)
	row = row[:SkipCells(row, 0, len(row), layout.Columns)-1]
	firstEnd := CellEnd(row, 0, len(row))
	size := min(len(row), 7)
	if layout.Columns > 1 {
		size = min(size, len(row)-firstEnd)
	}
	return headerPattern{first: bytes.Trim(row[:firstEnd], seamMarks), rest: row[firstEnd:],
		ending: word.Head(word.Load(row, len(row)-size), size), endingSize: size}
}

func (h *headerPattern) matches(row []byte) bool {
	first, ok := bytes.CutSuffix(row, h.rest)
	return ok && bytes.Equal(bytes.Trim(first, seamMarks), h.first)
}

// nextAlike returns the place of the first row, from a place on, that ends as the header does.
// Inlined, its loop would share one with calls, which is slow in wasm.
//
//go:noinline
func (h *headerPattern) nextAlike(buf []byte, rows []Row, from int) int {
	ending, size, cover := h.ending, h.endingSize, word.Cover(h.endingSize)
	for from < len(rows) && word.Load(buf, max(int(rows[from].End)-size, 0))&cover != ending {
		from++
	}
	return from
}

// dropHeaders takes the rows that repeat the header out of the batch. In a
// table of one column such a row may well be a value, so it is only counted.
func (r *Reader) dropHeaders() {
	if r.header.endingSize == 0 {
		return
	}
	for i := r.header.nextAlike(r.Buf, r.Rows, 0); i < len(r.Rows); i = r.header.nextAlike(r.Buf, r.Rows, i+1) {
		row := r.Rows[i]
		if !r.header.matches(r.Bytes(row)) {
			continue
		}
		r.Stats.Headers.note(int64(row.Line) + 1)
		if r.layout.Columns-r.layout.noteCells() > 1 {
			r.Rows = append(r.Rows[:i], r.Rows[i+1:]...)
			if r.layout.Sheet {
				r.sheetNotes = append(r.sheetNotes[:i], r.sheetNotes[i+1:]...)
			}
			i--
		}
	}
}
