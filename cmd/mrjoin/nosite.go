//go:build !site && !wasm

package main

import "io/fs"

// site is missing after a plain `go install`, which cannot build the wasm first.
func site() fs.FS { return nil }
