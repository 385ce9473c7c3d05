//go:build !wasm

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

// untidyShop gives a near miss and a warning of repeated keys, and has long names.
var untidyShop = map[string]string{
	"orders-of-the-northern-region-2025.csv": linesOfTable("order,customer_id,amount,a_note_from_the_delivery_driver", 300, func(i int) string {
		return fmt.Sprintf("%d,%c%03d,%d.50,Leave it with a neighbour", i, "CCCc"[i%4], i%50, i)
	}),
	"customers.csv": linesOfTable("customer_id,name,city", 60, func(i int) string { return fmt.Sprintf("C%03d,Name %d,Town %d", i%45, i, i%7) }),
	"towns/a.csv":   "city,land\nTown 1,BW\n", "towns/b.csv": "city,land\nTown 2,K\xf6ln\n",
	"ragged.csv": "id,v\n1,a\n2,b,c\n", "may.csv": mayBills, "firms.csv": firms,
}

func (w *workbench) loadUntidyShop() {
	w.t.Helper()
	w.load("orders-of-the-northern-region-2025.csv", "customers.csv")
	w.WaitText(browser.ID("match-rate"), "%")
}

func TestJoinIsInViewOnALaptopAndTheGridHasHalfOfALargeWindow(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, untidyShop)
	w.Resize(1366, 768)
	w.loadUntidyShop()
	w.waitEqual(`(r => scrollY === 0 && r.top >= 0 && r.bottom <= innerHeight)(document.querySelector('[data-testid="run"]').getBoundingClientRect())`, true)
	w.waitUncovered(browser.ID("run"))

	w.Resize(1920, 1080)
	wantHalf := func() {
		t.Helper()
		// The rows are measured, as a tall box might stand empty.
		w.waitEqual(`(box => (rows => {
			const share = (Math.min(box.right, innerWidth) - box.left) * (Math.min(box.bottom, rows.bottom, innerHeight) - Math.max(box.top, 0)) / innerWidth / innerHeight;
			return Math.min(share, 0.5) })(document.querySelector(".grid table").getBoundingClientRect()))(document.querySelector(".grid").getBoundingClientRect())`, 0.5)
	}
	w.Join()
	w.Wait(browser.ID("near-miss"))
	w.Wait(browser.ID("warnings"))
	wantHalf()
	w.Resize(1280, 800)
	w.waitEqual(`(e => e.scrollHeight - e.clientHeight)(document.querySelector(".hints"))`, 0)
	w.Resize(1920, 1080)
	w.Click(browser.ID("apply-rule"))
	w.waitGone(browser.ID("near-miss"))
	w.Press("Keep every match")
	w.waitGone(".hints")
	wantHalf()
}

// tour calls look in each view, with each panel open, and with each kind of message.
func (w *workbench) tour(look func(state string)) {
	w.t.Helper()
	panel := func(name string) {
		w.t.Helper()
		w.Wait("dialog[open]")
		look(name)
		w.Keys(kb.Escape)
		w.waitGone("dialog[open]")
	}
	look("the welcome")
	w.put("left", "customers.csv")
	w.WaitText(browser.ID("grid"), "Name 1")
	look("one table")
	w.Press("Start afresh")
	w.loadUntidyShop()
	w.Exec(`document.querySelectorAll("details").forEach((e) => e.open = true)`)
	look("two tables")
	w.Join()
	w.WaitText(browser.ID("grid"), "neighbour")
	// The grid opens at the joined columns a moment after it is first drawn.
	w.Until(`(grid => grid.scrollLeft > 0 || grid.scrollWidth <= grid.clientWidth)(document.querySelector(".grid"))`)
	w.Exec(`document.querySelector(".grid").scrollLeft = 0`)
	w.Click(browser.ID("search"))
	w.Keys("0")
	w.WaitText(browser.ID("shown-rows"), " of ")
	w.Click(w.cell(1, 1))
	w.keysWith(kb.ModifierShift, kb.ArrowDown+kb.ArrowDown+kb.ArrowDown+kb.ArrowDown)
	look("a result with hints, hits and a selection")
	w.Click(w.header("order"))
	panel("a column's menu")
	w.fromMenu("order", "Rename…")
	w.WaitFocus("New name")
	panel("Rename")
	for _, name := range []string{"Filter", "Totals", "Sort", "Columns", "One row for each…", "Rename", "Save as"} {
		w.Press(name)
		panel(name)
	}
	w.Click(`[aria-label^="Unmatched left"]`)
	w.WaitText(".picked", "Unmatched rows")
	w.WaitText(browser.ID("grid"), "neighbour")
	look("the rows of a count")
	w.show("How it ran")
	w.Wait("#how-it-ran svg")
	look("How it ran")
	w.show("Do this again")
	look("Do this again")
	w.show("Tables")
	w.Press("Pick from both tables")
	panel("the columns of both tables")
	w.prepare("right")
	w.filter("city", "is not", "Town 3")
	w.WaitText(browser.ID("steps"), "rows left")
	look("a table that is being prepared")
	w.Click(`[aria-label^="Put a step before"]`)
	panel("the steps to put in")
	w.Join()
	w.show("Tables")
	look("the join of a prepared table")
	w.Click(browser.ID("kind-inner"))
	w.show("Result")
	w.WaitText("#result", "from before the last change")
	look("an outdated result")
	w.Click(browser.ID("chain"))
	w.Drop(browser.ID("right-zone"), w.path("towns"))
	w.WaitText(browser.ID("right-files"), "b.csv")
	failsWith(w.t, w.Page, "b.csv")
	w.dropAnywhere("ragged.csv")
	w.Wait(browser.ID("question"))
	look("a second join of a folder, with a failure and a question")
	w.clickNamed("Use another table on the right")
	panel("the tables on hand")
	w.reload()
	w.WaitText(browser.ID("left-zone"), "here again")
	look("a reload")

	w.Press("Bank against ledger")
	w.Press("Open the example")
	w.Press("How keys compare")
	w.Wait(browser.ID("samples"))
	look("passes, a pair's rules, and conditions")
	w.Join()
	w.Wait(browser.ID("amounts"))
	look("a reconciliation")
	w.Press("See the left ones, and why")
	w.WaitText(browser.ID("grid"), "have other partners")
	look("why a row has no partner")
	w.Press("Two months of a list")
	w.Press("Which columns are compared")
	look("the choices of a comparison")
	w.Join()
	w.Wait(".grid ins")
	look("what changed")

	w.dropAnywhere("may.csv", "firms.csv")
	w.reviewFromTheHint()
	w.searchPartner("bath")
	w.WaitText(browser.ID("hits"), "Machines")
	look("a review, with a search")
	w.Keys(kb.Enter)
	w.WaitText(".review", "Nothing is left to check")
	look("an empty group")
	w.Keys(kb.ArrowLeft)
	w.WaitText(".candidate.chosen", "Machines")
	look("a verdict")
	w.show("Result")
	w.Wait(".grid .similar")
	look("a result with similar keys")
}

