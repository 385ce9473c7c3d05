//go:build !wasm

// Package release holds the built product to what the release's manual shows, and to the data that earlier versions stored.
// The results in testdata are those of the commits that stored_test.go lists. Change one only with an entry in CHANGELOG.md.
package release

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// testdata gives an absolute path, as commands and the browser work in other folders.
func testdata(names ...string) string {
	return filepath.Join(browser.Root(), "e2e", "release", "testdata", filepath.Join(names...))
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	noError(t, err)
	return string(content)
}

func filesLike(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	noError(t, err)
	if len(paths) == 0 {
		t.Fatalf("no file is like %s", pattern)
	}
	return paths
}

// copyOf puts the files of some folders of testdata into a new one.
func copyOf(t *testing.T, folders ...string) string {
	t.Helper()
	dir := t.TempDir()
	for _, folder := range folders {
		noError(t, os.CopyFS(dir, os.DirFS(testdata(folder))))
	}
	return dir
}

func wantSame(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s gives\n%s\nbut gave\n%s", what, got, want)
	}
}

// replay runs a transcript in dir. In one, a line "$ COMMAND" is followed by its standard output, and "# " starts a comment.
func replay(t *testing.T, dir, transcript string) {
	t.Helper()
	text := "\n"
	for line := range strings.Lines(contentOf(t, transcript)) {
		if !strings.HasPrefix(line, "# ") {
			text += line
		}
	}
	entries := strings.Split(strings.TrimSuffix(text, "\n"), "\n$ ")[1:]
	if len(entries) == 0 {
		t.Fatalf("%s has no command", transcript)
	}
	for _, entry := range entries {
		command, want, _ := strings.Cut(entry+"\n", "\n")
		wantSame(t, command, shell.Run(t, dir, "sh", "-c", command), want)
	}
}
