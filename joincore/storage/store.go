// Package storage is where tasks find their input and leave their output: named
// blobs that are written once and then read by any worker.
package storage

import (
	"io"

	"mrjoin/joincore/fault"
)

// Blob is a finished run of bytes.
type Blob interface {
	io.ReaderAt
	io.Closer
	Size() int64
}

// Store is a worker's view of the blobs. It must be safe for concurrent use.
type Store interface {
	// Open finds an input file or a blob whose writer was closed.
	Open(name string) (Blob, error)
	// Create starts a blob. It can be opened once the writer is closed.
	Create(name string) (io.WriteCloser, error)
	// Remove frees every blob whose name starts with prefix.
	Remove(prefix string)
}

// Bytes is a Blob in memory.
type Bytes []byte

// ReadAt implements io.ReaderAt.
func (b Bytes) ReadAt(p []byte, offset int64) (int, error) {
	n := copy(p, b[min(offset, int64(len(b))):])
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// Size is the number of bytes.
func (b Bytes) Size() int64 { return int64(len(b)) }

// Close does nothing.
func (Bytes) Close() error { return nil }

// WriteAll writes p to a blob. A full store may take less without failing, as a browser's does.
func WriteAll(w io.Writer, p []byte) error {
	n, err := w.Write(p)
	if err == nil && n < len(p) {
		return fault.StorageFull(io.ErrShortWrite)
	}
	return err
}

// Copy writes a whole blob to w.
func Copy(w io.Writer, store Store, name string) error {
	blob, err := store.Open(name)
	if err != nil {
		return err
	}
	defer blob.Close()
	if direct, ok := blob.(io.WriterTo); ok {
		_, err = direct.WriteTo(w)
		return err
	}
	// Hiding w's ReadFrom keeps the large buffer in use.
	buffer := make([]byte, min(blob.Size()+1, 1<<20))
	_, err = io.CopyBuffer(struct{ io.Writer }{w}, io.NewSectionReader(blob, 0, blob.Size()), buffer)
	return err
}
