package match

import (
	"encoding/binary"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// A framed row follows a 32-bit word: its length, with More set if the same
// input row gave another. An input row that gave none leaves a 0. That is all
// that the weave needs.
const (
	FrameSize        = 4
	More      uint32 = 1 << 31
	// Deferred is the frame of an input row that a later pass decides.
	Deferred = More
)

// Output is a writer whose rows may be framed.
type Output struct {
	table.Writer
	// TakeColumns, if set, may be given a batch of so many rows as columns, in place of Divert.
	TakeColumns func(columns []scan.Column, rows int)
	// frame is FrameSize if rows are framed, and otherwise 0.
	frame int
}

// Reset starts on a blob, writing about chunk bytes at once.
func (o *Output) Reset(file *shuffle.File, chunk int, framed bool) {
	o.Writer.Reset(file, chunk)
	o.TakeColumns = nil
	o.frame = 0
	if framed {
		o.frame = FrameSize
	}
}

func (o *Output) takeColumns(columns []scan.Column, rows int) {
	if len(o.Buf) > 0 {
		o.Flush() // Earlier rows go first.
	}
	o.TakeColumns(columns, rows)
	o.Rows += int64(rows)
}

// open starts a row and returns where its text begins.
func (o *Output) open() int {
	o.Buf = word.Room(o.Buf, FrameSize)
	o.Buf = o.Buf[:len(o.Buf)+o.frame]
	return len(o.Buf)
}

func (o *Output) close(start int, more bool) {
	if len(o.Buf) == start {
		o.Buf = append(o.Buf, `""`...) // A blank line would read as no row.
	}
	o.Buf = append(o.Buf, '\n')
	o.Rows++
	if o.frame > 0 {
		header := uint32(len(o.Buf) - start)
		if more {
			header |= More
		}
		word.Store32(o.Buf, start-FrameSize, header)
	}
}

// none notes that an input row gave no result row.
func (o *Output) none() {
	if o.frame > 0 {
		o.Buf = append(o.Buf, 0, 0, 0, 0)
	}
}

func (o *Output) putOff() { o.Buf = binary.LittleEndian.AppendUint32(o.Buf, Deferred) }
