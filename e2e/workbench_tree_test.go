//go:build !wasm

package e2e

import (
	"testing"

	"mrjoin/e2e/internal/browser"
)

func (w *workbench) prepare(side string) {
	w.t.Helper()
	w.Click(browser.ID(side + "-prepare"))
	w.Wait(browser.ID("download-unmatched"))
}

func TestBothTablesAndTheirResultArePrepared(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, smallShop)
	w.load("orders.csv", "customers.csv")
	w.WaitText(browser.ID("right-zone"), "4 rows")
	w.prepare("left")
	w.fromMenu("customer", "Totals…")
	w.selectNamed("Kind of total 1", "Sum of")
	w.selectNamed("Column of total 1", "amount")
	w.submit()
	const totals = "customer,sum_amount\nc1,17.50\nc2,200\nc9,35\nc3,99.25\n"
	w.wantGrid(totals)
	w.Press("Back to the join")
	w.prepare("right")
	w.filter("city", "is", "Ulm")
	w.wantGrid("customer,name,city\nc1,Ann,Ulm\nc3,Cy,Ulm\n")
	w.Press("Back to the join")
	w.Click(browser.ID("bring") + " label:nth-child(2) input")
	w.Join()
	w.filter("sum_amount", "is above", "20")
	const want = "customer,sum_amount,name\nc2,200,\nc9,35,\nc3,99.25,Cy\n"
	w.wantGrid(want)
	w.wantFromCommand("orders-joined.csv", want)
	wantIn(t, w.Text(browser.ID("steps")+" .branch"), "customers.csv", `Keep rows where "city" is "Ulm"`, "2 of 4 rows left")

	w.Press(`For each "customer"`)
	w.wantGrid(totals)
	wantFile(t, w.Save("download-unmatched"), totals)
}

func TestOneTableIsAJobOfItsOwn(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, smallShop)
	w.dropAnywhere("orders.csv")
	w.wantResult(smallShop["orders.csv"])
	w.Wait(browser.ID("right-zone") + " .whole-zone")
	w.fromMenu("customer", "One row for each…")
	w.submit()
	const header = "order,customer,sku,amount\n"
	w.wantResult(header + "1,c1,p1,10.50\n2,c2,p2,200\n3,c9,p1,35\n5,c3,p3,99.25\n")

	w.Click(`[aria-label^="Put a step before"]`)
	w.Wait("dialog[open] .menu")
	w.Press("Sort")
	w.selectNamed("Sort column 1", "amount")
	w.submit()
	w.wantResult(header + "4,c1,p2,7\n3,c9,p1,35\n5,c3,p3,99.25\n2,c2,p2,200\n")
	w.clickNamed(`Move down: Sort by "amount"`)
	const want = header + "1,c1,p1,10.50\n3,c9,p1,35\n5,c3,p3,99.25\n2,c2,p2,200\n"
	w.wantGrid(want)
	w.wantFromCommand("orders-prepared.csv", want)
}

func TestANumberCanFollowADistanceInWords(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"paid.csv": "day\n2025-03-10\n", "rates.csv": "day,rate\n2025-03-01,1.1\n"})
	w.load("paid.csv", "rates.csv")
	w.Set(browser.ID("key"), "Left", "day")
	w.selectIn(browser.ID("relation"), "takes the row in force since")
	w.Set(browser.ID("key"), "Within", "3 days")
	w.joinsTo("day,day_right,rate\n2025-03-10,,\n")
	wantIn(t, w.Text(browser.ID("report")), "Repeated keys\t–")
	w.show("Tables")
	w.Set(browser.ID("key"), "Within", "33")
	w.joinsTo("day,day_right,rate\n2025-03-10,2025-03-01,1.1\n")
}
