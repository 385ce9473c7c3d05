//go:build !wasm

package e2e

import (
	"testing"

	"mrjoin/e2e/internal/browser"
)

// doubleClick lets the page redraw between the clicks, as it does under a hand.
func (w *workbench) doubleClick(selector string) {
	w.t.Helper()
	at := w.middleOf(selector)
	for clicks := range int64(2) {
		w.mouse("mousePressed", at, clicks+1)
		w.mouse("mouseReleased", at, clicks+1)
	}
}

func TestADoubleClickOnJoinDoesNotCancelIt(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, smallShop)
	w.load("orders.csv", "clients.csv")
	w.Exec("window.held = []")
	interceptTasks(w.Page, `(op, worker, send) => window.holding ? held.push(send) : send()`)
	w.put("right", "customers.csv")
	w.WaitText(browser.ID("match-rate"), "80%")
	w.Exec("window.holding = true")
	w.doubleClick(browser.ID("run"))
	w.Exec("holding = false; held.forEach((send) => send())")
	w.wantResult(smallShopJoined)
}

func TestADoubleClickRemovesOneStep(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.rename("name", "buyer")
	w.fromMenu("city", "Sort ascending")
	w.Wait(w.header("city") + "[aria-sort]")
	// In this view no run follows a change, so the list stands still but for the removal.
	w.show("Tables")
	w.Click(browser.ID("kind-inner"))
	w.waitGone(browser.ID("report"))
	w.doubleClick(w.named(`Remove: Rename "name" to "buyer"`))
	w.wantSteps(`Sort by "city"`)
}
