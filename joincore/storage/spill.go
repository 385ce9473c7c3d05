package storage

import (
	"io"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"mrjoin/joincore/fault"
)

// pageSize is the unit in which memory is lent to blobs and reused.
const pageSize = 256 << 10

// maxKeptOpen bounds the files that readers keep open between reads. A reducer
// reads a blob from every split, and there may be more splits than a process may have files.
const maxKeptOpen = 64

// Spill is a Store that keeps blobs in memory up to a budget and the rest in a
// temporary folder, which it makes on first need.
type Spill struct {
	mu     sync.Mutex
	room   int64
	free   [][]byte
	blobs  blobTree
	inputs map[string]func() (Blob, error)
	dir    string
	// keptOpen has a token for each file that a reader keeps open.
	keptOpen chan struct{}
}

// NewSpill returns an empty store that holds up to budget bytes in memory.
func NewSpill(budget int64) *Spill {
	return &Spill{room: budget, inputs: map[string]func() (Blob, error){}, keptOpen: make(chan struct{}, maxKeptOpen)}
}

// Add offers an input under a name.
func (s *Spill) Add(name string, open func() (Blob, error)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inputs[name] = open
}

// Open implements Store.
func (s *Spill) Open(name string) (Blob, error) {
	s.mu.Lock()
	open, blob := s.inputs[name], s.blobs.find(name)
	s.mu.Unlock()
	switch {
	case open != nil:
		return open()
	case blob == nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return &spillReader{spillBlob: blob, keptOpen: s.keptOpen}, nil
}

// Create implements Store.
func (s *Spill) Create(name string) (io.WriteCloser, error) {
	return &spillWriter{store: s, name: name}, nil
}

// Remove implements Store.
func (s *Spill) Remove(prefix string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.blobs.remove(prefix, s.release)
}

// Len is the number of blobs, inputs aside.
func (s *Spill) Len() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	count := 0
	s.blobs.each(func(*spillBlob) { count++ })
	return count
}

// Close removes the temporary folder.
func (s *Spill) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir == "" {
		return nil
	}
	return os.RemoveAll(s.dir)
}

func (s *Spill) release(blob *spillBlob) {
	for _, page := range blob.pages {
		s.room += int64(cap(page))
		if cap(page) == pageSize {
			s.free = append(s.free, page[:0])
		}
	}
	if blob.path != "" {
		_ = os.Remove(blob.path) // Close takes what is left.
	}
}

// lend returns an empty page of the given size, or nil when the budget is spent.
func (s *Spill) lend(size int) []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.room < int64(size) {
		return nil
	}
	s.room -= int64(size)
	if last := len(s.free) - 1; size == pageSize && last >= 0 {
		page := s.free[last]
		s.free = s.free[:last]
		return page
	}
	return make([]byte, 0, size)
}

func (s *Spill) createFile() (*os.File, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir == "" {
		dir, err := os.MkdirTemp("", "mrjoin-")
		if err != nil {
			return nil, err
		}
		s.dir = dir
	}
	return os.CreateTemp(s.dir, "blob-")
}

func noRoom(cause error) error {
	variable := "TMPDIR"
	if runtime.GOOS == "windows" {
		variable = "TMP"
	}
	return fault.StorageFull(cause).Try("Free some disk space, or point " + variable + " at a folder with more.")
}
