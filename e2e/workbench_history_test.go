//go:build !wasm

package e2e

import (
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

func (w *workbench) reload() { w.t.Helper(); w.Reload(); w.Wait(browser.ID("lesson")) }

func TestAReloadBringsBackTheStepsAndAsksForTheFiles(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.lookUp("products.csv")
	w.filter("amount", "is above", "50")
	w.fromMenu("sku", "Hide")
	w.fromMenu("order", "Sort descending")
	const want = "order,customer,amount,name,city,category\n5,c3,99.25,Cy,Ulm,Garden\n2,c2,200,Bo,Hof,Kitchen\n"
	w.wantResult(want)
	joins := browser.Eval[[]string](w.Page, w.textsOf(".join-step > .line > .words"))

	stored := browser.Eval[string](w.Page, `JSON.stringify([{...sessionStorage}, {...localStorage}, history.state, location.href])`)
	wantIn(t, stored, "customers.csv")
	for _, cell := range []string{"c1", "p2", "10.50", "99.25", "Ann", "Ulm", "Garden"} {
		if strings.Contains(stored, cell) {
			t.Errorf("the cell %q is stored: %s", cell, stored)
		}
	}

	for _, drops := range [][][]string{
		{{"products.csv"}, {"customers.csv"}, {"orders.csv"}},
		{{"customers.csv", "products.csv", "orders.csv"}},
		{{"products.csv", "orders.csv"}, {"customers.csv"}},
	} {
		w.reload()
		w.WaitText(browser.ID("left-zone"), "Drop orders.csv here again")
		w.WaitText(browser.ID("right-zone"), "Drop customers.csv here again")
		w.waitEqual(w.textsOf(".join-step > .line > .words"), joins)
		wantIn(t, w.Text(browser.ID("steps")), `Keep rows where "amount"`, `Sort by "order", descending`)
		for _, names := range drops {
			w.dropAnywhere(names...)
			w.WaitText(browser.ID("on-hand"), names[0])
		}
		w.joinsTo(want)
	}
}

func TestAReloadAsksForEveryFileOfATable(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, monthsAndTowns)
	w.load("jan.csv", "towns.csv")
	w.addToLeft("feb.csv")
	w.WaitText(browser.ID("left-files"), "All 2 files")
	w.reload()
	w.WaitText(browser.ID("left-zone"), "jan.csv")
	wantIn(t, w.Text(browser.ID("left-zone")), "feb.csv")
	w.Drop(browser.ID("left-zone"), w.path("jan.csv"), w.path("feb.csv"))
	w.WaitText(browser.ID("left-files"), "All 2 files")
	w.put("right", "towns.csv")
	w.joinsTo("id,v,town\n1,jan,Ulm\n2,feb,Hof\n")
}

func TestAfterAReloadAWorkbookFillsThePlacesOfAllItsSheets(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, nil)
	w.workbook("shop.xlsx", "Orders", "customer,sku c1,p2", "Customers", "customer,name c1,Ann")
	w.put("left", "shop.xlsx")
	w.Press("shop.xlsx › Customers")
	w.Wait(browser.ID("run"))
	w.reload()
	w.dropAnywhere("shop.xlsx")
	w.joinsTo("customer,sku,name\nc1,p2,Ann\n")
}

func TestLeavingAsksOnlyWhileAResultIsUnsaved(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, smallShop)
	join := func() { w.load("orders.csv", "customers.csv"); w.Join() }
	for _, c := range []struct {
		state string
		reach func()
		asks  int
	}{
		{"an example's result", func() { w.Press("Employees and salaries"); w.Join() }, 0},
		{"tables alone", func() { w.Press("Start afresh"); w.load("orders.csv", "customers.csv") }, 0},
		{"a result", join, 1},
		{"a saved result", func() { join(); w.Save("download") }, 0},
		{"a result that was sorted since it was saved", func() {
			join()
			w.Save("download")
			w.fromMenu("order", "Sort descending")
			w.WaitText(w.cell(1, 1), "5")
		}, 1},
	} {
		// Browsers ask only in a page that the user has touched.
		w.Click(".brand")
		c.reach()
		before := w.AskedToStay()
		w.reload()
		if asks := w.AskedToStay() - before; asks != c.asks {
			t.Errorf("with %s, the page asks %d times, want %d", c.state, asks, c.asks)
		}
	}
}

func TestBackAndForwardGoThroughTheViewsAndTheLessons(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.show("How it ran")
	w.Click(browser.ID("lesson"))
	w.Wait(browser.ID("lesson-run"))
	w.Press("Join")
	w.waitView("How it ran")
	w.show("Do this again")

	visited := []string{browser.ID("left-zone"), browser.ID("grid"), "#how-it-ran", browser.ID("lesson-run"), "#how-it-ran", browser.ID("command")}
	for i := len(visited) - 2; i >= 0; i-- {
		w.Exec("history.back()")
		w.Wait(visited[i])
	}
	for _, shown := range visited[1:] {
		w.Exec("history.forward()")
		w.Wait(shown)
	}

	w.show("Result")
	w.fromMenu("city", "Filter…")
	w.Exec("history.back()")
	w.waitView("Do this again")
	w.waitGone("dialog[open]")
	w.wantDownload(smallShopJoined)
	if w.AskedToStay() > 0 {
		t.Error("a move within the page was taken for leaving it")
	}
}

func TestBackIsNotTrappedByAResultThatHasGone(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.put("right", "clients.csv")
	for browser.Eval[bool](w.Page, "navigation.canGoBack") {
		from := browser.Eval[int](w.Page, "navigation.currentEntry.index")
		w.Exec("navigation.back().finished.then(() => {})")
		w.waitEqual("location.hash", "")
		w.waitEqual("navigation.currentEntry.index", from-1)
		w.waitView("Tables")
	}
	w.WaitText(browser.ID("right-zone"), "clients.csv")
}
