package local

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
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
		matches, _ := filepath.Glob(path)
		if !strings.ContainsAny(path, "*?[") || matches == nil {
			return engine.Table{}, cannotRead(path, err)
		}
		return m.openMembers(path, slices.DeleteFunc(matches, func(match string) bool { return !engine.IsPartOfTable(filepath.Base(match)) }))
	case info.IsDir():
		return m.openFolder(path)
	case info.Mode().IsRegular():
		return engine.Table{Name: path, Files: []engine.File{m.add(path, info)}}, nil
	}
	return m.readStream(ctx, path, func(w io.Writer) error { return copyFile(w, path) })
}

func (m *Machine) openFolder(folder string) (engine.Table, error) {
	found, err := listBelow(folder, "")
	if err != nil {
		return engine.Table{}, err
	}
	members := engine.FolderMembers(found, filepath.ToSlash)
	for i, member := range members {
		members[i] = filepath.Join(folder, member)
	}
	return m.openMembers(folder, members)
}

// listBelow lists all but the folders below one of root's subfolders, by their paths from root.
// It follows no link, as one to a folder could lead in a circle or bring the same rows twice.
func listBelow(root, subfolder string) ([]string, error) {
	folder := filepath.Join(root, subfolder)
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, cannotRead(folder, err)
	}
	var found []string
	for _, entry := range entries {
		path := filepath.Join(subfolder, entry.Name())
		switch {
		case !entry.IsDir():
			found = append(found, path)
		case engine.IsPartOfTable(entry.Name()): // The likes of lost+found cannot even be listed.
			below, err := listBelow(root, path)
			if err != nil {
				return nil, err
			}
			found = append(found, below...)
		}
	}
	return found, nil
}

func (m *Machine) openMembers(name string, members []string) (engine.Table, error) {
	table := engine.Table{Name: name}
	for _, path := range members {
		info, err := os.Stat(path)
		if err != nil {
			return table, cannotRead(path, err)
		}
		if !info.Mode().IsRegular() {
			return table, fault.New(fault.Input, "this is not a plain file, so it cannot be part of the table %s", name).In(path).
				Try("Move it away, or name the files with a pattern such as " + spec.ShellQuote(filepath.Join(filepath.Dir(path), "*.csv")) + ".")
		}
		table.Files = append(table.Files, m.add(path, info))
	}
	if len(table.Files) == 0 {
		return table, fault.New(fault.Input, "the folder is empty, but for system files and names that start with _ or a dot").In(name).
			Try("Check that the job which writes it has finished.")
	}
	return table, nil
}

func (m *Machine) nextBlob() string {
	m.tables++
	return "input" + strconv.Itoa(m.tables) + "."
}

func (m *Machine) add(path string, info fs.FileInfo) engine.File {
	file, blob := &inputFile{path, info}, m.nextBlob()
	m.files = append(m.files, file)
	m.store.Add(blob, file.open)
	return engine.File{Name: path, Blob: blob}
}

// IsInput reports whether path is one of the opened files, by whatever name.
func (m *Machine) IsInput(path string) bool {
	info, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(m.files, func(f *inputFile) bool { return os.SameFile(f.info, info) })
}
