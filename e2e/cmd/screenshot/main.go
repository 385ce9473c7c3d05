//go:build !wasm

// Command screenshot takes the README's picture of the workbench.
package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"mrjoin/e2e/internal/browser"
)

func main() {
	script := &browser.Script{}
	defer script.Close()
	write := func(name, text string) string {
		path := filepath.Join(script.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			script.Fatalf("%v", err)
		}
		return path
	}
	page, _ := browser.OpenSite(script)
	page.Resize(1366, 768)
	page.Load(write("orders.csv", orders()), write("shops.csv", shops()))
	page.Join()
	page.Click(`.grid th[title="amount"]`)
	page.Press("Sort descending")
	page.Wait(`[aria-sort]`)
	page.Wait(browser.ID("download"))
	page.Wait(".unmatched")
	page.Screenshot(filepath.Join(browser.Root(), "docs", "images", "join.png"))
}

// orders are made up. Some name no listed shop, and some spell a shop's code in lower case.
func orders() string {
	var text strings.Builder
	text.WriteString("order,shop_id,day,item,amount\n")
	items := []string{"Kettle", "Desk lamp", "Garden hose", "Tea towel", "Step ladder", "Mug", "Door mat"}
	for i := range 48_000 {
		shop := fmt.Sprintf("S%03d", i*37%431)
		if i%23 == 5 {
			shop = strings.ToLower(shop)
		}
		fmt.Fprintf(&text, "%d,%s,2025-%02d-%02d,%s,%.2f\n", 100_001+i, shop, 1+i*7%12, 1+i*11%28, items[i%len(items)], float64(i*7919%89_989)/100)
	}
	return text.String()
}

func shops() string {
	var text strings.Builder
	text.WriteString("id,town,country,opened\n")
	places := []string{"Leeds,England", "Köln,Germany", "Lyon,France", "Oslo,Norway", "Porto,Portugal", "Graz,Austria", "Łódź,Poland"}
	for i := range 400 {
		fmt.Fprintf(&text, "S%03d,%s,%d\n", i, places[i%len(places)], 1998+i%27)
	}
	return text.String()
}
