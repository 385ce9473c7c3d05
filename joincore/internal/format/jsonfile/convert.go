package jsonfile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

// Column is a column of some objects.
type Column struct {
	Name string
	codec.Type
}

// Piece describes the rows that one split gave.
type Piece struct {
	Columns []Column
	// Read counts the objects and their lines, and Lead the lines before the first.
	Read scan.Stats
	Lead int64
	// Values counts the cells that the rows spell out.
	Values int64
	// Failed counts the pages that report errors.
	Failed scan.Finding `json:",omitzero"`
}

// Layout is that of a piece's rows. They may end before its last columns.
func (p *Piece) Layout() scan.Layout {
	layout := scan.Plain(max(len(p.Columns), 1))
	layout.Noted, layout.Ragged, layout.Multiline = true, true, true
	return layout
}

// Job is a split to convert.
type Job struct {
	Document *Document
	Split    scan.Split
	// Names are columns that the rows start with, so that the pieces of a file mostly agree.
	Names []string `json:",omitempty"`
	// IsHead says that only the first rows are wanted, even of a file that is read whole.
	IsHead bool `json:",omitempty"`
}

// converter has a window on the file, which ends in a NUL so that no loop needs another check.
type converter struct {
	parser
	*Job
	blob  storage.Blob
	chunk int
	// base is the offset of the window.
	base int64
	// opener is the first byte of a row.
	opener byte
	place
}

// place is what a converter knows at some point, and takes back if a row must be tried again.
type place struct {
	// open counts the brackets around the rows or their pages, as far as this split shows them.
	open   int
	inPage bool
	// short counts the arrays with too few values, and headers those that repeat the header.
	short, headers scan.Finding
	// failed counts the pages that report errors.
	failed scan.Finding
}

// errShort says that the window ends too soon.
var errShort = errors.New("more is needed")

// Convert writes the rows of a split to w, about chunk bytes at once. The piece counts even with an error, whose line counts within the split.
func (j *Job) Convert(ctx context.Context, blob storage.Blob, chunk int, w io.Writer) (piece Piece, err error) {
	c := &converter{Job: j, blob: blob, chunk: chunk, base: j.Split.From, opener: '{'}
	c.open = j.Document.Brackets
	c.inPage = j.Document.InPage != nil
	if j.Document.Shape == Arrays {
		c.opener = '['
	}
	if j.Document.IsHeld() {
		err = c.convertHeld(ctx, &piece, w)
	} else {
		err = c.convertSplit(ctx, &piece, w)
	}
	piece.Read.End = c.offset()
	piece.Read.Lines = c.lines
	piece.Values = c.values
	piece.Read.Short = c.short
	piece.Read.Headers = c.headers
	piece.Failed = c.failed
	piece.Columns = c.columns.describe(piece.Read.Rows)
	return piece, err
}

func (c *converter) convertSplit(ctx context.Context, piece *Piece, w io.Writer) error {
	if c.Names != nil {
		c.columns.start(c.Names)
	} else {
		c.columns.start(c.Document.Names)
	}
	err := c.begin(piece)
	var out []byte
	for err == nil && c.offset() <= c.Split.To && c.offset() < c.Document.End {
		start, lines, before := c.pos, c.lines, c.place
		if err = c.record(); err == nil {
			err = c.gap()
		}
		if err == nil {
			out = c.appendRow(out, c.lines-lines)
			piece.Read.Rows++
		} else if errors.Is(err, errShort) {
			c.pos, c.lines, c.place = start, lines, before
			err = c.readOn(ctx)
		}
		if len(out) >= c.chunk && err == nil {
			err = c.flush(w, out, piece)
			out = out[:0]
		}
	}
	if _, failure := w.Write(out); err == nil {
		err = failure
	}
	return err
}

func (c *converter) flush(w io.Writer, rows []byte, piece *Piece) error {
	if err := checkSparse(piece.Read.Rows, len(c.columns.all), c.values); err != nil {
		return err.At(c.startLine + 1)
	}
	_, err := w.Write(rows)
	return err
}

// record takes the cells of the row at pos.
func (c *converter) record() (err error) {
	c.startRow()
	start := c.pos
	switch {
	case word.Byte(c.buf, start) != c.opener:
		return c.notARow()
	case c.opener == '{':
		err = c.object(&c.columns.root, 1)
	default:
		err = c.array(0)
	}
	if c.pos-start > scan.MaxRowSize {
		return c.rowTooLong()
	}
	return err
}

