// Package hosttest gives tests a host without a browser: the real engine on
// goroutines, and a loop that does everything at once.
package hosttest

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/local"
	"mrjoin/joincore/storage"
)

// New returns a host, and the files that it has downloaded by name.
func New(t *testing.T) (*host.Host, map[string][]byte) {
	machine := local.New(0)
	t.Cleanup(func() { _ = machine.Close() })
	concat := func(blobs []string) []byte {
		var all bytes.Buffer
		for _, blob := range blobs {
			if err := storage.Copy(&all, machine.Store, blob); err != nil {
				t.Fatal(err)
			}
		}
		return all.Bytes()
	}
	downloads := map[string][]byte{}
	return &host.Host{
		Engine:     &machine.Engine,
		Background: func(work func() func()) { work()() },
		Post:       func(apply func()) { apply() },
		Kill:       func(int) { t.Error("goroutines cannot be killed") },
		Download:   func(name string, blobs []string) { downloads[name] = concat(blobs) },
		Lasting:    Storage{},
	}, downloads
}

// Storage is a host.Storage in memory. A nil one is forbidden.
type Storage map[string]string

// Get implements host.Storage.
func (s Storage) Get(name string) string { return s[name] }

// Set implements host.Storage.
func (s Storage) Set(name, text string) bool {
	switch {
	case s == nil:
		return false
	case text == "":
		delete(s, name)
	default:
		s[name] = text
	}
	return true
}

// Names implements host.Storage.
func (s Storage) Names() []string { return slices.Sorted(maps.Keys(s)) }
