// Package host is what the page's state needs from its surroundings, so that
// the state can be tested without a browser.
package host

import (
	"cmp"
	"strconv"
	"sync/atomic"

	"mrjoin/joincore/engine"
)

// Host is the engine, the page's loop, and the few things only a browser can do.
type Host struct {
	Engine *engine.Engine
	// Background runs work off the page's loop, then what it returns on the loop, and redraws.
	Background func(work func() (apply func()))
	// Post runs apply on the page's loop and redraws. Any goroutine may call it.
	Post func(apply func())
	// Kill ends a worker at once, as a crash would.
	Kill func(worker int)
	// Download saves the store's blobs, one after another, as a file.
	Download func(name string, blobs []string)
	// Lasting outlives the tab.
	Lasting Storage

	names atomic.Int64
}

// Storage keeps texts by their names. Other tabs share it.
type Storage interface {
	// Get returns "" for a name that has no text.
	Get(name string) string
	// Set removes a name if its text is "". It reports false if the storage is full or forbidden.
	Set(name, text string) bool
	Names() []string
}

// NewName returns a blob name that no other starts with.
func (h *Host) NewName() string { return "page" + strconv.FormatInt(h.names.Add(1), 10) + "." }

// TextTable stores text as a table. Release frees it.
func (h *Host) TextTable(name, text string) (engine.Table, error) {
	blob := h.NewName()
	w, err := h.Engine.Store.Create(blob)
	if err != nil {
		return engine.Table{}, err
	}
	_, err = w.Write([]byte(text))
	return engine.Table{Name: name, Files: []engine.File{{Name: name, Blob: blob}}}, cmp.Or(err, w.Close())
}

// Release lets go of a table's files.
func (h *Host) Release(table engine.Table) {
	for _, file := range table.Files {
		h.Engine.Store.Remove(file.Blob)
	}
}

// DownloadText saves text as a file.
func (h *Host) DownloadText(name, text string) error {
	table, err := h.TextTable(name, text)
	if err == nil {
		h.Download(name, []string{table.Files[0].Blob})
		h.Release(table)
	}
	return err
}
