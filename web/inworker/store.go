//go:build js

package inworker

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"syscall/js"
	"unsafe"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/storage"
	"mrjoin/web/internal/promise"
)

// smallBlob is the most that stays in memory where there is OPFS: a file costs several trips to make.
const smallBlob = 256 << 10

// store is storage.Store over worker.js.
type store struct{ glue js.Value }

// transfer has the glue move bytes straight to or from Go's memory.
func (s *store) transfer(method string, p []byte, args ...any) error {
	// p is on the heap, as it came through an interface, so it cannot move while Go waits.
	defer runtime.KeepAlive(p)
	outcome := s.glue.Call(method, append(args, uintptr(unsafe.Pointer(unsafe.SliceData(p))), len(p))...)
	if outcome.Type() != js.TypeString {
		_, err := promise.Await(outcome)
		return err
	}
	if failure := outcome.String(); failure != "" {
		return errors.New(failure)
	}
	return nil
}

func (s *store) Open(name string) (storage.Blob, error) {
	size := int64(s.glue.Call("size", name).Float())
	if size < 0 {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return &blob{s, name, size}, nil
}

func (s *store) Create(name string) (io.WriteCloser, error) {
	return &writer{store: s, name: name}, nil
}

// Remove takes a whole name: a task removes only what it wrote for itself.
func (s *store) Remove(name string) { s.glue.Call("remove", name) }

type blob struct {
	*store
	name string
	size int64
}

func (b *blob) Size() int64 { return b.size }

func (b *blob) Close() error { return nil }

func (b *blob) ReadAt(p []byte, offset int64) (int, error) {
	n := int(max(min(int64(len(p)), b.size-offset), 0))
	if n > 0 {
		err := b.transfer("read", p[:n], b.name, offset)
		if err != nil && strings.HasPrefix(b.name, storage.JobPrefix) {
			return 0, fault.StorageFull(err)
		} else if err != nil {
			return 0, fault.InputChanged("") // The browser refuses a file that is no longer the one chosen.
		}
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

type writer struct {
	*store
	name    string
	held    []byte
	created bool
}

func (w *writer) Write(p []byte) (int, error) {
	if !w.created && len(w.held)+len(p) <= smallBlob {
		w.held = append(w.held, p...)
		return len(p), nil
	}
	err := w.create(true)
	if err == nil {
		err = w.transfer("write", p, w.name)
	}
	if err != nil {
		return 0, fault.StorageFull(err)
	}
	return len(p), nil
}

func (w *writer) create(large bool) error {
	if w.created {
		return nil
	}
	if _, err := promise.Await(w.glue.Call("create", w.name, large)); err != nil {
		return err
	}
	w.created = true
	if len(w.held) == 0 {
		return nil
	}
	return w.transfer("write", w.held, w.name)
}

func (w *writer) Close() error {
	err := w.create(false)
	if w.created {
		_, closing := promise.Await(w.glue.Call("close", w.name))
		err = cmp.Or(err, closing)
	}
	if err != nil {
		return fault.StorageFull(err)
	}
	return nil
}