func TestEveryStateOfTheWorkbenchIsAccessibleInLightAndDark(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, untidyShop)
	w.Resize(1366, 768)
	w.tour(func(state string) {
		const silent = `[...document.querySelectorAll("main :disabled:not([aria-description], option)")].map(e => e.outerHTML)`
		if found := browser.Eval[[]string](w.Page, silent); len(found) > 0 {
			t.Errorf("%s has controls that are off and do not say why: %q", state, found)
		}
		for scheme, dark := range map[string]bool{"light": false, "dark": true} {
			w.Prefer(dark, true)
			w.Redraw()
			if found := w.Audit(); len(found) > 0 {
				t.Errorf("%s, %s:\n%s", state, scheme, strings.Join(found, "\n"))
			}
		}
	})
}

func TestNoStateOfTheWorkbenchOverflowsAPhone(t *testing.T) {
	t.Parallel()
	// What stands in a box that scrolls sideways, or cuts it short with an ellipsis, is meant to.
	const overflowing = `[...document.querySelectorAll("body, body *")].filter(e => {
		const box = e.getBoundingClientRect();
		if (!e.checkVisibility() || e.closest(".spoken") || box.left >= -1 && box.right <= 361) return false;
		for (let outer = e.parentElement; outer; outer = outer.parentElement) {
			if (outer.matches(".grid, .sheet, pre, svg") || getComputedStyle(outer).textOverflow === "ellipsis") return false;
		}
		return true;
	}).slice(0, 3).map(e => e.outerHTML.slice(0, 160)).concat(document.documentElement.scrollWidth > 360 ? ["the page"] : [])`
	w := openWorkbench(t, untidyShop)
	w.Resize(360, 740)
	w.Prefer(false, true)
	w.tour(func(state string) {
		if found := browser.Eval[[]string](w.Page, overflowing); len(found) > 0 {
			t.Errorf("%s overflows:\n%s", state, strings.Join(found, "\n"))
		}
		if browser.Eval[bool](w.Page, `[...document.querySelectorAll(".pane")].some(e => e.scrollHeight > e.clientHeight + 1)`) {
			t.Errorf("%s lies over the steps", state)
		}
	})
}

func TestWithLargeTextOnAPhoneTheTabsAndTheDownloadStayOnScreen(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.Resize(360, 740)
	w.Exec(`document.documentElement.style.fontSize = "200%"`)
	w.Redraw()
	w.Exec("scrollTo(0, 600)")
	w.waitEqual(`[...document.querySelectorAll(".bar .button")].filter(e => (r => r.left < 0 || r.right > 360 || r.top < 0 || r.bottom > 370)(e.getBoundingClientRect())).map(e => e.textContent)`, []string{})
}
