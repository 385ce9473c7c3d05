//go:build js

package pool

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"strings"
	"syscall/js"
	"time"

	"mrjoin/joincore/storage"
)

// glue is boot.js, which holds the Blobs themselves.
var glue = js.Global().Get("mrjoin")

// removeAfter lets a short job end first: while the browser deletes a large file, it opens no other.
const removeAfter = time.Second

// Store is the page's view of the blobs: it has their handles and never reads them.
type Store struct {
	entries map[string]*entry
	// tab names this tab's OPFS folder, which is null without OPFS. ready is closed once that is known.
	tab    string
	folder js.Value
	ready  chan struct{}
	// files holds the OPFS files that are in use, also by a download.
	files map[string]bool
}

type entry struct {
	file string
	size int64
	// keepUntil protects a file that a download may still be reading.
	keepUntil time.Time
}

func newStore() *Store {
	return &Store{entries: map[string]*entry{}, tab: rand.Text(), folder: js.Null(), ready: make(chan struct{}), files: map[string]bool{}}
}

// Add offers a File or Blob under a name.
func (s *Store) Add(name string, blob js.Value) {
	glue.Get("blobs").Call("set", name, map[string]any{"blob": blob})
	s.entries[name] = &entry{size: int64(blob.Get("size").Float())}
}

func (s *Store) adopt(finished js.Value) {
	list := glue.Call("adopt", finished)
	for i := range list.Length() {
		item := list.Index(i)
		e := &entry{file: item.Index(1).String(), size: int64(item.Index(2).Float())}
		s.entries[item.Index(0).String()] = e
		if e.file != "" {
			s.files[e.file] = true
		}
	}
}

// Download saves blobs, one after another, as a file.
func (s *Store) Download(fileName string, blobs []string) {
	// The browser does not say when it has finished, so allow for a slow disk, and for one that asks its user before it starts.
	const slowDisk = 20 << 20
	patience := 45 * time.Second
	for _, name := range blobs {
		patience += time.Duration(float64(s.entries[name].size) / slowDisk * float64(time.Second))
	}
	for _, name := range blobs {
		s.entries[name].keepUntil = time.Now().Add(patience)
	}
	address := glue.Call("download", fileName, array(blobs)).String()
	time.AfterFunc(patience, func() { js.Global().Get("URL").Call("revokeObjectURL", address) })
}

// Open implements storage.Store. Reading is for the workers.
func (s *Store) Open(string) (storage.Blob, error) { return nil, errors.ErrUnsupported }

// Create implements storage.Store, for small blobs.
func (s *Store) Create(name string) (io.WriteCloser, error) {
	return &smallWriter{store: s, name: name}, nil
}

type smallWriter struct {
	bytes.Buffer
	store *Store
	name  string
}

func (w *smallWriter) Close() error {
	data := js.Global().Get("Uint8Array").New(w.Len())
	js.CopyBytesToJS(data, w.Bytes())
	w.store.Add(w.name, js.Global().Get("Blob").New([]any{data}))
	return nil
}

// Remove implements storage.Store. Files go in the background.
func (s *Store) Remove(prefix string) {
	for name, e := range s.entries {
		if !strings.HasPrefix(name, prefix) {
			continue
		}
		delete(s.entries, name)
		glue.Get("blobs").Call("delete", name)
		if e.file != "" {
			time.AfterFunc(max(time.Until(e.keepUntil), removeAfter), func() {
				delete(s.files, e.file)
				removeEntry(s.folder, e.file)
			})
		}
	}
}
