//go:build !wasm

package e2e

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

// line is the selector of one line of the key, counted from 1.
func line(number string) string { return browser.ID("key") + " > :nth-child(" + number + ")" }

// relate sets a line of the key.
func (w *workbench) relate(number, left, relation, right string) {
	w.t.Helper()
	w.Set(line(number), "Left:", left)
	w.Set(line(number), "Right:", right)
	w.selectIn(line(number)+" "+browser.ID("relation"), relation)
}

// exampleGives checks that the one click of an example gives what was just made of files.
func (w *workbench) exampleGives(title, want string) {
	w.t.Helper()
	w.Press(title)
	w.Press("Open the example")
	w.joinsTo(want)
}

func droppedTogether(t *testing.T, left, leftText, right, rightText string) *workbench {
	t.Helper()
	w := openWorkbench(t, map[string]string{left: leftText, right: rightText})
	w.Drop(browser.ID("left-zone"), w.path(left))
	w.Drop(browser.ID("right-zone"), w.path(right))
	w.Wait(browser.ID("run"))
	return w
}

func TestRatesByDateFromAHintToTheDownload(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "orders.csv", `order,date,currency,amount
A-101,2025-03-03,USD,120.00
A-102,2025-03-04,GBP,75.50
A-103,2025-03-08,USD,310.00
A-104,2025-03-09,GBP,42.00
A-105,2025-03-10,USD,18.90
A-106,2025-03-16,GBP,260.00
`, "rates.csv", `day,currency,rate
2025-03-03,USD,0.96
2025-03-03,GBP,1.21
2025-03-07,USD,0.92
2025-03-07,GBP,1.19
2025-03-10,USD,0.93
`)
	w.relate("1", "currency", "is equal to", "currency")
	w.Press("Add another column")
	w.relate("2", "date", "is equal to", "day")
	w.Join()
	w.WaitText(browser.ID("near-miss"), `"date" is on or after the latest "day"`)
	w.Click(browser.ID("apply-rule"))
	w.WaitText(browser.ID("steps"), "currency = currency and date is on or after the latest day")

	w.show("Tables")
	w.Set("main", "Within", "3")
	w.Join()
	w.WaitText(browser.ID("reasons"), "is 9 days earlier, and the limit is 3 days")
	const want = `order,date,currency,amount,day,rate
A-101,2025-03-03,USD,120.00,2025-03-03,0.96
A-102,2025-03-04,GBP,75.50,2025-03-03,1.21
A-103,2025-03-08,USD,310.00,2025-03-07,0.92
A-104,2025-03-09,GBP,42.00,2025-03-07,1.19
A-105,2025-03-10,USD,18.90,2025-03-10,0.93
A-106,2025-03-16,GBP,260.00,,
`
	w.wantFromCommand("orders-joined.csv", want)
	w.exampleGives("Rates by date", want)
}

func TestBankAgainstLedgerFromFilesToTheDownload(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "bank.csv", `booked,description,amount
2025-04-02,Rent April,"(1,200.00)"
2025-04-03,Card payment,(4.50)
2025-04-04,Card payment,(4.50)
2025-04-07,Card payment,(4.50)
2025-04-11,Transfer in,"$2,450.00"
2025-04-28,Account fee,(15.00)
`, "ledger.csv", `entry,date,memo,value
L1,2025-04-01,Office rent,-1200
L2,2025-04-03,Coffee,-4.5
L3,2025-04-06,Coffee,-4.5
L4,2025-04-09,Invoice 1042,2450
L5,2025-04-22,Cheque 311,-89.9
`)
	w.relate("1", "amount", "is equal to", "value")
	w.Press("How keys compare")
	w.Press("As amounts")
	w.WaitText(browser.ID("samples"), "(1,200.00)-1200")
	w.Press("Add another column")
	w.relate("2", "booked", "is nearest to", "date")
	w.Set("main", "Within", "3")
	w.Click(browser.ID("kind-full"))
	w.Click(browser.ID("match-once"))
	w.Join()
	const want = `booked,description,amount,entry,date,memo
2025-04-02,Rent April,"(1,200.00)",L1,2025-04-01,Office rent
2025-04-03,Card payment,(4.50),L2,2025-04-03,Coffee
2025-04-04,Card payment,(4.50),,,
2025-04-07,Card payment,(4.50),L3,2025-04-06,Coffee
2025-04-11,Transfer in,"$2,450.00",L4,2025-04-09,Invoice 1042
2025-04-28,Account fee,(15.00),,,
,,-89.9,L5,2025-04-22,Cheque 311
`
	w.wantFromCommand("bank-joined.csv", want)

	w.Press("See each, and why")
	w.WaitText(browser.ID("reason"), "were paired with closer or earlier rows")
	w.Click(`.grid [aria-rowindex="3"] td`)
	w.WaitText(browser.ID("reason"), `Why row 2 has no partner: no right row with any "date" has its "value"`)
	w.exampleGives("Bank against ledger", want)
}

