//go:build !wasm

package e2e

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

// stockWorkbook has its table on the second sheet, with keys that a number format pads with zeros.
func stockWorkbook(t *testing.T) string {
	t.Helper()
	book := excelize.NewFile()
	noError(t, book.SetCellStr("Sheet1", "A1", "Notes"))
	_, err := book.NewSheet("Stock")
	noError(t, err)
	for i, row := range [][]any{{"sku", "item"}, {7, "kettle"}, {42, "=mug"}, {99, "tray"}} {
		noError(t, book.SetSheetRow("Stock", fmt.Sprint("A", i+1), &row))
	}
	padded, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("0000")})
	noError(t, err)
	noError(t, book.SetCellStyle("Stock", "A2", "A4", padded))
	path := filepath.Join(t.TempDir(), "stock.xlsx")
	noError(t, book.SaveAs(path))
	return path
}

func TestANearMissBetweenAWorkbookAndASemicolonFile(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Drop(browser.ID("left-zone"), stockWorkbook(t), fileOf(t, "prices.csv", "sku;price\n7;1,50\n42;2,25\n5;9,00\n"))
	p.Set(browser.ID("left-zone"), "Sheet", "Stock")
	p.Join()
	wantIn(t, p.Text(browser.ID("near-miss")), "2 unmatched left keys", "leading zeros", "0007 ≈ 7")
	wantIn(t, p.Text(browser.ID("no-match")), "0042", "42")
	p.Click(browser.ID("apply-rule"))
	p.WaitText(browser.ID("grid"), "2,25")
	wantIn(t, p.TextIn(browser.DoThisAgain, browser.ID("command")), "--keys number", "--left-sheet Stock")

	p.Press("Save as")
	p.Click(browser.ID("with-report"))
	book, err := excelize.OpenFile(p.Save("download-xlsx"))
	noError(t, err)
	for sheet, want := range map[string][][]string{
		"Result":          {{"sku", "item", "price"}, {"0007", "kettle", "1.50"}, {"0042", "=mug", "2.25"}, {"0099", "tray"}},
		"Unmatched left":  {{"sku", "item", "reason"}, {"0099", "tray", notIn("0099", "prices.csv")}},
		"Unmatched right": {{"sku", "price", "reason"}, {"5", "9.00", notIn("5", "stock.xlsx")}},
	} {
		if got, err := book.GetRows(sheet); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %q (%v), want %q", sheet, got, err, want)
		}
	}
	summary, err := book.GetRows("Summary")
	noError(t, err)
	wantIn(t, fmt.Sprint(summary), "[Matched rows 2 2]")
}

func TestTheUserPicksTheEncodingThatReadsRight(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	// The bad bytes lie far past the preview.
	p.Load(fileOf(t, "gbk.csv", "id,city\n"+strings.Repeat("0,y\n", 200_000)+"1,\xb1\xb1\xbe\xa9\n"), fileOf(t, "right.csv", "id,w\n1,x\n"))
	p.Click(browser.ID("kind-inner"))
	failsWith(t, p, "gbk.csv", "line 200002")
	wantIn(t, p.Text(".readings"), "1,北京", "1,±±¾©")
	p.Press("Simplified Chinese")
	p.Join()
	wantFile(t, p.Save("download"), "id,city,w\n1,北京,x\n")
}

func TestReadingCanBeChangedAndCellsPasted(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Choose(browser.ID("left-file"), fileOf(t, "odd.txt", "exported today\n1^a\n2^b\n"))
	zone := browser.ID("left-zone")
	p.Press("Read as")
	p.Set(zone, "Lines to skip", "1")
	p.Set(zone, "Or another character", "^")
	p.Press("The first row is a header")
	p.WaitText(browser.ID("grid"), "column_1column_211a22b")
	p.Exec(`const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", "id\tname\r\n2\tSmith, Jo\r\n1\tLee\r\n");
		document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}))`)
	p.Join()
	wantFile(t, p.Save("download"), "column_1,column_2,name\n1,a,Lee\n2,b,\"Smith, Jo\"\n")
}

func TestAnExplosionIsStoppedAndFirstMatchOffered(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Load(fileOf(t, "l.csv", "id,v\n"+strings.Repeat("same,a\n", 1200)), fileOf(t, "r.csv", "id,w\n"+strings.Repeat("same,b\n", 1000)))
	failsWith(t, p, "1,200,000 rows", `"same"`)
	p.Press("Go on anyway")
	p.WaitText(browser.ID("result-rows"), "1,200,000 rows")

	p.Set("#result", "Go to row", "1199000")
	topRow := browser.ID("grid") + " tbody th"
	p.WaitText(topRow, "1,199,000")
	p.Exec(`document.querySelector(".grid").scrollTop = 1e9`)
	p.WaitText(browser.ID("grid"), "1,200,000sameab")
	p.Exec(`document.querySelector(".grid").focus()`)
	p.Keys(kb.ArrowUp)
	p.WaitText(browser.ID("grid")+" tr:has(.cursor) th", "1,198,999")

	p.Show(browser.Tables)
	p.Click(`[aria-label="Remove: Go on however many rows repeated keys make"]`)
	failsWith(t, p, "1,200,000 rows")
	p.Press("Use the first match only")
	p.WaitText(browser.ID("result-rows"), "1,200 rows")
}

func TestUnmatchedRowsChainingAndRecipes(t *testing.T) {
	t.Parallel()
	left, right := fileOf(t, "orders.csv", "order,who\no1,AL\no2,zed\n"), fileOf(t, "people.csv", "name,city\nal,Rome\nbo,Oslo\n")
	p, address := browser.OpenSite(t)
	p.Load(left, right)
	p.Press("How keys compare")
	p.Press("Ignore upper and lower case")
	p.Join()
	p.Click(`[aria-label="Unmatched right: 1"]`)
	wantFile(t, p.Save("download-unmatched"), "name,city,reason\nbo,Oslo,"+asCell(notIn("bo", "orders.csv"))+"\n")
	p.Press("Back to the result")
	p.Press("Columns")
	p.Click(`[aria-label="Move city earlier"]`)
	p.Press("Apply")
	const arranged = "order,city,who\no1,Rome,AL\no2,,zed\n"
	wantFile(t, p.Save("download"), arranged)
	p.Show(browser.DoThisAgain)
	link := browser.Eval[string](p, `document.querySelector('[data-testid="recipe-link"]').value`)
	recipe := fileOf(t, "recipe.json", contentOf(t, p.Save("save-recipe")))

	p.Click(browser.ID("chain"))
	p.WaitText(browser.ID("left-zone"), "The result so far")
	p.Choose(browser.ID("right-file"), fileOf(t, "cities.csv", "city,country\nRome,Italy\n"))
	p.Join()
	wantFile(t, p.Save("download"), "order,city,who,country\no1,Rome,AL,Italy\no2,,zed,\n")

	for _, open := range []func(*browser.Page){
		func(tab *browser.Page) { tab.Open(link) },
		func(tab *browser.Page) { tab.Open(address); tab.Choose(browser.ID("recipe-file"), recipe) },
	} {
		tab := p.NewTab()
		open(tab)
		tab.WaitText("main", "come from the recipe")
		tab.Load(left, right)
		tab.Join()
		wantFile(t, tab.Save("download"), arranged)
	}
	if got := shell.Run(t, t.TempDir(), browser.Command(), "join", left, right, "--recipe", recipe, "-q"); got != arranged {
		t.Errorf("the command gives %q for the page's recipe", got)
	}
}
