//go:build !wasm

// Package e2e tests the built product: the site in Chromium, and the command as a process.
package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/workload"
)

// medium takes several tasks in every phase, and makes files too large to stay in memory.
var medium = workload.Workload{Name: "medium", LeftRows: 300_000, RightRows: 120_000}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func generate(t *testing.T, w workload.Workload) (left, right string) {
	t.Helper()
	left, right, err := w.Write(t.TempDir())
	noError(t, err)
	return left, right
}

func writeFile(path, content string) error { return os.WriteFile(path, []byte(content), 0o666) }

func fileOf(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	noError(t, writeFile(path, content))
	return path
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	noError(t, err)
	return string(content)
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got := contentOf(t, path); got != want {
		t.Fatalf("got %.300q, want %.300q", got, want)
	}
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in %.600q", part, text)
		}
	}
}

// joinsRight runs the loaded workload and checks the download byte for byte.
func joinsRight(t *testing.T, p *browser.Page, w workload.Workload) {
	t.Helper()
	p.Join()
	noError(t, w.Check(p.Save("download")))
}

// failsWith clicks Join and expects a message and no download.
func failsWith(t *testing.T, p *browser.Page, parts ...string) {
	t.Helper()
	p.Click(browser.ID("run"))
	// A table's preview may have a message of its own.
	message := "#failure " + browser.ID("error")
	p.WaitText(message, parts[0])
	wantIn(t, p.Text(message), parts...)
	if p.Has(browser.ID("download")) {
		t.Fatal("a failed join offers a download")
	}
}

// storedFiles is a JavaScript expression for the number of files in OPFS.
const storedFiles = `(await (async function count(folder) {
	let n = 0;
	for await (const entry of folder.values()) n += entry.kind === "file" ? 1 : await count(entry);
	return n;
})(await navigator.storage.getDirectory()))`

// waitForEmptyStorage removes a table, and waits for the files of its result to go. Those of a download stay for 45 seconds.
func waitForEmptyStorage(p *browser.Page) {
	p.T.Helper()
	p.Show(browser.Tables)
	p.Press("Remove")
	p.Patience += time.Minute
	p.Until(storedFiles + " === 0")
}

// copyOfSite returns a site that a test may change.
func copyOfSite(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, os.DirFS(browser.SiteDir())))
	return dir
}

func asset(t *testing.T, site, name string) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(site, "assets-*", name))
	if len(paths) != 1 {
		t.Fatalf("%s is in the site %d times", name, len(paths))
	}
	return paths[0]
}

// notIn is the reason of a row whose key the other table lacks.
func notIn(key, table string) string { return `"` + key + `" is not in ` + table }

// asCell quotes a text for a CSV file.
func asCell(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
