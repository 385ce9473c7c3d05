//go:build firefox

package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

func TestFirefox(t *testing.T) {
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		firefox, err = exec.LookPath("firefox")
	}
	noError(t, err)
	browser.Package(t, "puppeteer-core")
	left, right := generate(t, medium)
	address := browser.Serve(t, browser.SiteDir(), "/").URL + "/"
	for name, c := range map[string]struct{ window, address, storage string }{
		"normal":   {"normal", address, "OPFS"},
		"private":  {"private", address, "no OPFS"},
		"one file": {"normal", addressOf(oneFile(t)), "OPFS"},
	} {
		t.Run(name, func(t *testing.T) {
			downloads := t.TempDir()
			if said := shell.Run(t, "firefox", "node", "drive.mjs", firefox, c.window, c.address, left, right, downloads); strings.TrimSpace(said) != c.storage {
				t.Errorf("the window has %q, want %q", said, c.storage)
			}
			results, _ := filepath.Glob(filepath.Join(downloads, "*.csv"))
			if len(results) != 2 {
				t.Fatalf("downloaded %q", results)
			}
			for _, result := range results {
				noError(t, medium.Check(result))
			}
		})
	}
}
