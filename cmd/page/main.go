//go:build js

// Command page is the wasm of the page and of its workers. One file for both
// spares a second copy of Go's runtime, about a quarter of the site's size.
package main

import (
	"mrjoin/app"
	"mrjoin/web/inworker"
)

func main() {
	if inworker.Here() {
		inworker.Serve()
	}
	app.Run()
}
