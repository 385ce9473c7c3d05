//go:build !wasm

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
)

// openOrders joins 100,000 orders to their customers. Every third is by "mall", and customers from c900 on are unknown.
func openOrders(t *testing.T) *browser.Page {
	var orders, customers strings.Builder
	orders.WriteString("customer,order\n")
	for i := range 100_000 {
		customer := fmt.Sprint("c", i%1000)
		if i%3 == 0 {
			customer = "mall"
		}
		fmt.Fprintf(&orders, "%s,o%d\n", customer, i)
	}
	customers.WriteString("customer,city\nmall,Oslo\n")
	for i := range 900 {
		fmt.Fprintf(&customers, "c%d,city%d\n", i, i)
	}
	p, _ := browser.OpenSite(t)
	p.Prefer(false, true)
	p.Load(fileOf(t, "orders.csv", orders.String()), fileOf(t, "customers.csv", customers.String()))
	p.Join()
	return p
}

func TestASampleOfALargeJobIsWatchedUnderBothStrategies(t *testing.T) {
	t.Parallel()
	p := openOrders(t)
	p.Resize(1920, 1080)
	p.Show(browser.HowItRan)
	ran := p.Text(browser.ID("ran"))
	p.Click(browser.ID("watch-sample"))
	p.WaitText(browser.ID("sample-keys"), "33,334 left rows and 1 right row")
	wantIn(t, p.Text(browser.ID("sample-keys")), "Heaviest", "Repeated", "Matched", "Unmatched", "c901")
	wantIn(t, p.Text(browser.ID("stage-sentence")), "100,000 rows. Nothing was partitioned")

	p.Click(browser.ID("other-strategy"))
	p.WaitText(browser.ID("other-strategy-moved"), "It shuffled 100,901 records")
	p.Click(browser.ID("other-phase-Shuffle"))
	p.WaitText(browser.ID("other-stage-sentence"), "fetches its partition")
	if now := p.Text(browser.ID("ran")); now != ran {
		t.Errorf("the job is now told as %q, and was as %q", now, ran)
	}

	name := func(key string) {
		p.Exec(`document.querySelector('[data-testid="sample-key-1"]').select()`)
		p.Keys(key + "\r")
	}
	p.Click(browser.ID("sample-key-1"))
	name("<i>nobody")
	p.WaitText(browser.ID("sample-problem"), `No row of orders.csv or customers.csv has the key "<i>nobody".`)
	name("c654")
	p.WaitText(browser.ID("sample-keys"), "Named")
	p.WaitText(browser.ID("other-stage"), "c654,o1654,city654")

	p.Click(`[data-testid="stage"] .chip[data-rows="0"]`)
	p.WaitText(browser.ID("followed-row"), "Following row 1 of orders.csv")
	if findings := p.Audit(); len(findings) > 0 {
		t.Error(findings)
	}
}

func TestATotalIsFollowedBackFromTheGridOnANarrowScreen(t *testing.T) {
	t.Parallel()
	const recipe = `{"mrjoin_recipe": 2, "on": [{"left": "shop", "right": "shop"}], "group_by": ["town"], "totals": [{"op": "count"}]}`
	p, _ := browser.OpenSite(t)
	p.Choose(browser.ID("recipe-file"), fileOf(t, "recipe.json", recipe))
	p.WaitText(browser.ID("steps"), "town")
	p.Load(fileOf(t, "sales.csv", "shop,amount\na,11\nb,22\nb,33\n"), fileOf(t, "shops.csv", "shop,town\na,Ulm\nb,Hof\n"))
	p.Join()
	p.Resize(390, 800)
	p.Click(`[title="Follow row 2"]`)
	p.WaitText(".way-left", "Line 3 of sales.csv")
	wantIn(t, p.Text(browser.ID("visits")), "sales.csv", "22", "33", "shops.csv", "This is row 2 of the result.")
	wantIn(t, p.Text(browser.ID("followed-row")), "Following row 2 of the result", "Hof")
	p.Until(`(box => box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth)(document.querySelector(".followed-row").getBoundingClientRect())`)
	p.Until(inView(".follow h3"))
	// The bar at the top lies over what is scrolled under it.
	p.Exec("scrollTo(0, 0)")
	if findings := p.Audit(); len(findings) > 0 {
		t.Error(findings)
	}
}
