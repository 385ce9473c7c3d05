package local

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/storage"
)

// inputFile remembers what a file was when it was first seen.
type inputFile struct {
	path string
	info fs.FileInfo
}

func (f *inputFile) unchanged(now fs.FileInfo, err error) error {
	if err != nil || !os.SameFile(f.info, now) || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime()) {
		return fault.InputChanged(f.path).Because(err)
	}
	return nil
}

func (f *inputFile) open() (storage.Blob, error) {
	file, err := os.Open(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.InputChanged(f.path).Because(err)
	} else if err != nil {
		return nil, cannotRead(f.path, err)
	}
	return &openFile{file, f}, nil
}

type openFile struct {
	file *os.File
	was  *inputFile
}

func (o *openFile) Size() int64 { return o.was.info.Size() }

func (o *openFile) ReadAt(p []byte, offset int64) (int, error) { return o.file.ReadAt(p, offset) }

// Close fails if the file has changed, so that nothing read from it counts.
func (o *openFile) Close() error { return cmp.Or(o.was.unchanged(os.Stat(o.was.path)), o.file.Close()) }

func cannotRead(path string, err error) error {
	reason := err
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		reason = withPath.Err
	}
	return fault.New(fault.Input, "it cannot be read: %v", reason).Because(err).In(path).Try("Check the path and its permissions.")
}

// Open offers a table to the engine. path is a file, a pipe, a pattern such as "2025-*.csv",
// or a folder of files with the same columns, which takes in its subfolders.
func (m *Machine) Open(ctx context.Context, path string) (engine.Table, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		if !hasWildcard(path) {
			return engine.Table{}, cannotRead(path, err)
		}
		return m.openPattern(path, err)
	case info.IsDir():
		return m.openFolder(path)
	case info.Mode().IsRegular():
		return engine.Table{Name: path, Files: []engine.File{m.add(path, info)}}, nil
	}
	return m.readStream(ctx, path, func(w io.Writer) error { return copyFile(w, path) })
}

func (m *Machine) nextBlob() string {
	m.tables++
	return "input" + strconv.Itoa(m.tables) + "."
}

func (m *Machine) add(path string, info fs.FileInfo) engine.File {
	file := &inputFile{path, info}
	blob := m.nextBlob()
	m.store.Add(blob, file.open)
	return engine.File{Name: path, Blob: blob}
}
