//go:build !wasm

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

// workbench drives the page by the words that it shows. Files go by their names in dir.
type workbench struct {
	*browser.Page
	t            *testing.T
	dir, address string
}

func openWorkbench(t *testing.T, files map[string]string) *workbench {
	t.Helper()
	return openWorkbenchIn(t, browser.Start(t), files)
}

func openWorkbenchIn(t *testing.T, p *browser.Page, files map[string]string) *workbench {
	t.Helper()
	return &workbench{p, t, folderOf(t, files), p.OpenSite()}
}

// inNewTab opens an address in a tab that shares no steps with this one.
func (w *workbench) inNewTab(address string) *workbench {
	w.t.Helper()
	tab := &workbench{w.NewTab(), w.t, w.dir, w.address}
	tab.Open(address)
	return tab
}

// smallShop has an order without a customer, a customer without an order, and next month's files.
var smallShop = map[string]string{
	"orders.csv":    "order,customer,sku,amount\n1,c1,p1,10.50\n2,c2,p2,200\n3,c9,p1,35\n4,c1,p2,7\n5,c3,p3,99.25\n",
	"customers.csv": "customer,name,city\nc1,Ann,Ulm\nc2,Bo,Hof\nc3,Cy,Ulm\nc4,Di,Aue\n",
	"products.csv":  "sku,category\np1,Garden\np2,Kitchen\np3,Garden\n",
	"clients.csv":   "customer,phone,name\nc1,555,Anna\nc2,556,Bob\n",
	"staff.csv":     "person,team\nAnn,t1\nBo,t2\n",
	"teams.csv":     "team,floor\nt1,first\nt1,second\nt2,third\n",
}

const smallShopJoined = "order,customer,sku,amount,name,city\n" +
	"1,c1,p1,10.50,Ann,Ulm\n2,c2,p2,200,Bo,Hof\n3,c9,p1,35,,\n4,c1,p2,7,Ann,Ulm\n5,c3,p3,99.25,Cy,Ulm\n"

// joinedSmallShop shows the result of orders.csv and customers.csv.
func joinedSmallShop(t *testing.T) *workbench {
	t.Helper()
	w := openWorkbench(t, smallShop)
	w.joinSmallShop()
	return w
}

func (w *workbench) joinSmallShop() {
	w.t.Helper()
	w.load("orders.csv", "customers.csv")
	w.Join()
	w.WaitText(browser.ID("grid"), "Ann")
}

// linesOfTable makes a file of a header and some rows.
func linesOfTable(header string, rows int, row func(i int) string) string {
	lines := []string{header}
	for i := range rows {
		lines = append(lines, row(i))
	}
	return strings.Join(lines, "\n") + "\n"
}

// workbook writes an xlsx file. sheets alternate names and comma-separated cells.
func (w *workbench) workbook(name string, sheets ...string) {
	w.t.Helper()
	book := excelize.NewFile()
	for i := 0; i < len(sheets); i += 2 {
		_, err := book.NewSheet(sheets[i])
		noError(w.t, err)
		for number, line := range strings.Fields(sheets[i+1]) {
			noError(w.t, book.SetSheetRow(sheets[i], fmt.Sprint("A", number+1), new(strings.Split(line, ","))))
		}
	}
	noError(w.t, book.DeleteSheet("Sheet1"))
	noError(w.t, book.SaveAs(w.path(name)))
}

func (w *workbench) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workbench) paths(names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, w.path(name))
	}
	return paths
}

// put picks a file for the "left" or the "right" table, and waits until it stands there.
func (w *workbench) put(side, name string) {
	w.t.Helper()
	w.Choose(browser.ID(side+"-file"), w.path(name))
	w.WaitText(browser.ID(side+"-zone")+" .file-name", filepath.Base(name))
}

func (w *workbench) load(left, right string) {
	w.t.Helper()
	w.put("left", left)
	w.put("right", right)
	w.Wait(browser.ID("run"))
}

// lookUp joins the result with one more table.
func (w *workbench) lookUp(name string) {
	w.t.Helper()
	w.Click(browser.ID("chain"))
	w.WaitText(browser.ID("left-zone"), "The result so far")
	w.put("right", name)
	w.Join()
}

// dropAnywhere drops files beside the zones.
func (w *workbench) dropAnywhere(names ...string) {
	w.t.Helper()
	w.Drop("header.top", w.paths(names)...)
}

func (w *workbench) named(label string) string { return "[aria-label=" + browser.Quote(label) + "]" }

