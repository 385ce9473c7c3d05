//go:build !wasm

package e2e

import (
	"fmt"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

// cell is the selector of a cell of the grid. Both count from 1, without the header and the row numbers.
func (w *workbench) cell(row, column int) string {
	return fmt.Sprintf(`.grid [aria-rowindex="%d"] [aria-colindex="%d"]`, row+1, column+1)
}

func (w *workbench) keysWith(modifier kb.Modifier, keys string) {
	w.t.Helper()
	w.Do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifier)))
	w.Redraw()
}

func (w *workbench) enter() { w.t.Helper(); w.strike("Enter", "\r") }

// strike presses a key as a keyboard does. Keys sends the character apart from the key, so it would reach whatever has just opened.
func (w *workbench) strike(key, text string) {
	w.t.Helper()
	for _, event := range []input.DispatchKeyEventParams{{Type: "keyDown", Key: key, Text: text}, {Type: "keyUp", Key: key}} {
		_, err := chromedp.Call(w.Ctx, input.DispatchKeyEvent, event)
		noError(w.t, err)
	}
	w.Redraw()
}

// mouse sends one event of the left button.
func (w *workbench) mouse(event input.DispatchMouseEventType, at [2]float64, clicks int64) {
	w.t.Helper()
	_, err := chromedp.Call(w.Ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: event, X: at[0], Y: at[1], Button: "left", ClickCount: clicks})
	noError(w.t, err)
	w.Redraw()
}

func (w *workbench) middleOf(selector string) [2]float64 {
	w.t.Helper()
	w.Wait(selector)
	return browser.Eval[[2]float64](w.Page, `(r => [r.x + r.width / 2, r.y + r.height / 2])(document.querySelector(`+browser.Quote(selector)+`).getBoundingClientRect())`)
}

// waitUncovered waits until the middle of an element is in the window, with nothing over it.
func (w *workbench) waitUncovered(selector string) {
	w.t.Helper()
	w.Until(`(e => (r => e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(e.getBoundingClientRect()))
		(document.querySelector(` + browser.Quote(selector) + `))`)
}

func (w *workbench) wantRowCount(text string) {
	w.t.Helper()
	w.waitEqual(w.textsOf(browser.ID("shown-rows")), []string{text})
}

func (w *workbench) clearSearch() {
	w.t.Helper()
	w.Click(browser.ID("search"))
	w.Exec("document.activeElement.select()")
	w.Keys(kb.Backspace)
}

func TestTheSearchCoversAllRowsAsYouType(t *testing.T) {
	t.Parallel()
	notes := map[int]string{20_000: "Needy", 29_998: "a NEEDLE here", 29_999: "needle"}
	w := openWorkbench(t, map[string]string{"towns.csv": "code,town\nt0,Ulm\nt1,Köln\nt2,Hof\n",
		"visits.csv": linesOfTable("visit,code,note", 30_000, func(i int) string { return fmt.Sprintf("v%d,t%d,%s", i, i%3, notes[i]) })})
	w.load("visits.csv", "towns.csv")
	w.Join()
	w.wantRowCount("30,000 rows")
	w.Click(browser.ID("search"))
	w.Keys("need")
	w.wantRowCount("3 of 30,000 rows")
	w.Keys("le")
	w.wantRowCount("2 of 30,000 rows")
	const needles = "visit,code,note,town\nv29998,t1,a NEEDLE here,Köln\nv29999,t2,needle,Hof\n"
	w.wantGrid(needles)
	w.waitEqual(w.textsOf(".grid mark"), []string{"NEEDLE", "needle"})
	w.waitEqual(w.textsOf(".grid tbody th"), []string{"29,999", "30,000"})
	wantFile(t, w.Download(func() { w.Press("Download these rows") }), needles)
	if lines := strings.Count(contentOf(t, w.Save("download")), "\n"); lines != 30_001 {
		t.Errorf("during a search, the whole result has %d lines", lines)
	}

	w.fromMenu("code", "Hide")
	w.wantGrid("visit,note,town\nv29998,a NEEDLE here,Köln\nv29999,needle,Hof\n")
	wantFile(t, w.Save("download-unmatched"), "visit,note,town\nv29998,a NEEDLE here,Köln\nv29999,needle,Hof\n")
	w.fromMenu("note", "Hide")
	w.wantRowCount("0 of 30,000 rows")
	w.WaitText("#result", `No row holds "needle" in the columns that are shown`)

	w.clearSearch()
	w.wantRowCount("30,000 rows")
	w.WaitText(w.cell(1, 1), "v0")
	w.Keys("KÖLN")
	w.wantRowCount("10,000 of 30,000 rows")
	w.Click(w.cell(1, 1))
	w.keysWith(kb.ModifierCtrl, kb.End)
	w.WaitText(w.cell(10_000, 1), "v29998")
}

