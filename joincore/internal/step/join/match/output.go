package match

import (
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
)

// A framed row follows a 32-bit word: its length, with More set if the same
// input row gave another. An input row that gave none leaves a 0. That is all
// that the weave needs.
const (
	FrameSize        = 4
	More      uint32 = 1 << 31
)

// Output buffers result rows on their way to a blob. Its memory is reused from task to task.
type Output struct {
	Buf  []byte
	Rows int64

	file *shuffle.File
	// frame is FrameSize if rows are framed, and otherwise 0.
	frame int
	chunk int
	marks []task.Mark
}

// Reset starts on a blob, writing about chunk bytes at once.
func (o *Output) Reset(file *shuffle.File, chunk int, framed bool) {
	*o = Output{Buf: o.Buf[:0], file: file, chunk: chunk}
	if framed {
		o.frame = FrameSize
	}
}

// Offset is the position of the next byte in the blob.
func (o *Output) Offset() int64 { return o.file.Size + int64(len(o.Buf)) }

// Drain writes the buffer out if it is full. Call it between rows.
func (o *Output) Drain() {
	if len(o.Buf) < o.chunk {
		return
	}
	o.file.Put(o.Buf)
	o.Buf = o.Buf[:0]
	// A mark each megabyte keeps both the list and a reader's skipping short.
	if n := len(o.marks); o.frame == 0 && (n == 0 || o.file.Size-o.marks[n-1].Offset >= 1<<20) {
		o.marks = append(o.marks, task.Mark{Row: o.Rows, Offset: o.file.Size})
	}
}

// Finish writes what is left.
func (o *Output) Finish() task.Part {
	o.file.Put(o.Buf)
	o.Buf = o.Buf[:0]
	return task.Part{Blob: o.file.Name, Rows: o.Rows, Size: o.file.Size, Marks: o.marks}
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
