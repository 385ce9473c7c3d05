package jsonfile

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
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
}

// converter has a window on the file, which ends in a NUL so that no loop needs another check.
type converter struct {
	parser
	*Job
	blob  storage.Blob
	chunk int
	// base is the offset of the window.
	base int64
	// open counts the brackets around the objects, as far as this split shows them.
	open int
}

// errShort says that the window ends too soon.
var errShort = errors.New("more is needed")

// Convert writes the rows of a split to w, about chunk bytes at once. The piece counts even with an error, whose line counts within the split.
func (j *Job) Convert(ctx context.Context, blob storage.Blob, chunk int, w io.Writer) (piece Piece, err error) {
	c := &converter{Job: j, blob: blob, chunk: chunk, base: j.Split.From, open: 1}
	c.columns.start(j.Names)
	if err = c.begin(&piece); err != nil {
		return piece, err
	}
	var out []byte
	for err == nil && c.offset() <= j.Split.To && c.offset() < j.Document.End {
		start, lines, open := c.pos, c.lines, c.open
		if err = c.record(); err == nil {
			err = c.gap()
		}
		if err == nil {
			out = c.appendRow(out, c.lines-lines)
			piece.Read.Rows++
		} else if errors.Is(err, errShort) {
			c.pos, c.lines, c.open = start, lines, open
			err = c.readOn(ctx)
		}
		if len(out) >= chunk && err == nil {
			_, err = w.Write(out)
			out = out[:0]
		}
	}
	if _, failure := w.Write(out); err == nil {
		err = failure
	}
	piece.Read.End, piece.Read.Lines, piece.Columns = c.offset(), c.lines, c.columns.describe(piece.Read.Rows)
	return piece, err
}

func (c *converter) offset() int64 { return c.base + int64(c.pos) }

// begin moves to the split's first object. Unless the split is exact, that is a guess.
func (c *converter) begin(piece *Piece) error {
	if !c.Split.Exact {
		return c.guess(piece)
	}
	piece.Read.Begin = c.base
	if c.base == c.Document.Start || c.base == c.Document.End {
		c.open = 0
	}
	for open := c.open; ; c.pos, c.lines, c.open = 0, 0, open {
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
	brace := max(strings.IndexByte(c.Document.Seam, '{'), 0)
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

// gap passes over what lies before the next object, or before the end.
func (c *converter) gap() error {
	for {
		switch next := c.skipSpace(); {
		case next == '{' && (c.open > 0 || !c.Document.InArray):
			return nil
		case next == ',':
		case next == '[' && c.Document.InArray && c.open == 0:
			c.open++
		case next == ']' && c.Document.InArray && c.open > 0:
			c.open--
		case c.pos < c.filled && (c.open > 0 || !c.Document.InArray) && strings.IndexByte(`["-0123456789tfn`, next) >= 0:
			return c.failure(fault.Input, "this row is no JSON object").Try("Save each row as an object with names, such as {\"id\": 1}.")
		case c.pos < c.filled || !c.isWhole || c.Document.InArray && c.open > 0:
			return c.broken("an object")
		default:
			return nil
		}
		c.pos++
	}
}

func (c *converter) readOn(ctx context.Context) error {
	if c.filled-c.pos > scan.MaxRowSize {
		return c.failure(fault.Limit, "this object is longer than the limit of %s for a row", human.Size(scan.MaxRowSize)).
			Try("Check that its brackets and quotes close, and that the file has an object for each row.")
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return c.fill()
}

// fill drops what has been read and loads more. The window doubles while an object does not fit.
func (c *converter) fill() error {
	kept := copy(c.buf[:c.filled], c.buf[c.pos:c.filled])
	c.base, c.pos = c.offset(), 0
	next := c.base + int64(kept)
	want := int(min(max(min(int64(c.chunk), max(c.Split.To-next, 0)+4<<10), int64(kept)), c.Document.End-next))
	c.filled, c.isWhole = kept+want, next+int64(want) == c.Document.End
	c.buf = word.Room(c.buf[:kept], want+1)[:c.filled+1]
	c.buf[c.filled] = 0
	return scan.ReadFull(c.blob, c.buf[kept:c.filled], next)
}
