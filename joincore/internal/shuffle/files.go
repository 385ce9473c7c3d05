package shuffle

import (
	"context"
	"errors"
	"io"

	"mrjoin/joincore/storage"
)

// Files is one task's use of the store. It keeps blobs open and remembers the
// first failure, so that the loops over rows need not check for one.
type Files struct {
	Ctx   context.Context
	Store storage.Store
	// Chunk is how many bytes are best read or written at once.
	Chunk int

	open    map[string]storage.Blob
	writing []*File
	err     error
}

// Fail records err, unless it is nil or not the first.
func (f *Files) Fail(err error) {
	if f.err == nil {
		f.err = err
	}
}

// Err is the first failure, or the context's.
func (f *Files) Err() error {
	f.Fail(f.Ctx.Err())
	return f.err
}

// Open returns a blob that stays open until Close.
func (f *Files) Open(name string) (storage.Blob, error) {
	if blob := f.open[name]; blob != nil {
		return blob, nil
	}
	blob, err := f.Store.Open(name)
	if err != nil {
		return nil, err
	}
	if f.open == nil {
		f.open = map[string]storage.Blob{}
	}
	f.open[name] = blob
	return blob, nil
}

// ReadAt fills p from a blob, and reports whether all is still well.
func (f *Files) ReadAt(p []byte, name string, offset int64) bool {
	if f.Err() != nil {
		return false
	}
	blob, err := f.Open(name)
	if err == nil {
		var n int
		n, err = blob.ReadAt(p, offset)
		if n == len(p) {
			return true
		}
	}
	f.Fail(err)
	return false
}

// Remove frees a blob that the task made for itself.
func (f *Files) Remove(name string) {
	if blob := f.open[name]; blob != nil {
		f.Fail(blob.Close())
		delete(f.open, name)
	}
	f.Store.Remove(name)
}

// Close finishes every blob and returns the first failure.
func (f *Files) Close() error {
	for _, file := range f.writing {
		file.Finish()
	}
	for _, blob := range f.open {
		f.Fail(blob.Close())
	}
	return f.Err()
}

// Create names a blob. It comes into being with its first byte.
func (f *Files) Create(name string) *File {
	file := &File{Name: name, files: f}
	f.writing = append(f.writing, file)
	return file
}

// File is a blob being written.
type File struct {
	Name string
	Size int64

	files  *Files
	writer io.WriteCloser
}

// Put appends p. A failure goes to Files.Err.
func (f *File) Put(p []byte) {
	if len(p) == 0 || f.files.Err() != nil {
		return
	}
	var err error
	if f.writer == nil {
		f.writer, err = f.files.Store.Create(f.Name)
	}
	if err == nil {
		err = storage.WriteAll(f.writer, p)
	}
	f.Size += int64(len(p))
	f.files.Fail(err)
}

// Write is Put for those who need an io.Writer.
func (f *File) Write(p []byte) (int, error) {
	f.Put(p)
	if f.files.err != nil {
		return 0, errors.Join(io.ErrShortWrite, f.files.err)
	}
	return len(p), nil
}

// Err is the task's first failure, after which nothing more is written.
func (f *File) Err() error { return f.files.Err() }

// Finish makes the blob readable.
func (f *File) Finish() {
	if f.writer != nil {
		f.files.Fail(f.writer.Close())
		f.writer = nil
	}
}
