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

// overlaps lists the pairs of texts that are drawn over each other. Pictures and what scrolls have their own tests.
const overlaps = `(() => {
	const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
	while (walker.nextNode()) {
		const node = walker.currentNode;
		let shown = node.data.trim() && node.parentElement.checkVisibility({visibilityProperty: true});
		for (let e = node.parentElement; shown && e; e = e.parentElement) {
			shown = e.tagName !== "svg" && getComputedStyle(e).overflow === "visible";
		}
		range.selectNode(node);
		if (shown) texts.push(...[...range.getClientRects()].map(box => ({box, text: node.data})));
	}
	const cross = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
	return texts.flatMap((a, i) => texts.slice(i + 1).filter(b => cross(a.box, b.box)).map(b => a.text + " overlaps " + b.text));
})()`

// Audit returns what axe-core finds on the page as it is now, texts that overlap, and a sideways scroll of the page.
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
		...`+overlaps+`,
		...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [])])`)
}
