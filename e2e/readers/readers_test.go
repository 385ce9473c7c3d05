//go:build readers

// Package readers checks mrjoin's Parquet against DuckDB and pyarrow, and its workbooks against LibreOffice.
// `make test-readers` installs those.
package readers

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	if said, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, said)
	}
}

func TestDuckDBAndPyarrowReadAJoinBack(t *testing.T) {
	python, dir := os.Getenv("READERS_PYTHON"), t.TempDir()
	if python == "" {
		t.Fatal("READERS_PYTHON is not set. Run make test-readers.")
	}
	scripts := filepath.Join(browser.Root(), "e2e", "readers", "testdata")
	run(t, dir, python, filepath.Join(scripts, "write.py"))
	tables, _ := filepath.Glob(filepath.Join(dir, "*.parquet")) // The pattern is sound.
	if len(tables) == 0 {
		t.Fatal("no table was written")
	}
	for _, table := range tables {
		t.Run(filepath.Base(table), func(t *testing.T) {
			joined := filepath.Join(t.TempDir(), "joined.parquet")
			run(t, dir, browser.Command(), "join", "keys.csv", table, "--on", "key=n", "-o", joined)
			run(t, dir, python, filepath.Join(scripts, "check.py"), "keys.csv", table, joined)
		})
	}
}
