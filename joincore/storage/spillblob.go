package storage

import (
	"io"
	"os"
	"sort"
)

// spillBlob has its first bytes in pages and the rest, if any, in a file.
type spillBlob struct {
	pages  [][]byte
	starts []int64
	paged  int64
	size   int64
	path   string
}

type spillWriter struct {
	spillBlob
	store *Spill
	name  string
	file  *os.File
}

func (w *spillWriter) Write(p []byte) (int, error) {
	rest := p
	for len(rest) > 0 && w.file == nil {
		if last := len(w.pages) - 1; last >= 0 && len(w.pages[last]) < cap(w.pages[last]) {
			page := w.pages[last]
			n := copy(page[len(page):cap(page)], rest)
			w.pages[last], rest, w.paged = page[:len(page)+n], rest[n:], w.paged+int64(n)
		} else if err := w.grow(len(rest)); err != nil {
			return len(p) - len(rest), noRoom(err)
		}
	}
	if len(rest) > 0 {
		if n, err := w.file.Write(rest); err != nil {
			return len(p) - len(rest) + n, noRoom(err)
		}
	}
	w.size += int64(len(p))
	return len(p), nil
}

// grow adds a page, or the file. Pages start small, as tiny splits make thousands of blobs.
func (w *spillWriter) grow(need int) (err error) {
	if page := w.store.lend(int(min(max(int64(need), w.paged), pageSize))); page != nil {
		w.pages, w.starts = append(w.pages, page), append(w.starts, w.paged)
		return nil
	}
	w.file, err = w.store.createFile()
	if err == nil {
		w.path = w.file.Name()
	}
	return err
}

func (w *spillWriter) Close() error {
	w.store.mu.Lock()
	if old := w.store.blobs.find(w.name); old != nil {
		w.store.release(old)
	}
	w.store.blobs.put(w.name, &w.spillBlob)
	w.store.mu.Unlock()
	if w.file != nil {
		if err := w.file.Close(); err != nil {
			return noRoom(err)
		}
	}
	return nil
}

type spillReader struct {
	*spillBlob
	keptOpen chan struct{}
	// file is set while this reader has a token in keptOpen.
	file *os.File
}

func (r *spillReader) Size() int64 { return r.size }

func (r *spillReader) ReadAt(p []byte, offset int64) (int, error) {
	n := 0
	page := sort.Search(len(r.starts), func(i int) bool { return r.starts[i] > offset }) - 1
	for ; n < len(p) && offset < r.paged; page++ {
		copied := copy(p[n:], r.pages[page][offset-r.starts[page]:])
		n, offset = n+copied, offset+int64(copied)
	}
	if n == len(p) {
		return n, nil
	}
	if r.path == "" {
		return n, io.EOF
	}
	more, err := r.readFile(p[n:], offset-r.paged)
	return n + more, err
}

// readFile keeps the file open for the next read, unless too many are.
func (r *spillReader) readFile(p []byte, offset int64) (int, error) {
	if r.file != nil {
		return r.file.ReadAt(p, offset)
	}
	file, err := os.Open(r.path)
	if err != nil {
		return 0, err
	}
	select {
	case r.keptOpen <- struct{}{}:
		r.file = file
	default:
		defer file.Close()
	}
	return file.ReadAt(p, offset)
}

// WriteTo spares Copy a buffer.
func (r *spillReader) WriteTo(w io.Writer) (int64, error) {
	for i, page := range r.pages {
		if n, err := w.Write(page); err != nil {
			return r.starts[i] + int64(n), err
		}
	}
	if r.path == "" {
		return r.paged, nil
	}
	file, err := os.Open(r.path)
	if err != nil {
		return r.paged, err
	}
	defer file.Close()
	n, err := io.Copy(w, file)
	return r.paged + n, err
}

func (r *spillReader) Close() error {
	if r.file == nil {
		return nil
	}
	file := r.file
	r.file = nil
	<-r.keptOpen
	return file.Close()
}
