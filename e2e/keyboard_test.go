//go:build !wasm

package e2e

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"mrjoin/e2e/internal/browser"
)

// These tests work the page by keyboard, and each step fails if the one before has lost the focus.

const space = " "

func saveByKeyboard(t *testing.T, p *browser.Page, button string) string {
	t.Helper()
	return contentOf(t, p.Download(func() { p.Use(button, kb.Enter) }))
}

func joinByKeyboard(t *testing.T, p *browser.Page) string {
	t.Helper()
	p.Wait(browser.ID("run"))
	p.Use("Join", kb.Enter)
	p.Wait("#result:focus")
	return saveByKeyboard(t, p, "Download CSV")
}

func TestKeyboardBringsTablesIn(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.TabTo("Choose a file: right")
	p.UseFileDialog("Choose a file: left", fileOf(t, "wrong.csv", "1,2\n3,4\n"))
	p.Use("It has no header", kb.Enter)
	p.WaitText(browser.ID("left-preview"), "column_1")
	p.Use("Remove", kb.Enter)
	p.WaitFocus("Choose a file: left")

	p.UseFileDialog("A folder", filepath.Dir(fileOf(t, "part-00000", "id,w\n1,x\n")))
	p.UseFileDialog("Add files", fileOf(t, "more.csv", "id,w\n2,y\n"))
	p.Use("Paste cells", kb.Enter)
	p.Keys("id,v" + kb.Enter + "2,b" + kb.Tab)
	p.WaitText(browser.ID("right-preview"), "2b")
	p.Use("Swap the tables", kb.Enter)
	wantIn(t, joinByKeyboard(t, p), "id,v,w\n2,b,y\n")
}

func TestKeyboardMendsHowAFileIsRead(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.UseFileDialog("Choose a file: left", fileOf(t, "odd.txt", "id^city\n1^\xb1\xb1\xbe\xa9\n"), fileOf(t, "right.tsv", "id\tw\n1\t\"x\n"))
	p.Use("Simplified Chinese", kb.Enter)
	p.Use("Read as", kb.Enter)
	p.Use("Or another character", "^"+kb.Enter)
	p.WaitText(browser.ID("left-preview"), "1北京")
	p.Wait(browser.ID("run"))
	p.Use("Join", kb.Enter)
	p.Use("Read its quotes as text", kb.Enter)
	wantIn(t, joinByKeyboard(t, p), "id,city,w\n1,北京,\"\"\"x\"\n")
}

func TestKeyboardChoosesAndCancelsAJoin(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.UseFileDialog("Choose a file: left", fileOf(t, "l.csv", "id,who\n1,AL\n2,zed\n"), fileOf(t, "r.csv", "id,name\n1,bo\n2,al\n"))
	p.Wait(browser.ID("run"))
	p.Use("Left: l.csv", "who")
	p.Use("Right: r.csv", "name")
	p.Use("Add another column", kb.Enter)
	p.Use("Remove this pair", kb.Enter)
	p.Use("Left: l.csv", "who")
	p.Use("Right: r.csv", "name")
	p.Use("How keys compare", kb.Enter)
	p.Use("Ignore upper and lower case", space)
	p.Use("All left rows", kb.ArrowRight)
	p.Use("How it ran", kb.Enter)
	p.Use("Strategy, mappers", kb.Enter)
	p.Use("StrategyAutomatic", "Reduce")
	p.Use("Reducers", "3")
	wantIn(t, joinByKeyboard(t, p), "\n1,AL,2\n")
	wantIn(t, p.Text(browser.ID("result-rows")), "1 row in")
	p.Use("How it ran", kb.Enter)
	p.WaitText(browser.ID("plan"), "Reduce-side")
	wantIn(t, p.Text(browser.ID("plan")), "3 reducers")

	interceptTasks(p, `() => {}`)
	p.Use("Join", kb.Enter)
	p.WaitFocus("Cancel")
	p.Keys(kb.Enter)
	p.Wait(browser.ID("run"))
	p.WaitFocus("Join")
}

