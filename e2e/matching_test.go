//go:build !wasm

package e2e

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

// line is the selector of one line of the key, counted from 1.
func line(number string) string { return browser.ID("key") + " > :nth-child(" + number + ")" }

// relate sets a line of the key, given by its selector.
func (w *workbench) relate(line, left, relation, right string) {
	w.t.Helper()
	w.Set(line, "Left", left)
	w.Set(line, "Right", right)
	w.selectIn(line+" "+browser.ID("relation"), relation)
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
	w.relate(line("1"), "currency", "is equal to", "currency")
	w.Press("Add another column")
	w.relate(line("2"), "date", "is equal to", "day")
	w.Join()
	w.WaitText(browser.ID("near-miss"), `"date" takes the row in force since "day"`)
	w.Click(browser.ID("apply-rule"))
	w.WaitText(browser.ID("steps"), "currency = currency and date takes the row in force since day")

	w.show("Tables")
	w.WaitText(line("2"), "the rate in force on that date")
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
	w.relate(line("1"), "sku", "is equal to", "sku")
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

	w.show("Tables")
	w.Set("main", "Amounts may differ by", "2")
	w.joinsTo(strings.Replace(want, "changed,price,P1,Desk lamp,24.00,North,Desk lamp,26.00,North\n", "", 1))
}

func TestRangesTextsAndCombinedColumnsInThePage(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "parcels.csv", "note,kg\nfor Ann Lee today,3\nto nobody,1\n", "bands.csv", "first,last,from,to\nAnn,Lee,0,1\nBo,Ek,1,5\n")
	w.relate(line("1"), "kg", "lies between", "from")
	w.Set(line("1"), "and", "to")
	w.Press("Leave the upper end out")
	w.joinsTo("note,kg,first,last,from,to\nfor Ann Lee today,3,Bo,Ek,1,5\nto nobody,1,Bo,Ek,1,5\n")

	w.show("Tables")
	w.relate(line("1"), "note", "contains", "Several columns together")
	w.Set("dialog", "Part 1", "first")
	w.Set("dialog", "Part 2", "last")
	w.submit()
	w.joinsTo("note,kg,first,last,from,to\nfor Ann Lee today,3,Ann,Lee,0,1\nto nobody,1,,,,\n")
}

func TestOverlapsPlacesAndEachKeyInThePage(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "trips.csv", "note,in,out,y,x\nto B2 via A1,4,6,0,0\n",
		"sites.csv", "code,from,until,lat,lon\nA1,0,3,0,1\nB2,5,9,0,2\n")
	const header, trip = "note,in,out,y,x,code,from,until,lat,lon", "\nto B2 via A1,4,6,0,0,"
	w.relate(line("1"), "in", "overlaps", "from")
	w.Set(line("1"), "Left end", "out")
	w.Set(line("1"), "Right end", "until")
	w.joinsTo(header + trip + "B2,5,9,0,2\n")

	w.show("Tables")
	w.relate(line("1"), "y", "has the nearest place", "lat")
	w.Set(line("1"), "Left longitude", "x")
	w.Set(line("1"), "Right longitude", "lon")
	w.Set(line("1"), "Within", "100")
	w.joinsTo(header + ",distance_km" + trip + ",,,,,\n")
	w.show("Tables")
	w.selectNamed("Unit of length", "miles")
	w.joinsTo(header + ",distance_km" + trip + "A1,0,3,0,1,111.195\n")

	w.show("Tables")
	w.relate(line("1"), "note", "contains", "code")
	w.Press("Each key in the text")
	w.joinsTo(header + trip + "B2,5,9,0,2" + trip + "A1,0,3,0,1\n")
}
