//go:build !wasm

package browser

import (
	"os"
	"path/filepath"
)

// Package is the path of a file that `make` installs from npm, under e2e/node_modules.
func Package(t T, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "e2e", "node_modules", name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s is not installed; run the make target, which installs it: %v", name, err)
	}
	return path
}

// Audit returns what axe-core finds on the page as it is now, and a sideways scroll of the page.
func (p *Page) Audit() []string {
	p.T.Helper()
	if !Eval[bool](p, "!!window.axe") {
		script, err := os.ReadFile(Package(p.T, "axe-core/axe.min.js"))
		p.must(err)
		p.Exec(string(script))
	}
	// Preloading would fetch the style sheet again, which adds nothing.
	return Eval[[]string](p, `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => [
		...violations.flatMap(v => v.nodes.slice(0, 3).map(n => v.id + ": " + n.html.slice(0, 160) + ": " + n.failureSummary)),
		...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [])])`)
}
