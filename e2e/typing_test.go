//go:build !wasm

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

// lagAt holds the page up before it hears of some events, as a busy machine does. A redraw is then overdue.
func lagAt(p *browser.Page, event, condition string) {
	p.T.Helper()
	p.Exec(`addEventListener("` + event + `", (event) => {
		for (const end = performance.now() + 20; (` + condition + `) && performance.now() < end; );
	}, true)`)
}

func textIn(p *browser.Page, box string) string {
	p.T.Helper()
	return browser.Eval[string](p, "document.querySelector("+browser.Quote(box)+").value")
}

func waitTextIn(p *browser.Page, box, want string) {
	p.T.Helper()
	p.Until("document.querySelector(" + browser.Quote(box) + ")?.value === " + browser.Quote(want))
}

// typeOver types keys in the place of a box's text, and expects to find all of them there.
func typeOver(p *browser.Page, box, keys, want string) {
	p.T.Helper()
	p.Click(box)
	p.Exec("document.activeElement.select()")
	p.Keys(keys)
	if got := textIn(p, box); got != want {
		p.T.Fatalf("%s holds %q, want %q", box, got, want)
	}
}

func TestFastTypingLosesNothingInTheEditor(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=1&v=2")
	box := browser.ID("code")
	p.Wait(box)
	starter := textIn(p, box)
	lagAt(p, "beforeinput", `event.inputType === "insertLineBreak"`)
	code := "if a:" + strings.Repeat("\n    b", 40)
	typeOver(p, box, "if a:"+strings.Repeat("\rb", 40), code)

	p.Click(browser.ID("code-reset"))
	waitTextIn(p, box, starter)
	p.Click(browser.ID("code-undo"))
	waitTextIn(p, box, code)
}

func TestFastTypingLosesNothingAfterEnter(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=1&step=7&v=1")
	p.Press("Edit the tables")
	cell := browser.ID("cell-left-1-2")
	given := textIn(p, cell)
	const text = "abcdefghijklmnopqrst"
	typeOver(p, cell, strings.Join(strings.Split(text, ""), kb.Enter), text)

	p.Click(browser.ID("tables-reset"))
	waitTextIn(p, cell, given)
}

func TestFastTypingLosesNothingInTheWorkbench(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	lagAt(w.Page, "input", `event.data === " "`)
	sought := strings.Repeat("Ann Ulm ", 8)
	typeOver(w.Page, browser.ID("search"), sought, sought)

	w.Show(browser.HowItRan)
	const row = "12345678901234567890"
	typeOver(w.Page, browser.ID("follow-row"), strings.Join(strings.Split(row, ""), kb.Enter), row)
}

func TestALinkReplacesWhatIsBeingTyped(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=write&step=5&v=2")
	table := browser.ID("exercise-left-text")
	typeOver(p, table, "half a", "half a")
	p.Exec(`location.hash = "lesson=write&step=5&v=2&left=a,b%0A1,2%0A"`)
	waitTextIn(p, table, "a,b\n1,2\n")
}
