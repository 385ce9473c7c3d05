package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mrjoin/web/site"
)

func TestAProgramThatDoesNoTasksIsRefused(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "idle.wasm")
	if _, err := goTool(wasm, "build", "-o", program, "../jumps/testdata/program"); err != nil {
		t.Fatal(err)
	}
	code, err := os.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(program, site.Gzip(code), 0o666); err != nil {
		t.Fatal(err)
	}
	root, err := goTool(nil, "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(root, "lib", "wasm", "wasm_exec.js"), filepath.Join(dir, "wasm_exec.js")); err != nil {
		t.Fatal(err)
	}
	if err := try(program); err == nil || !strings.Contains(err.Error(), "it stopped during a task") {
		t.Errorf("got %v", err)
	}
}
