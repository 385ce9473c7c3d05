//go:build !wasm

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

func TestTheCommandServesAndWritesItsSite(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	installed := filepath.Join(dir, "mrjoin")
	noError(t, os.WriteFile(installed, []byte(contentOf(t, browser.Command())), 0o755))
	shell.Run(t, dir, installed, "site", "www")

	served, stop := startServe(t, installed, "0")
	p := browser.StartFull(t)
	for _, address := range []string{served.String(), browser.Serve(t, filepath.Join(dir, "www"), "/").URL} {
		p.Open(address)
		joinsAnExample(t, p)
	}
	stop()
}

func TestTheSiteHasA404PageAndKeepsTheOwners(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	notFound := filepath.Join(dir, "404.html")
	shell.Run(t, dir, browser.Command(), "site", ".")
	wantIn(t, contentOf(t, notFound), "Not found")
	noError(t, writeFile(notFound, "the owner's"))
	shell.Run(t, dir, browser.Command(), "site", ".")
	wantFile(t, notFound, "the owner's")
}

func TestAPlainGoInstallJoinsAndExplainsTheMissingSite(t *testing.T) {
	t.Parallel()
	bin := t.TempDir()
	shell.Run(t, browser.Root(), "env", "GOBIN="+bin, "go", "install", "./cmd/mrjoin")
	plain := filepath.Join(bin, "mrjoin")
	wantIn(t, shell.Run(t, filepath.Join(browser.Root(), "docs", "examples"), plain, "join", "orders.csv", "customers.csv"), "Kettle,24.90,Tea House")
	said, err := exec.Command(plain, "serve").CombinedOutput()
	if err == nil {
		t.Fatal("serve succeeded without a site")
	}
	wantIn(t, string(said), "make install")
}

// codeBlocks returns a page's fenced blocks in one language.
func codeBlocks(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(contentOf(t, page), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func copyOfExamples(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	noError(t, os.CopyFS(dir, os.DirFS(filepath.Join(browser.Root(), "docs", "examples"))))
	return dir
}

// The docs' sh blocks run in a copy of docs/examples. Their make targets are only
// checked to exist, as they include this test; Spark is left to `make test-cluster`.
func TestTheDocsCommandsRun(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob(filepath.Join(browser.Root(), "docs", "*.md"))
	ran := 0
	for _, page := range append(pages, filepath.Join(browser.Root(), "README.md")) {
		dir := copyOfExamples(t)
		for line := range strings.Lines(strings.Join(codeBlocks(t, page, "sh"), "")) {
			switch first, rest, _ := strings.Cut(strings.TrimSpace(line), " "); first {
			case "make":
				shell.Run(t, browser.Root(), "sh", "-c", "make -n "+rest)
			case "cd", "spark-submit":
			default:
				shell.Run(t, dir, "sh", "-c", line)
				ran++
			}
		}
	}
	if ran < 10 {
		t.Errorf("only %d commands were found in the docs", ran)
	}
}

func TestTheJobsInTheDocsGiveTheRowsShown(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"guide.md", "jobs.md"} {
		page, dir := filepath.Join(browser.Root(), "docs", name), copyOfExamples(t)
		commands, results := codeBlocks(t, page, "sh"), codeBlocks(t, page, "csv")
		if len(commands) == 0 || len(commands) != len(results) {
			t.Fatalf("%s: %d commands have %d results", name, len(commands), len(results))
		}
		for i, command := range commands {
			if got := shell.Run(t, dir, "sh", "-c", command); got != results[i] {
				t.Errorf("%s gives\n%s", command, got)
			}
		}
	}
}

func TestTheLibraryExampleRunsInAnotherModule(t *testing.T) {
	t.Parallel()
	page, dir := filepath.Join(browser.Root(), "docs", "library.md"), copyOfExamples(t)
	noError(t, writeFile(filepath.Join(dir, "main.go"), codeBlocks(t, page, "go")[0]))
	printed := shell.Run(t, dir, "env", "CHECKOUT="+browser.Root(), "sh", "-ec", codeBlocks(t, page, "bash")[0])
	wantIn(t, printed, "1003,42,Teapot,31.50,Tea House,北京\n")
}
