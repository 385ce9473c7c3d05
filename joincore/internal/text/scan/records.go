package scan

import (
	"bytes"
	"context"
	"strings"

	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

// Record is a row as its file has it: it may be blank, short or too long.
type Record struct {
	// Start is its offset, and Raw its bytes with the line end.
	Start int64
	Raw   []byte
	// Lines is more than 1 if a cell holds a line break.
	Lines int
	// Cells has the text of each, and Note the styles of a sheet's row.
	Cells [][]byte
	Note  []byte
	// IsSentence says that a space follows each of its separators, as it does a comma in prose.
	IsSentence bool
	// HasOddQuote says that a quote stands where none belongs.
	HasOddQuote bool
}

// Cell returns a cell's text without the spaces around it. It is empty past the last.
func (r *Record) Cell(column int) []byte {
	if column >= len(r.Cells) {
		return nil
	}
	return bytes.TrimSpace(r.Cells[column])
}

// Filled counts the cells that are not blank.
func (r *Record) Filled() (count int) {
	for column := range r.Cells {
		if len(r.Cell(column)) > 0 {
			count++
		}
	}
	return count
}

// LineEnd returns the LF, CRLF or CR that ends the record. The last of a file may have none.
func (r *Record) LineEnd() []byte { return r.Raw[len(bytes.TrimRight(r.Raw, "\r\n")):] }

// Records reads a text row by row, for those who must see it as it was saved. It is far slower than a Reader.
type Records struct {
	// Record is the current one. It is valid until the next call of Next.
	Record

	ctx    context.Context
	blob   storage.Blob
	layout *Layout
	// window starts at the offset base. end is where the text ends.
	window       window
	base, end    int64
	pos          int
	plain, texts []byte
	err          error
}

// NewRecords starts at the offset of a row.
func NewRecords(ctx context.Context, blob storage.Blob, layout *Layout, from int64) *Records {
	end := blob.Size() - layout.Trailer
	return &Records{ctx: ctx, blob: blob, layout: layout, window: newWindow(nil, from >= end), base: from, end: end}
}

// Offset is where the next record starts.
func (r *Records) Offset() int64 { return r.base + int64(r.pos) }

// Err is why the file could not be read. A row that is too long or never closes only ends the records, as a Reader reports those.
func (r *Records) Err() error { return r.err }

// Next moves on to the next record.
func (r *Records) Next() bool {
	for r.err == nil && r.Offset() < r.end {
		var row parsed
		r.plain, row = r.layout.parse(r.window, r.layout.firstCellAt(r.window, r.pos), r.plain[:0], MaxColumns+1)
		switch {
		case row.outcome == complete:
			r.take(&row)
			return true
		case row.outcome == unclosed, r.window.filled-r.pos > MaxRowSize:
			return false
		}
		r.err = r.fill()
	}
	return false
}

func (r *Records) take(row *parsed) {
	r.Start = r.Offset()
	r.Raw = r.window.buf[r.pos:row.next]
	r.Lines = row.breaks + 1
	r.IsSentence = row.spaced > 0 && row.tight == 0 && row.spaced == row.cells-1 && !r.layout.Space
	r.HasOddQuote = !r.layout.NoQuotes && (row.stray || row.inner)
	r.pos = row.next

	r.Cells = r.Cells[:0]
	r.texts = word.Room(r.texts[:0], len(r.plain))
	r.plain = word.Room(r.plain, 0)
	for pos := 0; pos <= len(r.plain); {
		end := CellEnd(r.plain, pos, len(r.plain))
		cell := r.plain[pos:end]
		if len(cell) > 0 && cell[0] == '"' {
			start := len(r.texts)
			r.texts = AppendText(r.texts, cell)
			cell = r.texts[start:]
		}
		r.Cells = append(r.Cells, cell)
		pos = end + 1
	}
	if r.layout.Sheet {
		r.Note = r.Cells[0]
		r.Cells = append(r.Cells[:0], r.Cells[1:]...)
	}
}

// fill loads more, from the next record on. The window doubles while a row does not fit.
func (r *Records) fill() error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	// Most callers want a few rows, so the first read is small.
	const firstChunk, chunk = 16 << 10, 256 << 10
	start := r.Offset()
	size := max(firstChunk, min(4*r.window.filled, chunk), 2*(r.window.filled-r.pos))
	size = int(min(int64(size), r.end-start))
	buf := word.Room(r.window.buf[:0], size+1)[:size+1]
	buf[size] = '\n'
	r.window = window{buf, size, start+int64(size) == r.end}
	r.base = start
	r.pos = 0
	return ReadFull(r.blob, buf[:size], start)
}

// GuessRowStart returns the offset of what is most likely the first row after an offset.
func GuessRowStart(ctx context.Context, blob storage.Blob, layout Layout, offset int64) (int64, error) {
	reader := Reader{Chunk: 16 << 10}
	reader.Reset(ctx, blob, layout, Split{From: offset, To: blob.Size()})
	return reader.Stats.Begin, reader.Err()
}

// AppendRecord appends a record's cells as the layout's files have them, without a line end.
func (l *Layout) AppendRecord(dst []byte, record *Record) []byte {
	if l.Sheet {
		dst = EndStyles(append(dst, record.Note...))
	}
	for column, cell := range record.Cells {
		if column > 0 {
			dst = append(dst, l.Separator...)
			if l.Space {
				dst = append(dst, ' ')
			}
		}
		dst = l.appendOwnCell(dst, cell)
	}
	return dst
}

func (d *Dialect) appendOwnCell(dst, text []byte) []byte {
	switch {
	case d.Escapes:
		for _, c := range text {
			if at := strings.IndexByte(escapedControls, c); at >= 0 {
				dst = append(dst, '\\', escapeLetters[at])
			} else if c == '\\' || c == '"' || c == d.Separator[0] {
				dst = append(dst, '\\', c)
			} else {
				dst = append(dst, c)
			}
		}
		return dst
	case d.NoQuotes:
		return append(dst, text...)
	}
	return AppendCell(dst, text, d.Separator[0])
}