// clickNamed clicks a control by its aria-label.
func (w *workbench) clickNamed(label string) { w.t.Helper(); w.Click(w.named(label)) }

// selectNamed picks an option in a list that has an aria-label.
func (w *workbench) selectNamed(label, option string) {
	w.t.Helper()
	w.selectIn(w.named(label), option)
}

func (w *workbench) selectIn(list, option string) {
	w.t.Helper()
	w.Wait(list)
	w.Exec(`(e => { e.value = [...e.options].find(o => o.text === ` + browser.Quote(option) + `).value;
		e.dispatchEvent(new Event("change", {bubbles: true})) })(document.querySelector(` + browser.Quote(list) + `))`)
	w.Redraw()
}

func (w *workbench) waitGone(selector string) {
	w.t.Helper()
	w.Until("!document.querySelector(" + browser.Quote(selector) + ")")
}

func (w *workbench) waitView(name string) {
	w.t.Helper()
	w.WaitText(".tabs [aria-current]", name)
}

func (w *workbench) show(view string) { w.t.Helper(); w.Press(view); w.waitView(view) }

// submit sends the panel that is open.
func (w *workbench) submit() {
	w.t.Helper()
	w.Click("dialog [type=submit]")
	w.waitGone("dialog[open]")
}

// header is the selector of a column's header in the grid.
func (w *workbench) header(column string) string {
	return ".grid thead [title=" + browser.Quote(column) + "]"
}

// fromMenu takes an item of a column's menu.
func (w *workbench) fromMenu(column, item string) {
	w.t.Helper()
	w.Click(w.header(column) + "[aria-haspopup]")
	w.Wait("dialog[open] .menu")
	w.Press(item)
}

func (w *workbench) filter(column, test, value string) {
	w.t.Helper()
	w.fromMenu(column, "Filter…")
	w.Set("dialog", "Test", test)
	w.Set("dialog", "Value", value)
	w.submit()
}

func (w *workbench) rename(column, name string) {
	w.t.Helper()
	w.fromMenu(column, "Rename…")
	w.Set("dialog", "New name", name)
	w.submit()
}

// waitEqual waits for a JavaScript expression to have a value, and tells the last one if it never does.
func (w *workbench) waitEqual(expression string, want any) {
	w.t.Helper()
	wanted, err := json.Marshal(want)
	noError(w.t, err)
	got := browser.Eval[string](w.Page, fmt.Sprintf(`(async () => {
		const want = JSON.stringify(%s), end = performance.now() + %d;
		for (;; await new Promise(requestAnimationFrame)) {
			const got = String(JSON.stringify(await (%s)));
			if (got === want) return "";
			if (performance.now() > end) return got;
		} })()`, wanted, (w.Patience*3/4).Milliseconds(), expression))
	if got != "" {
		w.t.Fatalf("got %.600s, want %.600s\nin: %s\npage: %.1500s", got, wanted, expression, w.Text("main"))
	}
}

func (w *workbench) textsOf(selector string) string {
	return "[...document.querySelectorAll(" + browser.Quote(selector) + ")].map(e => e.textContent)"
}

// wantSteps waits for the list of steps to have just these lines, beside the joins and the tables themselves.
func (w *workbench) wantSteps(lines ...string) {
	w.t.Helper()
	w.waitEqual(w.textsOf(browser.ID("steps")+" li:not(.join-step, .table-step) > .line > .words"), append([]string{}, lines...))
}

// wantGrid waits for the grid to draw just these cells, spelled as CSV without quotes.
func (w *workbench) wantGrid(want string) {
	w.t.Helper()
	w.waitEqual(`[...document.querySelectorAll(".grid tr")].map(row =>
		[...row.querySelectorAll("[aria-colindex]")].slice(1).map(cell => cell.textContent).join() + "\n").join("")`, want)
}

func (w *workbench) wantDownload(want string) { w.t.Helper(); wantFile(w.t, w.Save("download"), want) }

// wantResult checks the grid and then the download.
func (w *workbench) wantResult(want string) { w.t.Helper(); w.wantGrid(want); w.wantDownload(want) }

func (w *workbench) joinsTo(want string) { w.t.Helper(); w.Join(); w.wantDownload(want) }

// wantFromCommand checks the download, and that the shown command writes the same.
func (w *workbench) wantFromCommand(output, want string) {
	w.t.Helper()
	w.Wait(browser.ID("download"))
	w.show("Do this again")
	wantFile(w.t, downloadAsTheCommandWrites(w.t, w.Page, w.dir, output), want)
	w.show("Result")
}
