//go:build !wasm

package browser

import (
	"fmt"
	"os"
	"slices"
)

// Script is a T for a program that is no test. Defer its Close.
type Script struct{ cleanups []func() }

// Helper does nothing.
func (*Script) Helper() {}

// Fatalf cleans up and ends the program.
func (s *Script) Fatalf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, format+"\n", args...)
	s.Close()
	os.Exit(1)
}

// Cleanup adds work for Close.
func (s *Script) Cleanup(cleanup func()) { s.cleanups = append(s.cleanups, cleanup) }

// TempDir makes a folder that Close removes.
func (s *Script) TempDir() string {
	dir, err := os.MkdirTemp("", "mrjoin-e2e-")
	if err != nil {
		s.Fatalf("%v", err)
	}
	s.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Close runs the cleanups, last first.
func (s *Script) Close() {
	for _, cleanup := range slices.Backward(s.cleanups) {
		cleanup()
	}
	s.cleanups = nil
}
