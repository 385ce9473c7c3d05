//go:build !wasm

package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

var monthsAndTowns = map[string]string{"jan.csv": "id,v\n1,jan\n", "feb.csv": "id,v\n2,feb\n", "mar.csv": "id,v\n3,mar\n",
	"mended/jan.csv": "id,v\n1,January\n", "towns.csv": "id,town\n1,Ulm\n2,Hof\n3,Aue\n"}

// addToLeft adds a file to the left table.
func (w *workbench) addToLeft(name string) {
	w.t.Helper()
	w.show("Tables")
	w.UseFileDialog("Add files", w.path(name))
}

func TestAFileThatATableHasAlreadyIsAskedAbout(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, monthsAndTowns)
	w.load("jan.csv", "towns.csv")
	w.addToLeft("feb.csv")
	w.WaitText(browser.ID("left-files"), "All 2 files")
	for _, c := range [][2]string{
		{"Leave everything as it is", "1,jan,Ulm\n2,feb,Hof\n"},
		{"Use the new copy instead", "1,January,Ulm\n2,feb,Hof\n"},
		{"Keep both", "1,January,Ulm\n2,feb,Hof\n1,January,Ulm\n"},
	} {
		w.addToLeft("mended/jan.csv")
		w.WaitText(browser.ID("question"), "jan.csv")
		w.Press(c[0])
		w.waitGone(browser.ID("question"))
		w.joinsTo("id,v,town\n" + c[1])
	}
}

func TestAFileIsRemovedFromATable(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, monthsAndTowns)
	w.Drop(browser.ID("left-zone"), w.path("feb.csv"), w.path("jan.csv"), w.path("mar.csv"))
	w.WaitText(browser.ID("left-files"), "All 3 files")
	w.put("right", "towns.csv")
	w.clickNamed("Remove feb.csv")
	w.WaitText(browser.ID("left-files"), "All 2 files")
	w.joinsTo("id,v,town\n1,jan,Ulm\n3,mar,Aue\n")

	w.show("Tables")
	w.Use("Remove jan.csv", kb.Enter)
	w.waitGone(browser.ID("left-files"))
	w.Join()
	w.wantFromCommand("mar-joined.csv", "id,v,town\n3,mar,Aue\n")
}

func TestNewTablesReplaceNoneUnasked(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	for name, offer := range map[string]func(){
		"two files on one zone": func() { w.Drop(browser.ID("right-zone"), w.path("staff.csv"), w.path("teams.csv")) },
		"a file beside them":    func() { w.dropAnywhere("products.csv") },
		"an example":            func() { w.Press("Employees and salaries") },
	} {
		t.Log(name)
		w.show("Tables")
		offer()
		w.Wait(browser.ID("question"))
		w.Press("Leave everything as it is")
		w.waitGone(browser.ID("question"))
		w.wantDownload(smallShopJoined)
	}

	w.dropAnywhere("staff.csv", "teams.csv")
	w.Press("Start a new job with them")
	w.WaitText(browser.ID("steps"), "staff + teams")
	w.joinsTo("person,team,floor\nAnn,t1,first\nAnn,t1,second\nBo,t2,third\n")
	w.Press("Employees and salaries")
	w.Press("Open the example")
	w.WaitText(browser.ID("steps"), "employees + salaries")
	wantIn(t, w.Text(browser.ID("on-hand")), "orders.csv", "customers.csv", "staff.csv", "teams.csv")
}

func TestTwoFilesOnTheEmptyZoneLeaveTheOtherTable(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, monthsAndTowns)
	w.put("right", "towns.csv")
	w.Drop(browser.ID("left-zone"), w.path("feb.csv"), w.path("jan.csv"))
	w.Press("Stack them as one table")
	w.joinsTo("id,v,town\n2,feb,Hof\n1,jan,Ulm\n")
}

func TestAPasteThatHasNowhereToGoSaysSo(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.Exec(`{ const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", "city\tland\nUlm\tBW\nHof\tBY\n");
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true})) }`)
	w.WaitText(browser.ID("question"), "Every place has a table already")
	w.wantDownload(smallShopJoined)
	w.Press("Join it to the result")
	w.WaitText(browser.ID("steps"), "where city = city")
	w.joinsTo("order,customer,sku,amount,name,city,land\n" +
		"1,c1,p1,10.50,Ann,Ulm,BW\n2,c2,p2,200,Bo,Hof,BY\n3,c9,p1,35,,,\n4,c1,p2,7,Ann,Ulm,BW\n5,c3,p3,99.25,Cy,Ulm,BW\n")
}

func TestOtherSheetsOfAWorkbookAreFurtherTables(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, nil)
	w.workbook("shop.xlsx", "Orders", "customer,sku c1,p2 c2,p1", "Customers", "customer,name c1,Ann c2,Bo", "Products", "sku,product p1,Rake p2,Pan")
	w.put("left", "shop.xlsx")
	w.Press("shop.xlsx › Customers")
	w.WaitText(browser.ID("right-preview"), "Ann")
	w.Click(browser.ID("chain"))
	w.Press("shop.xlsx › Products")
	w.WaitText(browser.ID("right-preview"), "Rake")
	w.Join()
	w.wantFromCommand("shop-joined.csv", "customer,sku,name,product\nc1,p2,Ann,Pan\nc2,p1,Bo,Rake\n")
}
