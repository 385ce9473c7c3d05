//go:build !wasm

package e2e

import (
	"bytes"
	"compress/gzip"
	"testing"

	"mrjoin/e2e/internal/browser"
)

// twoMonths has June's files under names that sort the wrong way round.
var twoMonths = map[string]string{
	"orders.csv": "id,customer,amount\n1,c1,5\n2,c9,7\n", "customers.csv": "customer,name\nc1,Ann\nc2,Bo\n",
	"a-june.csv": "customer,name\nc1,Ann\nc2,Bob\nc3,Cy\n", "b-june.csv": "id,customer,amount\n3,c2,1\n4,c8,2\n",
	"july.csv": "id,customer,amount\n5,c3,9\n", "titled.csv": "Export,of,May\nby,the,shop\nid,customer,amount\n1,c1,5\n",
	"towns.csv": "name,town\nAnn,Ulm\n", "gifts.csv": "from,to\nc1,c2\n",
	"old.csv": "customer,name\nc1,M\xfcller\n", "new.csv": "customer,name\nc1,Müller\n",
}

const (
	joinedHeader = "id,customer,amount,name\n"
	juneJoined   = "3,c2,1,Bob\n4,c8,2,\n"
)

// saveRecipe puts it among the files, as recipe.json.
func (w *workbench) saveRecipe() {
	w.t.Helper()
	w.show("Do this again")
	noError(w.t, writeFile(w.path("recipe.json"), contentOf(w.t, w.Save("save-recipe"))))
}

func joinedMay(t *testing.T) *workbench {
	t.Helper()
	w := openWorkbench(t, twoMonths)
	w.load("orders.csv", "customers.csv")
	w.joinsTo(joinedHeader + "1,c1,5,Ann\n2,c9,7,\n")
	return w
}

func (w *workbench) waitIn(side, name string) {
	w.t.Helper()
	w.WaitText(browser.ID(side+"-zone")+" .file-name", name)
}

func TestNextMonthsFilesFindTheirPlaces(t *testing.T) {
	t.Parallel()
	w := joinedMay(t)
	w.saveRecipe()
	joinsJune := func(w *workbench, more ...string) {
		t.Helper()
		w.dropAnywhere(append(more, "a-june.csv", "b-june.csv")...)
		w.waitIn("left", "b-june.csv")
		w.joinsTo(joinedHeader + juneJoined)
	}
	joinsJune(w)

	w.reload()
	w.WaitText(browser.ID("right-zone"), `with "customer", "name"`)
	joinsJune(w)

	tab := w.inNewTab(w.address)
	joinsJune(tab, "recipe.json")
	tab.Press("Start afresh")
	tab.dropAnywhere("recipe.json")
	tab.WaitText(browser.ID("left-zone"), "like orders.csv")
	wantIn(t, tab.Text(browser.ID("left-zone")), `"id", "customer", "amount"`)
}

func TestBothLookupsOfOneTableFollowItsReplacement(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, twoMonths)
	w.load("gifts.csv", "customers.csv")
	w.Set(browser.ID("key"), "Left", "from")
	w.Click(browser.ID("chain"))
	w.Press("customers.csv")
	w.Set(browser.ID("key"), "Left", "to")
	w.Set(browser.ID("key"), "Right", "customer")
	w.joinsTo("from,to,name,name_right\nc1,c2,Ann,Bo\n")
	w.show("Tables")
	w.put("right", "a-june.csv")
	w.Join()
	w.wantFromCommand("gifts-joined.csv", "from,to,name,name_right\nc1,c2,Ann,Bob\n")
}

func TestAChosenSheetIsReadFromNextMonthsWorkbook(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, twoMonths)
	w.workbook("may.xlsx", "Budget", "customer,sum c1,100", "Actual", "customer,sum c1,90")
	w.workbook("june.xlsx", "Budget", "customer,sum c1,200", "Actual", "customer,sum c1,210")
	w.load("may.xlsx", "customers.csv")
	w.Set(browser.ID("left-zone"), "Sheet", "Actual")
	w.joinsTo("customer,sum,name\nc1,90,Ann\n")
	w.show("Tables")
	w.put("left", "june.xlsx")
	w.joinsTo("customer,sum,name\nc1,210,Ann\n")
}

func TestASuggestedKeyStaysWhenATableIsReplaced(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"left.csv": "code,ref\na,x\nb,y\n", "may.csv": "key,w\na,1\nb,2\n", "june.csv": "key,w\nx,1\ny,2\na,3\n"})
	w.load("left.csv", "may.csv")
	w.joinsTo("code,ref,w\na,x,1\nb,y,2\n")
	w.put("right", "june.csv")
	w.joinsTo("code,ref,w\na,x,3\nb,y,\n")
}

