package scan

import (
	"bytes"
	"context"
	"errors"
	"io"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

// BatchSize is the most rows that Next yields at once: enough to overlap cache
// misses, few enough to stay in the cache.
const BatchSize = 256

// tailSize is how far past its end a split reads at first, for its last row.
const tailSize = 4 << 10

// fastTries is how many rows in a row the fast paths may refuse before a batch does without them.
const fastTries = 4

// Row is a plain row in Reader.Buf. Line counts the lines between it and Stats.Begin.
type Row struct{ Start, End, Line uint32 }

// Reader yields the rows of one split in batches. Its memory is reused from split to split.
type Reader struct {
	// Chunk is how many bytes are read at once.
	Chunk int
	// SkipBad sets bad rows aside in Bad, which the caller may empty.
	SkipBad bool
	Bad     []byte
	// Buf holds a window on the file, then the batch's rewritten rows. The
	// caller may append to it until the next call of Next.
	Buf   []byte
	Rows  []Row
	Stats Stats
	// Extend, if set, adds cells to the rows of each batch, until the next Reset.
	Extend func(*Reader)

	ctx    context.Context
	blob   storage.Blob
	layout Layout
	split  Split
	header headerPattern
	// end is the offset at which the text of the file ends.
	end int64
	// base is the file offset of Buf[0].
	base        int64
	pos, filled int
	err         error

	// source is set in place of blob for a Columnar file.
	source Source
	// rowEnds is scratch for it.
	rowEnds []uint32
	// oddStrings has an entry for each row of the batch, if tags are kept.
	oddStrings [][]int
	// sheetNotes has the place in Buf of each row's note, in a sheet.
	sheetNotes []Cell
	cells      []Cell
}

// Reset starts on a split. Unless the split is exact, its first row is a guess.
func (r *Reader) Reset(ctx context.Context, blob storage.Blob, layout Layout, split Split) {
	r.reset(ctx, layout, split)
	r.blob, r.base, r.end = blob, split.From, blob.Size()-layout.Trailer
	r.err = r.fill()
	if r.err == nil && !split.Exact {
		r.err = r.guessStart()
	}
	r.Stats.Begin = r.offset()
}

// reset leaves the reader with the layout of the rows as the file has them.
func (r *Reader) reset(ctx context.Context, layout Layout, split Split) {
	if r.Rows == nil {
		r.Rows = make([]Row, 0, BatchSize)
	}
	if layout.Arrangement != nil {
		layout.Columns = layout.Arrangement.Width
	}
	header := newHeaderPattern(&layout)
	layout.Columns += layout.noteCells()
	*r = Reader{Chunk: r.Chunk, SkipBad: r.SkipBad, Buf: r.Buf, Rows: r.Rows[:0], Bad: r.Bad[:0], cells: r.cells,
		ctx: ctx, layout: layout, split: split, header: header}
}

// Next loads the next batch into Rows. After false, see Err.
func (r *Reader) Next() bool {
	clear(r.oddStrings)
	switch line := r.Stats.Lines; {
	case r.source != nil:
		r.makeBatch()
	case r.layout.Noted && !r.layout.Sheet:
		r.readBatch()
		r.takeNotes(line)
	default:
		for r.readBatch() {
			if r.layout.Sheet {
				r.takeSheetNotes()
			}
			r.dropHeaders()
			if len(r.Rows) > 0 {
				break
			}
		}
	}
	if r.layout.Arrangement != nil {
		r.arrange(r.layout.Arrangement)
	}
	if r.Extend != nil {
		r.Extend(r)
	}
	r.Stats.Rows += int64(len(r.Rows))
	return len(r.Rows) > 0
}

func (r *Reader) readBatch() bool {
	r.Rows, r.Buf = r.Rows[:0], r.Buf[:min(r.filled+1, len(r.Buf))]
	for misses := 0; r.err == nil && len(r.Rows) < BatchSize && !r.done(); misses++ {
		if misses < fastTries && r.scanFast() {
			misses = 0
			if len(r.Rows) == BatchSize || r.done() {
				break
			}
		}
		if cut := r.parseRow(); cut != nil {
			if len(r.Rows) > 0 {
				break // Reading on would move this batch's rows.
			}
			r.err = r.readOn(cut)
		}
	}
	r.Buf = word.Room(r.Buf, 0)
	r.Stats.End = r.offset()
	return len(r.Rows) > 0
}

// scanFast takes as many rows as the fast paths can, and reports whether there were any.
func (r *Reader) scanFast() bool {
	if len(r.layout.Separator) > 1 || r.layout.Space || r.layout.Escapes {
		return false
	}
	before := len(r.Rows)
	if r.layout.Separator == "," && !r.layout.NoQuotes {
		r.scanPlain()
	}
	if len(r.Rows) < BatchSize {
		r.scanRewriting()
	}
	return len(r.Rows) > before
}

// Err is why Next stopped early. A fault's line counts from Stats.Begin.
func (r *Reader) Err() error { return r.err }

// Bytes returns a row of the current batch.
func (r *Reader) Bytes(row Row) []byte { return r.Buf[row.Start:row.End] }

func (r *Reader) offset() int64 { return r.base + int64(r.pos) }

func (r *Reader) done() bool { return r.offset() > r.split.To || r.offset() >= r.end }

// lastStart is the last position in the window where a row of this split may start.
func (r *Reader) lastStart() int { return int(min(r.split.To-r.base, int64(r.filled-1))) }

func (r *Reader) window() window {
	return window{r.Buf, r.filled, r.base+int64(r.filled) >= r.end}
}

// parseRow takes one row by the general path. It returns the row if the window cuts it.
func (r *Reader) parseRow() (cut *parsed) {
	start, columns, line := len(r.Buf), r.layout.Columns, r.Stats.Lines+1
	out, row := r.layout.parse(r.window(), r.layout.firstCellAt(r.window(), r.pos), r.Buf, columns)
	r.Buf = out[:start]
	switch row.outcome {
	case cutShort, cutQuoted:
		return new(row)
	case unclosed:
		r.err = r.layout.orEscapes(unclosedQuote(line+int64(row.breaks)), r.window(), r.pos, columns)
		return nil
	case complete:
	}
	raw := r.Buf[r.pos:row.next]
	if (row.stray || row.cells != columns) && !r.layout.Ragged && r.layout.wantsEscapes(r.window(), r.pos, columns) {
		r.Stats.Escaped.note(line)
	}
	switch {
	case !utf8.Valid(raw):
		r.err = InvalidText(raw, line)
		return nil
	case row.blank() && !r.layout.Verbatim:
	case row.used > columns && !r.SkipBad:
		r.err = r.layout.orEscapes(extraCells(line, row.used, &r.layout), r.window(), r.pos, columns)
		return nil
	case row.used > columns:
		r.Stats.Skipped.note(line)
		if row.used <= columns+r.layout.Unnamed {
			r.Stats.Widest = max(r.Stats.Widest, row.used-r.layout.noteCells())
		}
		r.Bad = append(append(r.Bad, bytes.TrimRight(raw, "\r\n")...), '\n')
	default:
		if row.cells < columns && !r.layout.Ragged {
			r.Stats.Short.note(line)
		}
		if row.stray {
			r.Stats.Stray.note(line)
		}
		if row.breaks > 0 && r.layout.mayBeMerged(raw, row.breaks) {
			r.Stats.Merged.note(line)
		}
		for range columns - row.cells {
			out = append(out, ',')
		}
		r.Buf, r.Rows = out, append(r.Rows, Row{uint32(start), uint32(len(out)), uint32(line - 1)})
	}
	r.pos, r.Stats.Lines = row.next, line+int64(row.breaks)
	return nil
}

func (r *Reader) maxRow() int {
	if r.layout.Verbatim {
		return 8 * MaxRowSize // Two rows are joined, and their quotes doubled.
	}
	return MaxRowSize
}

func (r *Reader) readOn(cut *parsed) error {
	if r.filled-r.pos > r.maxRow() {
		return tooLong(r.Stats.Lines+1, cut)
	}
	return r.fill()
}

// fill drops what has been read and loads more. The window doubles while a row does not fit.
func (r *Reader) fill() error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	kept := copy(r.Buf[:r.filled], r.Buf[r.pos:r.filled])
	r.base, r.pos = r.offset(), 0
	next := r.base + int64(kept)
	want := max(min(int64(r.Chunk), max(r.split.To-next, 0)+tailSize), int64(kept))
	want = max(min(want, r.end-next, int64(r.maxRow()+3-kept)), 0)
	r.filled = kept + int(want)
	r.Buf = word.Room(r.Buf[:kept], int(want)+1)[:r.filled+1]
	r.Buf[r.filled] = '\n'
	return ReadFull(r.blob, r.Buf[kept:r.filled], next)
}

// ReadFull fills p from an input. One that ends too soon has changed since it was opened.
func ReadFull(blob storage.Blob, p []byte, offset int64) error {
	n, err := blob.ReadAt(p, offset)
	switch {
	case n == len(p):
		return nil
	case errors.Is(err, io.EOF):
		return shrank()
	}
	return err
}
