package table

import "io"

// Resuming leaves out the bytes that an earlier start of the same work has written.
type Resuming struct {
	To               io.Writer
	offered, written int64
}

// Rewind says that the work starts again.
func (w *Resuming) Rewind() { w.offered = 0 }

func (w *Resuming) Write(p []byte) (int, error) {
	known := int(min(w.written-w.offered, int64(len(p))))
	n, err := w.To.Write(p[known:])
	w.offered += int64(known + n)
	w.written += int64(n)
	return known + n, err
}