func TestKeyboardUsesAResult(t *testing.T) {
	t.Parallel()
	left, right := fileOf(t, "orders.csv", "who,order\nAL,o1\nzed,o2\n"), fileOf(t, "people.csv", "who,city\nal,Rome\nbo,Oslo\n")
	p, _ := browser.OpenSite(t)
	p.UseFileDialog("Choose a file: left", left, right)
	joinByKeyboard(t, p)
	p.Use("Match them too", kb.Enter)
	p.Use("Unmatched right: 1", kb.Enter)
	wantIn(t, saveByKeyboard(t, p, "Download these rows"), "who,city,reason\nbo,Oslo,")
	p.Use("Save as", kb.Enter)
	wantIn(t, saveByKeyboard(t, p, "Excel workbook"), "xl/workbook.xml")
	p.Use("Back to the result", kb.Enter)
	p.Wait(`[title="Follow row 1"]`)
	p.Use("Rows", kb.ArrowLeft+kb.Enter)
	p.WaitText(browser.ID("way"), "AL,o1,Rome")
	p.Use("Let go", kb.Enter)

	p.Use("Do this again", kb.Enter)
	wantIn(t, saveByKeyboard(t, p, "Save a PySpark job"), "pyspark")
	recipe := fileOf(t, "recipe.json", saveByKeyboard(t, p, "Save the recipe"))
	p.Use("Join another table", kb.Enter)
	p.WaitFocus("Choose a file: right")

	p.UseFileDialog("Open a recipe", recipe)
	p.UseFileDialog("Replace: left", left, right)
	wantIn(t, joinByKeyboard(t, p), "AL,o1,Rome\n")
	p.Use("Forget the recipe", kb.Enter)
	wantIn(t, joinByKeyboard(t, p), "AL,o1,\n")
}

func TestKeyboardArrangesColumns(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	wantSaved := func(want string) {
		t.Helper()
		if got, _, _ := strings.Cut(saveByKeyboard(t, p, "Download CSV"), "\n"); got != want {
			t.Errorf("the saved columns are %q, want %q", got, want)
		}
	}
	apply := func(ticked string) {
		t.Helper()
		p.Until(`[...document.querySelectorAll(".columns :checked")].map(e => e.labels[0].textContent).join() === ` + browser.Quote(ticked))
		p.Use("Apply", kb.Enter)
		wantSaved(ticked)
	}
	untick := func(name string) {
		p.Use("Columns", kb.Enter)
		p.Use(name, space)
	}
	p.Use("Employees and salaries", kb.Enter)
	joinByKeyboard(t, p)
	p.Use("Columns", kb.Enter)
	p.Use("Move salary earlier", kb.Enter)
	p.WaitText(".columns li:nth-child(2):focus-within", "salary")
	p.Keys(kb.Enter)
	p.WaitFocus("salary")
	apply("salary,company,employee")
	untick("salary")
	apply("company,employee")
	untick("company")
	apply("employee")
	untick("employee")
	p.Use("Apply", kb.Enter)
	p.WaitText("dialog .problem", "Tick at least one column.")
	p.Keys(kb.Escape)
	wantIn(t, saveByKeyboard(t, p, "Download CSV"), "employee\ndavid\n")
	p.Use("Remove: Show only", kb.Enter)
	wantSaved("company,employee,salary")
}

func TestKeyboardTakesALesson(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Prefer(false, true)
	p.Use("Learn how it works", kb.Enter)
	p.TabTo("Next")
	// Presses past the last step must not turn back.
	for range 9 {
		p.Keys(kb.Enter)
	}
	p.WaitText(browser.ID("lesson-position"), "Step 8 of 8")
	p.Use("Back", kb.Enter)
	p.Use("Just show me", kb.Enter)
	p.Use("Reducers", "5")
	p.Use("Edit the tables", kb.Enter)
	p.Use("employees.csv, row 9, employee", "zoe"+kb.Enter)
	p.Use("Remove row 4 of salaries.csv", kb.Enter)
	p.WaitText(browser.ID("stage"), "xxx,zoe,null")
	p.WaitText(browser.ID("stage-sentence"), "in 5 parts")
	p.Use("Copy link", kb.Enter)
	wantIn(t, browser.Eval[string](p, `document.querySelector('[data-testid="lesson-link"]').value`), "reducers=5")
	p.Use("Reset the tables", kb.Enter)
	p.WaitText(browser.ID("stage"), "xxx,aaa,null")

	p.Use("Row", "9"+kb.Enter)
	p.WaitText(browser.ID("way"), "xxx,aaa,null")
	p.Use("Step back", kb.Enter)
	p.Use("Speed", kb.ArrowDown)
	wantIn(t, saveByKeyboard(t, p, "Save as SVG"), "<svg")
	p.Use("Full screen", kb.Enter)
	p.Use("Leave full screen", kb.Enter)
	p.Until("!document.fullscreenElement")
}

func TestKeyboardKillsAWorker(t *testing.T) {
	t.Parallel()
	p, address := browser.OpenSite(t)
	p.Open(address + "#lesson=5&step=3&v=1&mappers=2&reducers=2")
	p.Use("Just show me", kb.Enter)
	p.WaitText(browser.ID("worker-task-1"), "map left 0")
	p.WaitFocus("Kill worker 1")
	p.Keys(kb.Enter)
	p.WaitText(browser.ID("drill-news"), "Worker 1 was killed")
}