func (c *converter) offset() int64 { return c.base + int64(c.pos) }

// begin moves to the split's first object. Unless the split is exact, that is a guess.
func (c *converter) begin(piece *Piece) error {
	if !c.Split.Exact {
		return c.guess(piece)
	}
	piece.Read.Begin = c.base
	if c.base == c.Document.Start || c.base == c.Document.End {
		c.place = place{}
	}
	for before := c.place; ; c.pos, c.lines, c.place = 0, 0, before {
		if err := c.readOn(context.Background()); err != nil {
			return err
		}
		if err := c.gap(); !errors.Is(err, errShort) {
			piece.Lead = c.lines
			return err
		}
	}
}

func (c *converter) guess(piece *Piece) error {
	seam := []byte(c.Document.Seam)
	brace := c.Document.SeamLead
	for c.base = max(c.Split.From+1-int64(brace), c.Document.Start); c.offset() <= c.Split.To; c.pos = max(c.filled-len(seam), c.pos+1) {
		if err := c.fill(); err != nil {
			return err
		}
		if at := bytes.Index(c.buf[:c.filled], seam); at >= 0 {
			c.pos = at + brace
			piece.Read.Begin = c.offset()
			return nil
		}
		if c.isWhole {
			break
		}
	}
	c.base, c.pos, piece.Read.Begin = c.Document.End, 0, c.Document.End
	return nil
}

// gap passes over what lies before the next row, or before the end.
func (c *converter) gap() error {
	d := c.Document
	for {
		var err error
		switch next := c.skipSpace(); {
		case next == c.opener && c.open == d.Brackets:
			var wasPassed bool
			if wasPassed, err = c.passNoRow(); !wasPassed {
				return err
			}
		case next == ',':
			c.pos++
		case next == ']' && c.inPage:
			err = c.leavePage()
		case next == '[' && c.open < d.Brackets:
			c.open++
			c.pos++
		case next == ']' && c.open > 0:
			c.open--
			c.pos++
		case c.pos < c.filled || !c.isWhole || c.open > 0 || c.inPage:
			return c.notARow()
		default:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

// passNoRow passes over what only starts like a row, and reports whether it did.
func (c *converter) passNoRow() (bool, error) {
	switch {
	case c.Document.Header != nil:
		return c.skipHeader()
	case c.Document.InPage != nil && !c.inPage:
		return true, c.enterPage()
	}
	return false, nil
}

// notARow reports what stands at pos in place of a row.
func (c *converter) notARow() error {
	isValue := c.pos < c.filled && strings.IndexByte(`{["-0123456789tfn`, c.buf[c.pos]) >= 0 && (c.open > 0 || c.Document.Brackets == 0)
	isArray := c.Document.Shape == Arrays || c.Document.Shape == Labelled || c.open > 0 && c.open < c.Document.Brackets
	switch {
	case isValue && isArray:
		return c.failure(fault.Input, "this is no JSON array, as those before it are").Try("Save all rows alike, as arrays or as objects.")
	case isValue:
		return c.failure(fault.Input, "this row is no JSON object").Try("Save each row as an object with names, such as {\"id\": 1}.")
	case isArray:
		return c.broken("an array")
	}
	return c.broken("an object")
}

func (c *converter) readOn(ctx context.Context) error {
	if c.filled-c.pos > scan.MaxRowSize {
		c.startLine = c.lines
		return c.rowTooLong()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return c.fill()
}

// fill drops what has been read and loads more. The window doubles while an object does not fit.
func (c *converter) fill() error {
	kept := copy(c.buf[:c.filled], c.buf[c.pos:c.filled])
	c.base = c.offset()
	c.pos = 0
	c.filled = kept
	next := c.base + int64(kept)
	return c.load(int(min(max(min(int64(c.chunk), max(c.Split.To-next, 0)+4<<10), int64(kept)), c.Document.End-next)))
}

// load adds so many bytes to the window.
func (c *converter) load(want int) error {
	kept := c.filled
	next := c.base + int64(kept)
	c.filled += want
	c.isWhole = next+int64(want) == c.Document.End
	c.buf = word.Room(c.buf[:kept], want+1)[:c.filled+1]
	c.buf[c.filled] = 0
	return scan.ReadFull(c.blob, c.buf[kept:c.filled], next)
}