func TestTwoMonthsOfAListFromFilesToTheDownloads(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "prices-may.csv", `sku,product,price,supplier
P1,Desk lamp,24.00,North
P2,Bookshelf,89.00,North
P3,Floor mat,12.50,West
P4,Wall clock,18.00,West
P5,Stool,35.00,East
P6,Coat hook,4.20,East
`, "prices-june.csv", `sku,product,price,supplier
P1,Desk lamp,26.00,North
P2,Bookshelf,89.00,North
P4,Wall clock,18.00,South
P5,Bar stool,39.00,East
P6,Coat hook,4.20,East
P7,Mirror,48.00,South
`)
	w.relate("1", "sku", "is equal to", "sku")
	w.Click(".kinds > :first-child" + browser.ID("kind-compare"))
	w.Join()
	const shownHeader = "change,changed_columns,sku,product,price,supplier\n"
	w.wantGrid(shownHeader + `changed,price,P1,Desk lamp,24.00 → 26.00,North
removed,,P3,Floor mat,12.50,West
changed,supplier,P4,Wall clock,18.00,West → South
changed,product; price,P5,Stool → Bar stool,35.00 → 39.00,East
added,,P7,Mirror,48.00,South
`)
	const want = `change,changed_columns,sku,product,price,supplier,product_right,price_right,supplier_right
changed,price,P1,Desk lamp,24.00,North,Desk lamp,26.00,North
removed,,P3,Floor mat,12.50,West,,,
changed,supplier,P4,Wall clock,18.00,West,Wall clock,18.00,South
changed,product; price,P5,Stool,35.00,East,Bar stool,39.00,East
added,,P7,,,,Mirror,48.00,South
`
	w.wantFromCommand("prices-may-joined.csv", want)

	book, err := excelize.OpenFile(w.SaveAs("xlsx"))
	noError(t, err)
	for cell, isMarked := range map[string]bool{"D2": false, "E2": true, "H2": true} {
		if style, err := book.GetCellStyle(book.GetSheetName(0), cell); err != nil || style != 0 != isMarked {
			t.Errorf("%s has the style %d (%v)", cell, style, err)
		}
	}

	w.Press("Added")
	w.wantGrid(shownHeader + "added,,P7,Mirror,48.00,South\n")
	w.Click(browser.ID("changes") + " .row + .row > :last-child")
	w.wantGrid(shownHeader + "changed,supplier,P4,Wall clock,18.00,West → South\n")
	w.wantSteps(`Keep rows where "supplier" changed`)
	w.exampleGives("Two months of a list", want)
}

func TestRangesTextsAndCombinedColumnsInThePage(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "parcels.csv", "note,kg\nfor Ann Lee today,3\nto nobody,1\n", "bands.csv", "first,last,from,to\nAnn,Lee,0,1\nBo,Ek,1,5\n")
	w.relate("1", "kg", "lies between", "from")
	w.Set(line("1"), "and", "to")
	w.Press("Leave the upper end out")
	w.joinsTo("note,kg,first,last,from,to\nfor Ann Lee today,3,Bo,Ek,1,5\nto nobody,1,Bo,Ek,1,5\n")

	w.show("Tables")
	w.relate("1", "note", "contains", "Several columns together")
	w.Set("dialog", "Part 1", "first")
	w.Set("dialog", "Part 2", "last")
	w.submit()
	w.joinsTo("note,kg,first,last,from,to\nfor Ann Lee today,3,Ann,Lee,0,1\nto nobody,1,,,,\n")
}
