//go:build readers

package readers

import (
	"os"
	"path/filepath"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func TestTypesOfDataFramesKeepTheirMeaning(t *testing.T) {
	python := os.Getenv("READERS_PYTHON")
	if python == "" {
		t.Fatal("READERS_PYTHON is not set. Run make test-readers.")
	}
	run(t, t.TempDir(), python, filepath.Join(browser.Root(), "e2e", "readers", "testdata", "frames.py"), browser.Command())
}
