//go:build !wasm

package e2e

import (
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

const (
	salesByTown = `{"mrjoin_recipe": 2, "on": [{"left": "shop", "right": "shop"}], "split_size": 65536,
		"left_where": [{"column": "amount", "is": ">=", "value": "10"}], "where": [{"column": "town", "is": "!=", "value": ""}],
		"group_by": ["town"], "totals": [{"op": "count"}, {"op": "sum", "column": "amount"}], "sort": [{"column": "sum_amount", "descending": true}]}`
	shopsWithStatus = `{"mrjoin_recipe": 2, "on": [{"left": "shop", "right": "shop"}], "how": "full", "strategy": "reduce", "reducers": 2,
		"right_prefix": "shop_", "rename": [{"from": "amount", "to": "paid"}], "status": "found"}`
)

// salesAndShops has 40,000 sales of 0.25 to 99.25, in 1,000 shops. 900 of those are listed, in 7 towns.
func salesAndShops(t *testing.T) string {
	var sales, shops strings.Builder
	for i := range 40_000 {
		fmt.Fprintf(&sales, "s%d,%d.25\n", i*7%1000, i%100)
	}
	for i := range 900 {
		fmt.Fprintf(&shops, "s%d,town %d\n", i, i%7)
	}
	return folderOf(t, map[string]string{"sales.csv": "shop,amount\n" + sales.String(), "shops.csv": "shop,town\n" + shops.String()})
}

// downloadAsTheCommandWrites returns the download, once it has checked it against the output of the shown command, run in dir.
func downloadAsTheCommandWrites(t *testing.T, p *browser.Page, dir, output string) string {
	t.Helper()
	download := p.Save("download")
	shell.Run(t, dir, "sh", "-c", p.TextIn(browser.DoThisAgain, browser.ID("command")))
	wantFile(t, download, contentOf(t, filepath.Join(dir, output)))
	return download
}

// wantTheCommandsSparkJob compares the page's job with that of the shown command, run in dir as `mrjoin spark`.
func wantTheCommandsSparkJob(t *testing.T, p *browser.Page, dir string) {
	t.Helper()
	command := strings.NewReplacer("mrjoin join", "mrjoin spark", "mrjoin prepare", "mrjoin spark").Replace(p.TextIn(browser.DoThisAgain, browser.ID("command")))
	want := shell.Run(t, dir, "sh", "-c", command[:strings.LastIndex(command, " -o ")])
	wantIn(t, want, "pyspark")
	p.Show(browser.DoThisAgain)
	wantFile(t, p.Save("spark"), want)
}

func TestTheSparkButtonGivesTheCommandsJob(t *testing.T) {
	t.Parallel()
	dir := salesAndShops(t)
	for _, recipe := range []string{salesByTown, shopsWithStatus} {
		p := browser.Start(t)
		p.Open(browser.Serve(t, browser.SiteDir(), "/").URL + "#recipe=" + base64.RawURLEncoding.EncodeToString([]byte(recipe)))
		p.Load(filepath.Join(dir, "sales.csv"), filepath.Join(dir, "shops.csv"))
		p.Join()
		wantTheCommandsSparkJob(t, p, dir)
	}
}

func TestALinkWithFiltersTotalsAndASortOutlivesItsWorkers(t *testing.T) {
	t.Parallel()
	dir := salesAndShops(t)
	p := browser.Start(t)
	p.Open(browser.Serve(t, browser.SiteDir(), "/").URL + "#recipe=" + base64.RawURLEncoding.EncodeToString([]byte(salesByTown)))
	p.WaitText(browser.ID("steps"), `Sort by "sum_amount", descending`)
	p.Load(filepath.Join(dir, "sales.csv"), filepath.Join(dir, "shops.csv"))
	p.Exec("window.doomed = new Set(['total', 'sort-map', 'sort-reduce'])")
	interceptTasks(p, `(op, worker, send) => {
		const listener = worker.onmessage;
		if (doomed.delete(op)) worker.onmessage = (event) => event.data.body ? worker.terminate() : listener(event);
		send();
	}`)
	downloadAsTheCommandWrites(t, p, dir, "sales-joined.csv")
	p.Join()
	if spared := browser.Eval[string](p, "[...doomed].join()"); spared != "" {
		t.Errorf("no worker died in %s", spared)
	}
	wantIn(t, contentOf(t, downloadAsTheCommandWrites(t, p, dir, "sales-joined.csv")), "town,count,sum_amount\ntown ")
	wantIn(t, strings.Join(strings.Fields(p.Text(browser.ID("steps"))), " "), "Rows 36,000 900", "36,000 of 40,000 rows left")
	p.WaitText(browser.ID("grid"), "town 0")
	p.Wait(`[title="Follow row 1"]`)
	p.Show(browser.HowItRan)
	wantIn(t, p.Text(browser.ID("ran")), "of 36,000 joined rows", `in 7 groups by "town"`, `Sorted by "sum_amount" as amounts`)
	p.Wait(browser.ID("at-scale"))
	wantIn(t, p.Text(browser.ID("follow-table")), "sales.csv (40,000 rows)", "shops.csv (900 rows)", "The result (7 rows)")

	p.Press("Forget the recipe")
	p.Join()
	wantIn(t, p.Text(browser.ID("result-rows")), "40,000 rows")
	if listed := p.Text(browser.ID("steps")); strings.Contains(listed, "amount") || strings.Contains(listed, "town") {
		t.Errorf("the dropped steps are still listed: %q", listed)
	}
}

func TestARecipeWithAStatusAndNewNamesOnTheReduceSide(t *testing.T) {
	t.Parallel()
	dir := folderOf(t, map[string]string{"sales.csv": "shop,amount\na,1\nb,2\n", "shops.csv": "shop,town\na,Ulm\nc,Hof\n"})
	p, _ := browser.OpenSite(t)
	p.Choose(browser.ID("recipe-file"), fileOf(t, "recipe.json", shopsWithStatus))
	p.WaitText(browser.ID("steps"), `Rename "amount" to "paid"`)
	p.Load(filepath.Join(dir, "sales.csv"), filepath.Join(dir, "shops.csv"))
	p.Join()
	const want = "shop,paid,shop_town,found\na,1,Ulm,both\nb,2,,left_only\nc,,Hof,right_only\n"
	wantFile(t, downloadAsTheCommandWrites(t, p, dir, "sales-joined.csv"), want)
	p.Click(`[title="Follow row 1"]`)
	p.WaitText(browser.ID("way"), "a,1,Ulm,both")

	p.Choose(browser.ID("recipe-file"), fileOf(t, "chain.json", `{"mrjoin_recipe": 2, "then": [{}]}`))
	p.Press("Result + a table")
	p.Choose(browser.ID("right-file"), fileOf(t, "towns.csv", "town,land\nUlm,BW\n"))
	p.Join()
	wantFile(t, p.Save("download"), "shop,amount,town,land\na,1,Ulm,BW\nb,2,,\n")
}