func TestARecipesEncodingIsQuestionedByAFileInUTF8(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, twoMonths)
	w.put("left", "orders.csv")
	w.put("right", "old.csv")
	w.Press("Western")
	w.Wait(browser.ID("run"))
	w.saveRecipe()
	tab := w.inNewTab(w.address)
	tab.dropAnywhere("new.csv", "orders.csv", "recipe.json")
	tab.WaitText(browser.ID("error"), "looks like UTF-8")
	tab.Press("It is UTF-8")
	tab.waitGone(browser.ID("error"))
	tab.joinsTo(joinedHeader + "1,c1,5,Müller\n2,c9,7,\n")
}

func TestDroppedFilesAreGroupedByTheirColumns(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, twoMonths)
	w.dropAnywhere("b-june.csv", "july.csv")
	w.WaitText(browser.ID("question"), "have the same columns")
	w.Press("Stack them as one table")
	w.wantGrid("id,customer,amount\n3,c2,1\n4,c8,2\n5,c3,9\n")

	w.Press("Start afresh")
	w.dropAnywhere("customers.csv", "orders.csv", "towns.csv")
	w.Press("Start from orders.csv")
	w.joinsTo("id,customer,amount,name,town\n1,c1,5,Ann,Ulm\n2,c9,7,,\n")

	w.clickNamed("Remove the join Result + towns")
	w.saveRecipe()
	tab := w.inNewTab(w.address)
	tab.dropAnywhere("a-june.csv", "b-june.csv", "july.csv", "orders.csv", "recipe.json")
	tab.WaitText(browser.ID("left-files"), "All 3 files")
	tab.joinsTo(joinedHeader + juneJoined + "5,c3,9,Cy\n1,c1,5,Ann\n2,c9,7,\n")
}

func TestARecipeForTwoSheetsFillsBoth(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"old.json": `{"mrjoin_recipe": 1, "on": [{"left": "customer", "right": "customer"}],
		"left": {"sheet": "Orders"}, "right": {"sheet": "Customers"}}`})
	w.workbook("may.xlsx", "Orders", "customer,sku c1,p2", "Customers", "customer,name c1,Ann")
	w.workbook("june.xlsx", "Orders", "customer,sku c2,p7", "Customers", "customer,name c2,Bo")
	w.put("left", "may.xlsx")
	w.Press("may.xlsx › Customers")
	w.Wait(browser.ID("run"))
	w.saveRecipe()
	for _, recipe := range []string{"recipe.json", "old.json"} {
		for _, give := range []func(){
			func() { w.dropAnywhere("june.xlsx", recipe) },
			func() {
				w.dropAnywhere(recipe)
				w.Wait(browser.ID("awaited"))
				w.put("left", "june.xlsx")
			},
		} {
			w.Press("Start afresh")
			give()
			w.waitIn("right", "june.xlsx")
			w.joinsTo("customer,sku,name\nc2,p7,Bo\n")
		}
	}
}

func TestMonthsOfWorkbooksAreAskedWhereToLookUp(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, nil)
	w.workbook("05.xlsx", "Orders", "customer,sku c1,p2", "Customers", "customer,name c1,Ann")
	w.workbook("06.xlsx", "Orders", "customer,sku c1,p7", "Customers", "customer,name c1,Anna")
	w.put("left", "05.xlsx")
	w.Press("05.xlsx › Customers")
	w.Wait(browser.ID("run"))
	w.saveRecipe()
	w.dropAnywhere("05.xlsx", "06.xlsx", "recipe.json")
	w.Press("Only in 06.xlsx")
	w.joinsTo("customer,sku,name\nc1,p2,Anna\nc1,p7,Anna\n")
}

func TestAFilterWhoseColumnIsGoneStopsTheJobUntilItIsAnswered(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.filter("city", "is", "Ulm")
	w.put("right", "clients.csv")
	w.WaitText(browser.ID("key-trouble"), `clients.csv has no column "city"`)
	w.Press("Go on without it")
	w.Join()
	w.WaitText(browser.ID("paused"), `Keep rows where "city" is "Ulm"`)
}

func TestAnAddedFileIsReadInItsOwnWayAndItsPackedCopyIsAskedAbout(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, twoMonths)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write([]byte(twoMonths["july.csv"]))
	noError(t, err)
	noError(t, packer.Close())
	noError(t, writeFile(w.path("july.csv.gz"), packed.String()))

	w.put("left", "titled.csv")
	w.Set(browser.ID("left-zone"), "Lines to skip at the top", "2")
	w.put("right", "a-june.csv")
	w.addToLeft("july.csv")
	w.WaitText(browser.ID("left-files"), "All 2 files")
	w.addToLeft("july.csv.gz")
	w.WaitText(browser.ID("question"), "twice")
	w.Press("Use the new copy instead")
	w.WaitText(browser.ID("left-files"), "july.csv.gz")
	w.joinsTo(joinedHeader + "1,c1,5,Ann\n5,c3,9,Cy\n")
}
