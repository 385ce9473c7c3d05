//go:build !wasm

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

func TestAChoiceOfColumnsDropsNoNewOnes(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.Press("Columns")
	w.Press("sku")
	w.clickNamed("Move amount earlier")
	w.submit()
	w.wantResult("order,amount,customer,name,city\n1,10.50,c1,Ann,Ulm\n2,200,c2,Bo,Hof\n3,35,c9,,\n4,7,c1,Ann,Ulm\n5,99.25,c3,Cy,Ulm\n")

	w.put("right", "clients.csv")
	w.joinsTo("order,amount,customer,name,phone\n1,10.50,c1,Anna,555\n2,200,c2,Bob,556\n3,35,c9,,\n4,7,c1,Anna,555\n5,99.25,c3,,\n")

	// Any column of quite other tables could be the hidden one.
	w.put("left", "staff.csv")
	w.put("right", "teams.csv")
	w.WaitText(browser.ID("key-trouble"), "none of the columns that were shown is there now")
	w.Click(`[aria-label^="Remove: Show only"]`)
	w.joinsTo("person,team,floor\nAnn,t1,first\nAnn,t1,second\nBo,t2,third\n")
}

func TestTheRightColumnsComeBackAfterAnAntiJoin(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	joinAs := func(kind, want string) {
		t.Helper()
		w.show("Tables")
		w.Click(browser.ID("kind-" + kind))
		w.joinsTo(want)
	}
	w.fromMenu("sku", "Hide")
	joinAs("anti", "order,customer,amount\n3,c9,35\n")
	joinAs("left", "order,customer,amount,name,city\n1,c1,10.50,Ann,Ulm\n2,c2,200,Bo,Hof\n3,c9,35,,\n4,c1,7,Ann,Ulm\n5,c3,99.25,Cy,Ulm\n")

	// A choice that is made while the right columns are away says nothing about them.
	joinAs("anti", "order,customer,amount\n3,c9,35\n")
	w.fromMenu("amount", "Hide")
	joinAs("left", "order,customer,name,city\n1,c1,Ann,Ulm\n2,c2,Bo,Hof\n3,c9,,\n4,c1,Ann,Ulm\n5,c3,Cy,Ulm\n")
}

func TestTheFirstMatchOnlyEndsWithItsTables(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"lands.csv": "code\nPE\nNO\n", "years.csv": "code,year\nPE,2000\nPE,2000\nNO,2000\n",
		"staff.csv": smallShop["staff.csv"], "teams.csv": smallShop["teams.csv"]})
	w.load("lands.csv", "years.csv")
	w.Join()
	w.Press("Use the first match only")
	w.wantSteps("Use only the first match")
	w.wantResult("code,year\nPE,2000\nNO,2000\n")

	w.load("staff.csv", "teams.csv")
	w.wantSteps()
	w.joinsTo("person,team,floor\nAnn,t1,first\nAnn,t1,second\nBo,t2,third\n")
}

func TestGoingOnAnywayHoldsOnlyForItsTables(t *testing.T) {
	t.Parallel()
	oneKey := func(rows int) string { return "k\n" + strings.Repeat("x\n", rows) }
	w := openWorkbench(t, map[string]string{"a.csv": oneKey(1000), "b.csv": oneKey(1001), "c.csv": oneKey(2000), "d.csv": oneKey(3000)})
	w.load("a.csv", "b.csv")
	failsWith(t, w.Page, "1,001,000 rows")
	w.Press("Go on anyway")
	w.wantSteps("Go on however many rows repeated keys make")
	w.wantDownload(oneKey(1_001_000))
	w.show("Do this again")
	link := browser.Eval[string](w.Page, `document.querySelector('[data-testid="recipe-link"]').value`)

	w.put("right", "d.csv")
	failsWith(t, w.Page, "3,000,000 rows")

	tab := w.inNewTab(link)
	tab.WaitText(".sidebar", "These steps come from the recipe")
	tab.load("c.csv", "d.csv")
	failsWith(t, tab.Page, "6,000,000 rows")
}

func TestTheRecipeHasTheKindThatIsOnScreen(t *testing.T) {
	t.Parallel()
	w := joinedSmallShop(t)
	w.show("Tables")
	w.Click(browser.ID("kind-anti"))
	w.WaitText(".doing", "The steps have changed")
	if w.Has(browser.ID("download")) {
		t.Error("the left join's rows are offered as the anti join's")
	}
	w.show("Do this again")
	wantIn(t, w.Text(browser.ID("command")), "--how anti")
	got := shell.Run(t, w.dir, browser.Command(), "join", "orders.csv", "customers.csv", "--recipe", w.Save("save-recipe"))
	if want := "order,customer,sku,amount\n3,c9,p1,35\n"; got != want {
		t.Errorf("the recipe gives %q, want %q", got, want)
	}
}

func TestAClickOnAPreviewsHeaderChoosesTheKey(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"trips.csv": "code,via\nA,B\nB,C\nC,X\nA,X\n", "ports.csv": "code,alias,town\nA,C,Ulm\nB,Y,Hof\nC,Z,Aue\n"})
	w.load("trips.csv", "ports.csv")
	w.WaitText(browser.ID("match-rate"), "100%")
	w.Click(browser.ID("left-preview") + " th:nth-child(2) button")
	w.WaitText(browser.ID("steps"), "where via = code")
	w.WaitText(browser.ID("match-rate"), "50%")
	w.Click(browser.ID("right-preview") + " th:nth-child(2) button")
	w.WaitText(browser.ID("match-rate"), "25%")
	w.waitEqual(w.textsOf(`.preview th [aria-pressed="true"]`), []string{"via", "alias"})
	w.WaitText(browser.ID("runners-up"), "Use code = code 100%")
	w.joinsTo("code,via,code_right,town\nA,B,,\nB,C,A,Ulm\nC,X,,\nA,X,,\n")
}

func TestTheMatchRateIsNotMisledByTheHeadOfASortedTable(t *testing.T) {
	t.Parallel()
	// The first tenth of the left rows, well over a preview's worth, has no partner.
	const rows, unmatched = 200_000, 20_000
	w := openWorkbench(t, map[string]string{
		"left.csv":  linesOfTable("id,note", rows, func(i int) string { return fmt.Sprintf("k%06d,some words", i) }),
		"right.csv": linesOfTable("id,size", rows-unmatched, func(i int) string { return fmt.Sprintf("k%06d,%d", i+unmatched, i%9) })})
	w.load("left.csv", "right.csv")
	w.WaitText(browser.ID("match-rate"), "%")
	said := w.Text(browser.ID("match-rate"))
	if rate := browser.Eval[int](w.Page, `+`+browser.Quote(said)+`.match(/(\d+)%/)[1]`); rate < 87 || rate > 93 {
		t.Errorf("90%% of the rows match, and the page says %q", said)
	}
}
