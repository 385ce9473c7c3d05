//go:build !wasm

// Command wasmrun runs a Go wasm binary under Node.js as the site ships it,
// with its jumps straightened. It is for `go test -exec`.
package main

import (
	"bytes"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"mrjoin/cmd/internal/jumps"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(binary string, args []string) error {
	module, err := os.ReadFile(binary)
	if err == nil {
		module, _, err = jumps.Straighten(module)
	}
	if err != nil {
		return err
	}
	straight := binary + ".straight"
	if err := os.WriteFile(straight, module, 0o666); err != nil {
		return err
	}
	defer os.Remove(straight)
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	node := exec.Command(filepath.Join(string(bytes.TrimSpace(root)), "lib", "wasm", "go_js_wasm_exec"), append([]string{straight}, args...)...)
	node.Stdin, node.Stdout, node.Stderr = os.Stdin, os.Stdout, os.Stderr
	return node.Run()
}
