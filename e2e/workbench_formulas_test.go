//go:build !wasm

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

func TestBudgetAgainstActuals(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{
		"actuals.csv": "account,booked,amount\nRent,2025-01-03,900.00\nFood,2025-01-09,120.50\nFood,2025-01-23,99.50\nRent,2025-02-03,950.00\n",
		"budget.csv":  "account,2025-01,2025-02\nRent,900,900\nFood,200,\n"})
	w.load("actuals.csv", "budget.csv")

	w.prepare("right")
	w.Press("Columns into rows")
	w.Set("dialog", "Put their names under", "month")
	w.Set("dialog", "Put their cells under", "planned")
	w.submit()
	w.wantGrid("account,month,planned\nRent,2025-01,900\nRent,2025-02,900\nFood,2025-01,200\n")
	w.Press("Back to the join")

	w.prepare("left")
	w.fromMenu("booked", "Formula…")
	w.Set("dialog", "Work out", "The month of a date")
	w.WaitText(".trial tbody tr", "2025-01-032025-01")
	w.Set("dialog", "Name of the new column", "month")
	w.submit()
	w.fromMenu("account", "Totals…")
	w.Press("Add a group")
	w.selectNamed("Column of group 2", "month")
	w.selectNamed("Kind of total 1", "Sum of")
	w.selectNamed("Column of total 1", "amount")
	w.submit()
	w.Press("Back to the join")
	w.Set(line("1"), "Left:", "account")
	w.Set(line("1"), "Right:", "account")
	w.Press("Add another column")
	w.Set(line("2"), "Left:", "month")
	w.Set(line("2"), "Right:", "month")
	w.Join()

	w.Press("Formula")
	w.Exec(`document.querySelector("#formula").focus()`)
	w.Keys("pla")
	w.WaitText("#suggestions", "planned")
	w.Keys(kb.Tab)
	w.Keys(" - sun_amount")
	w.WaitText(".mistake mark", "sun_amount")
	w.WaitText(".trial", "Did you mean sum_amount?")
	for range len("n_amount") {
		w.Keys(kb.Backspace)
	}
	w.WaitText("#suggestions", "sum_amount")
	if findings := w.Audit(); len(findings) > 0 {
		t.Errorf("axe finds %q", findings)
	}
	w.Keys(kb.Tab)
	w.WaitText(".trial", "It works for the 3 rows.")
	w.Set("dialog", "Name of the new column", "left over")
	w.submit()

	const want = "account,month,sum_amount,planned,left over\nRent,2025-01,900.00,900,0.00\nFood,2025-01,220.00,200,-20.00\nRent,2025-02,950.00,900,-50.00\n"
	w.wantResult(want)
	w.wantFromCommand("actuals-joined.csv", want)
}

func TestAHintTurnsMonthsIntoRows(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{
		"actuals.csv": "account,month,spent\nRent,Jan,900\nRent,Feb,950\nFood,Mar,220\n",
		"budget.csv":  "account,Jan,Feb,Mar\nRent,901,902,903\nFood,201,202,203\n"})
	w.load("actuals.csv", "budget.csv")
	w.Join()
	w.WaitText(browser.ID("near-miss"), "Then 3 left rows would match.")
	w.Click(browser.ID("apply-rule"))
	w.wantResult("account,month,spent,value\nRent,Jan,900,901\nRent,Feb,950,902\nFood,Mar,220,203\n")
}

func TestARowWithoutAValueIsShownFirstAndCanBeLeftBlank(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"sales.csv": "sum,units\n10,4\n9,3\n5,0\n"})
	w.Choose(browser.ID("left-file"), w.path("sales.csv"))
	w.Wait(browser.ID("download"))
	w.Press("Formula")
	w.Exec(`document.querySelector("#formula").focus()`)
	w.Keys("sum / units ")
	w.WaitText(".trial tbody tr:first-child", "divides by zero")
	w.Set("dialog", "Name of the new column", "price")
	w.submit()
	w.WaitText(browser.ID("error"), "line 4")
	w.Press("Leave such cells blank")
	w.wantResult("sum,units,price\n10,4,2.5\n9,3,3\n5,0,\n")
}
