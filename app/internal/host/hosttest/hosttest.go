// Package hosttest gives tests a host without a browser: the real engine on
// goroutines, and a loop that does everything at once.
package hosttest

import (
	"bytes"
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
	}, downloads
}