func TestTheGridMarksUnmatchedRowsAndAlignsNumbers(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.show("Tables")
	w.Click(browser.ID("kind-full"))
	w.Join()
	w.waitEqual(`[...document.querySelectorAll(".grid .unmatched th")].map(e => e.ariaLabel)`,
		[]string{`3. No partner in "customers.csv"`, `6. No partner in "orders.csv"`})
	w.waitEqual(`[...document.querySelectorAll(".grid tbody tr")].map(row => row.querySelectorAll(".missing").length)`, []int{0, 0, 2, 0, 0, 3})
	w.WaitText(".grid-status", "No partner")

	// edges counts the different places at which the texts of a column start or end.
	edges := func(column int, edge string) string {
		return fmt.Sprintf(`new Set([...document.querySelectorAll('.grid td[aria-colindex="%d"]')].filter(e => e.textContent).map(e => {
			const range = new Range(); range.selectNodeContents(e); return Math.round(range.getBoundingClientRect().%s) })).size`, column+1, edge)
	}
	const amount, name = 4, 5
	w.waitEqual(edges(amount, "right"), 1)
	w.waitEqual(edges(name, "left"), 1)

	w.fromMenu("amount", "Sort descending")
	w.waitEqual(w.textsOf(".grid .unmatched td:nth-child(3)"), []string{"c9", "c4"})
	w.Wait(w.header("amount") + "[aria-sort]")
}

func TestTheGridKeepsItsKeyInViewAndItsPlaceAcrossTheLessons(t *testing.T) {
	t.Parallel()
	var header strings.Builder
	for i := range 40 {
		fmt.Fprintf(&header, ",detail_%d", i)
	}
	w := openWorkbench(t, map[string]string{"names.csv": "id,name\nk0,Ann\nk1,Bo\n",
		"wide.csv": linesOfTable("first,id"+header.String(), 2000, func(i int) string { return fmt.Sprintf("f,k%d", i) + strings.Repeat(",x", 40) })})
	w.load("wide.csv", "names.csv")
	w.Join()
	w.WaitText(w.cell(1, 2), "k0")
	w.Exec(`document.querySelector(".grid").scrollTo(1e6, 1000 * 28)`)
	wantPlace := func() {
		t.Helper()
		w.waitEqual(w.textsOf(".grid tbody tr:first-child th"), []string{"1,001"})
		w.waitUncovered(w.header("name"))
		w.waitUncovered(w.header("id"))
		w.WaitText(w.cell(1001, 2), "k1000")
		w.waitUncovered(w.cell(1001, 2))
	}
	wantPlace()
	w.Click(browser.ID("lesson"))
	w.Wait(browser.ID("lesson-run"))
	w.Press("Join")
	wantPlace()
	w.show("Tables")
	w.show("Result")
	wantPlace()
}

