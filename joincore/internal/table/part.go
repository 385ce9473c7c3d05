package table

import (
	"io"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

// Part is a run of rows in plain form, each ended by LF.
type Part struct {
	Blob       string
	Rows, Size int64
	// Marks let a reader start in the middle.
	Marks []Mark `json:",omitempty"`
}

// Mark is where a row starts.
type Mark struct{ Row, Offset int64 }

// BlobsOf lists the blobs of the parts that have one.
func BlobsOf(parts ...Part) []string {
	var names []string
	for _, part := range parts {
		if part.Size > 0 {
			names = append(names, part.Blob)
		}
	}
	return names
}

// Writer gathers a task's rows into a part. Its memory is reused from task to task.
type Writer struct {
	// Buf holds the rows that are not written yet. Whoever appends to it also counts them in Rows.
	Buf  []byte
	Rows int64
	// Divert, if set, takes the rows in place of the blob, with word.Slack. It is how a later step is fused into the task.
	Divert func(rows []byte)

	file  *shuffle.File
	chunk int
	marks []Mark
}

// Reset starts on a blob, writing about chunk bytes at once.
func (w *Writer) Reset(file *shuffle.File, chunk int) {
	*w = Writer{Buf: w.Buf[:0], file: file, chunk: chunk}
}

// Add appends a plain row.
func (w *Writer) Add(row []byte) {
	start := len(w.Buf)
	w.Buf = append(w.Buf, row...)
	w.End(start)
}

// End finishes the row that has been appended to Buf from start on.
func (w *Writer) End(start int) {
	if len(w.Buf) == start {
		w.Buf = append(w.Buf, `""`...) // A blank line would read as no row.
	}
	w.Buf = append(w.Buf, '\n')
	w.Rows++
	w.Drain()
}

// Offset is the position of the next byte in the blob.
func (w *Writer) Offset() int64 { return w.file.Size + int64(len(w.Buf)) }

// Err is the task's first failure, after which nothing more is written.
func (w *Writer) Err() error { return w.file.Err() }

// Drain writes the buffer out if it is full. Call it between rows.
func (w *Writer) Drain() {
	if len(w.Buf) >= w.chunk {
		w.Flush()
	}
}

// Flush writes the buffer out. Call it between rows.
func (w *Writer) Flush() {
	if w.Divert != nil {
		w.Buf = word.Room(w.Buf, 0)
		w.Divert(w.Buf)
	} else {
		w.file.Put(w.Buf)
	}
	w.Buf = w.Buf[:0]
	// A mark each megabyte keeps both the list and a reader's skipping short.
	const markEvery = 1 << 20
	if w.file.Size >= int64(len(w.marks)+1)*markEvery {
		w.marks = append(w.marks, Mark{Row: w.Rows, Offset: w.file.Size})
	}
}

// Finish writes what is left.
func (w *Writer) Finish() Part {
	w.Flush()
	return Part{Blob: w.file.Name, Rows: w.Rows, Size: w.file.Size, Marks: w.marks}
}

// Collector takes a step's parts, in order.
type Collector struct {
	Parts []Part
	// Stream, if set, takes each part's rows at once. They then leave Store, and Parts has only their count.
	Stream io.Writer
	Store  storage.Store

	streamed Resuming
}

// Add takes the next part.
func (c *Collector) Add(part Part) error {
	if c.Stream != nil && part.Size > 0 {
		c.streamed.To = c.Stream
		if err := storage.Copy(&c.streamed, c.Store, part.Blob); err != nil {
			return err
		}
		c.Store.Remove(part.Blob)
		part = Part{Rows: part.Rows}
	}
	c.Parts = append(c.Parts, part)
	return nil
}

// Restart is for a step that gives the same rows again, from its first.
func (c *Collector) Restart() {
	c.Parts = nil
	c.streamed.Rewind()
}

// Rows counts those of the parts so far.
func (c *Collector) Rows() (rows int64) {
	for _, part := range c.Parts {
		rows += part.Rows
	}
	return rows
}
