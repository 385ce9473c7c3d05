//go:build site && !wasm

package main

import (
	"embed"
	"io/fs"
)

// The Makefile copies the built site here.
//
//go:embed site
var embedded embed.FS

func site() fs.FS {
	files, _ := fs.Sub(embedded, "site") // The name is valid.
	return files
}
