//go:build !wasm

// Package shell runs commands as a reader of the manual does, with the built mrjoin on the path.
package shell

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"

	"mrjoin/e2e/internal/browser"
)

// Run returns the standard output of a command, which must succeed.
func Run(t browser.T, dir, name string, args ...string) string {
	t.Helper()
	var said bytes.Buffer
	command := exec.Command(name, args...)
	command.Dir, command.Stderr = dir, &said
	command.Env = append(os.Environ(), "PATH="+filepath.Dir(browser.Command())+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, &said)
	}
	return string(out)
}
