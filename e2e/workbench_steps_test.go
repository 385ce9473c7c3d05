//go:build !wasm

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

func TestTwoLookupsAFilterTotalsAndASortAgreeEverywhere(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.lookUp("products.csv")
	w.filter("amount", "is at least", "10")
	w.fromMenu("category", "Totals…")
	w.Press("Add a group")
	w.selectNamed("Column of group 2", "city")
	w.Press("Add a total")
	w.selectNamed("Column of total 2", "amount")
	w.submit()
	w.fromMenu("sum_amount", "Sort descending")
	const want = "category,city,count,sum_amount\nKitchen,Hof,1,200\nGarden,Ulm,2,109.75\nGarden,,1,35\n"
	w.wantGrid(want)
	w.Wait(w.header("sum_amount") + `[aria-sort="descending"]`)
	wantIn(t, w.Text(browser.ID("steps")), "orders + customers, where customer = customer, all left rows", "+ products, where sku = sku",
		"4 of 5 rows left", "3 groups", `Sort by "sum_amount", descending`)
	w.wantFromCommand("orders-joined.csv", want)

	w.show("Do this again")
	recipe := fileOf(t, "recipe.json", contentOf(t, w.Save("save-recipe")))
	if got := shell.Run(t, w.dir, browser.Command(), "join", "orders.csv", "customers.csv", "products.csv", "--recipe", recipe); got != want {
		t.Errorf("with the recipe, the command gives %q, want %q", got, want)
	}
	tab := w.inNewTab(w.address)
	tab.Choose(browser.ID("recipe-file"), recipe)
	tab.WaitText(browser.ID("steps"), "sum_amount")
	for _, name := range []string{"orders.csv", "customers.csv", "products.csv"} {
		tab.dropAnywhere(name)
		tab.WaitText(browser.ID("on-hand"), name)
	}
	tab.joinsTo(want)
}

func TestAFilterOutlastsTheRenamingAndHidingOfItsColumn(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.filter("city", "is", "Ulm")
	w.rename("city", "home town")
	w.rename("name", "buyer")
	w.wantResult("order,customer,sku,amount,buyer,home town\n1,c1,p1,10.50,Ann,Ulm\n4,c1,p2,7,Ann,Ulm\n5,c3,p3,99.25,Cy,Ulm\n")
	w.fromMenu("home town", "Hide")
	const want = "order,customer,sku,amount,buyer\n1,c1,p1,10.50,Ann\n4,c1,p2,7,Ann\n5,c3,p3,99.25,Cy\n"
	w.wantGrid(want)
	w.wantFromCommand("orders-joined.csv", want)

	w.Click(`[aria-label^="Edit: Rename"]`)
	w.clickNamed("Remove name 1")
	w.submit()
	w.wantSteps(`Keep rows where "city" is "Ulm"`, `Rename "name" to "buyer"`, `Hide "city"`)
	w.wantFromCommand("orders-joined.csv", want)
}

func TestStepsAreEditedRemovedUndoneAndRedone(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	const (
		header = "order,customer,sku,amount,name,city\n"
		sorted = header + "4,c1,p2,7,Ann,Ulm\n1,c1,p1,10.50,Ann,Ulm\n3,c9,p1,35,,\n5,c3,p3,99.25,Cy,Ulm\n2,c2,p2,200,Bo,Hof\n"
		inUlm  = header + "4,c1,p2,7,Ann,Ulm\n1,c1,p1,10.50,Ann,Ulm\n5,c3,p3,99.25,Cy,Ulm\n"
		inHof  = header + "2,c2,p2,200,Bo,Hof\n"
	)
	w.fromMenu("amount", "Sort ascending")
	w.filter("city", "is", "Ulm")
	w.wantResult(inUlm)
	w.Click(`[aria-label^="Edit: Keep rows where"]`)
	w.Set("dialog", "Value", "Hof")
	w.submit()
	w.wantResult(inHof)
	w.Click(`[aria-label^="Remove: Keep rows where"]`)
	w.wantResult(sorted)

	for _, want := range []string{inHof, inUlm, sorted, smallShopJoined} {
		w.clickNamed("Undo")
		w.wantResult(want)
	}
	w.wantSteps()
	w.clickNamed("Redo")
	w.wantResult(sorted)
	w.keysWith(kb.ModifierCtrl, "y")
	w.wantResult(inUlm)
	w.keysWith(kb.ModifierCtrl, "z")
	w.wantResult(sorted)

	w.lookUp("products.csv")
	w.clickNamed("Remove the join orders + customers")
	w.joinsTo("order,customer,sku,amount,category\n4,c1,p2,7,Kitchen\n1,c1,p1,10.50,Garden\n3,c9,p1,35,Garden\n5,c3,p3,99.25,Garden\n2,c2,p2,200,Kitchen\n")
	w.clickNamed("Undo")
	w.clickNamed("Remove the join Result + products")
	w.joinsTo(sorted)
}

func TestAStepThatFailsCanBeUndone(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.fromMenu("city", "Totals…")
	w.selectNamed("Kind of total 1", "Sum of")
	w.selectNamed("Column of total 1", "name")
	w.submit()
	w.WaitText(browser.ID("error"), `"Ann"`)
	w.waitGone(browser.ID("download"))
	w.Press("Undo the change")
	w.waitGone(browser.ID("error"))
	w.wantResult(smallShopJoined)
}