func TestCellsAreSelectedAndCopied(t *testing.T) {
	t.Parallel()
	// The headless shell does not let the page copy.
	w := openWorkbenchIn(t, browser.StartFull(t), smallShop)
	w.joinSmallShop()
	_, err := chromedp.CallBrowser(w.Ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
		Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"}, Setting: "granted"})
	noError(t, err)
	const clipboard = "navigator.clipboard.readText()"
	copies := func(want string) {
		t.Helper()
		w.keysWith(kb.ModifierCtrl, "c")
		w.waitEqual(clipboard, want)
	}
	w.Click(w.cell(2, 5))
	copies("Bo")

	from, to := w.middleOf(w.cell(1, 4)), w.middleOf(w.cell(2, 5))
	w.mouse("mousePressed", from, 1)
	w.mouse("mouseMoved", to, 0)
	w.mouse("mouseReleased", to, 1)
	w.waitEqual(w.textsOf(`.grid [aria-selected="true"]`), []string{"10.50", "Ann", "200", "Bo"})
	w.Press("Copy the cells")
	w.waitEqual(clipboard, "10.50\tAnn\n200\tBo")
	w.WaitText(".grid-status", "Copied 4 cells.")

	w.Click(w.cell(1, 1))
	w.Keys(kb.ArrowDown + kb.ArrowRight)
	w.keysWith(kb.ModifierShift, kb.ArrowDown+kb.ArrowRight)
	copies("c2\tp2\nc9\tp1")
	w.keysWith(kb.ModifierCtrl, "a")
	copies(strings.TrimSuffix(strings.ReplaceAll(smallShopJoined, ",", "\t"), "\n"))
}

func TestAHeadersMenuWorksByKeyboardAlone(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.Use("Rows", kb.ArrowUp+kb.End)
	w.enter()
	w.WaitText("dialog[open] h2", "city")
	w.Keys(kb.Escape)
	w.waitGone("dialog[open]")
	w.WaitFocus("Rows")

	open := func(keys string) {
		t.Helper()
		w.Wait(browser.ID("download"))
		w.WaitFocus("Rows")
		w.Keys(keys)
		w.enter()
		w.WaitFocus("Sort ascending")
	}
	open("")
	w.Use("Filter…", kb.Enter)
	w.WaitFocus("Value")
	w.Keys("ulm" + kb.Enter)
	w.wantRowCount("3 rows")
	open(kb.ArrowLeft)
	w.Use("Sort descending", kb.Enter)
	w.WaitText(w.cell(1, 5), "Cy")
	open("")
	w.Use("Rename…", kb.Enter)
	w.WaitFocus("New name")
	w.Keys(kb.End + "s" + kb.Enter)
	w.Wait(w.header("names"))
	open(kb.ArrowRight)
	w.Use("Hide", kb.Enter)
	w.waitGone(w.header("city"))
	wantFile(t, w.Download(func() { w.Use("Download CSV", kb.Enter) }), "order,customer,sku,amount,names\n5,c3,p3,99.25,Cy\n1,c1,p1,10.50,Ann\n4,c1,p2,7,Ann\n")
}

func TestEachCountOfTheReportOpensItsRows(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"left.csv": "id,v\na,1\nb,2\n,3\na,4\nx,5\n", "right.csv": "id,w\nb,6\ny,7\nb,8\na,9\n,10\n"})
	w.load("left.csv", "right.csv")
	w.Join()
	blank := asCell(`its "id" is blank`)
	counts := [][2]string{
		{"Matched left: 3", "id,v\na,1\nb,2\na,4\n"}, {"Matched right: 3", "id,w\nb,6\nb,8\na,9\n"},
		{"Unmatched left: 2", "id,v,reason\n,3," + blank + "\nx,5," + asCell(notIn("x", "right.csv")) + "\n"},
		{"Unmatched right: 2", "id,w,reason\ny,7," + asCell(notIn("y", "left.csv")) + "\n,10," + blank + "\n"},
		{"Blank keys left: 1", "id,v\n,3\n"}, {"Blank keys right: 1", "id,w\n,10\n"},
		{"Repeated keys left: 1", "id,v\na,1\na,4\n"}, {"Repeated keys right: 1", "id,w\nb,6\nb,8\n"},
	}
	for _, count := range counts {
		w.clickNamed(count[0])
		w.wantGrid(strings.NewReplacer(`""`, `"`, `"`, "").Replace(count[1]))
		wantFile(t, w.Save("download-unmatched"), count[1])
	}
	w.Press("Back to the result")
	w.wantResult("id,v,w\na,1,9\nb,2,6\nb,2,8\n,3,\na,4,9\nx,5,\n")
}

func TestThreeOfFiveThousandColumnsArePickedBeforeTheRunAndMoreAfter(t *testing.T) {
	t.Parallel()
	var header, row strings.Builder
	for i := range 4998 {
		fmt.Fprintf(&header, ",c%04d", i)
		fmt.Fprintf(&row, ",v%d", i)
	}
	w := openWorkbench(t, map[string]string{"wide.csv": "id" + header.String() + "\nk" + row.String() + "\n", "names.csv": "id,name\nk,Ann\n"})
	find := func(text string) {
		t.Helper()
		w.clickNamed("Find a column")
		w.Exec("document.activeElement.select()")
		w.Keys(text)
	}
	w.load("wide.csv", "names.csv")
	w.Press("Columns")
	w.WaitText("dialog", "5,000 of 5,000")
	w.Press("None")
	w.Click("dialog [type=submit]")
	w.WaitText("dialog [role=alert]", "Tick at least one column")
	for _, name := range []string{"id", "c4990", "name"} {
		find(name)
		w.waitEqual(w.textsOf("dialog li label"), []string{name})
		w.Click("dialog li label")
	}
	w.WaitText("dialog", "3 of 5,000")
	w.submit()
	w.Join()
	w.wantResult("id,c4990,name\nk,v4990,Ann\n")

	// The run left the other columns out, so it has to be made again.
	w.Press("Columns")
	find("c499")
	w.Press("All of these")
	w.WaitText("dialog", "10 of 5,000")
	w.submit()
	w.wantFromCommand("wide-joined.csv", "id,c4990,c4991,c4992,c4993,c4994,c4995,c4996,c4997,name\nk,v4990,v4991,v4992,v4993,v4994,v4995,v4996,v4997,Ann\n")

	w.Press("Columns")
	w.Press("All")
	w.submit()
	w.wantSteps()
	w.wantDownload("id" + header.String() + ",name\nk" + row.String() + ",Ann\n")
}
