//go:build !wasm

// Command screenshot takes the README's picture of the join screen.
package main

import (
	"path/filepath"

	"mrjoin/e2e/internal/browser"
)

func main() {
	script := &browser.Script{}
	defer script.Close()
	docs := filepath.Join(browser.Root(), "docs")
	page, _ := browser.OpenSite(script)
	page.Resize(1160, 800)
	page.Load(filepath.Join(docs, "examples", "orders.csv"), filepath.Join(docs, "examples", "customers.csv"))
	page.Join()
	page.WaitText(browser.ID("grid"), "Kettle")
	page.Exec(`document.querySelectorAll("#result ~ *, footer").forEach(e => e.style.display = "none"); document.body.style.paddingBottom = "1rem"`)
	page.Screenshot(filepath.Join(docs, "images", "join.png"))
}
