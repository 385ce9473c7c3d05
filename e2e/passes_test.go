//go:build !wasm

package e2e

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

// pass is the selector of one of a join's passes, counted from 1.
func pass(number int) string { return browser.ID(fmt.Sprint("pass-", number)) }

// addPass starts the pass of that number with one pair.
func (w *workbench) addPass(number int, left, relation, right string) {
	w.t.Helper()
	w.Press("Then match the rest by…")
	w.relate(pass(number)+" "+line("1"), left, relation, right)
}

// tickRule opens the rules of a pass's first pair, and ticks one.
func (w *workbench) tickRule(number int, rule string) {
	w.t.Helper()
	w.Click(pass(number) + " summary")
	w.Press(rule)
	w.Click(pass(number) + " summary")
}

func (w *workbench) wantReportLines(rows string, lines ...string) {
	w.t.Helper()
	w.waitEqual(`[...document.querySelectorAll(`+browser.Quote(rows)+`)]
		.map(row => [...row.cells].map(cell => cell.textContent).join(" "))`, lines)
}

// wantWorkbookWithReport checks all sheets but the summary, and that the shown command writes the same. It returns the summary.
func (w *workbench) wantWorkbookWithReport(output string, want ...string) (summary string) {
	w.t.Helper()
	w.Press("Save as")
	w.Click(browser.ID("with-report"))
	got := cellsOfWorkbook(w.t, w.Save("download-xlsx"))
	if len(got) != len(want)+1 || !slices.Equal(got[:len(want)], want) {
		w.t.Fatalf("the sheets are %q, want %q", got, want)
	}
	shell.Run(w.t, w.dir, "sh", "-c", w.TextIn(browser.DoThisAgain, browser.ID("command")))
	if byCommand := cellsOfWorkbook(w.t, w.path(output)); !slices.Equal(byCommand, got) {
		w.t.Errorf("the command's sheets are %q, and the page's %q", byCommand, got)
	}
	return got[len(want)]
}

// sheetOf spells a CSV text as cellsOfWorkbook does a sheet, whose rows end at their last filled cell.
func sheetOf(t *testing.T, name, text string) string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	noError(t, err)
	for i := range rows {
		for rows[i][len(rows[i])-1] == "" {
			rows[i] = rows[i][:len(rows[i])-1]
		}
	}
	return fmt.Sprint(name, " ", rows)
}

func TestABankIsReconciledFromFilesToTheWorkbook(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "bank.csv", `Booked,Description,Paid out,Paid in
2025-04-02,Rent April,"1,200.00",
2025-04-03,Card payment,4.50,
2025-04-04,Card payment,4.50,
2025-04-07,Card payment,4.50,
2025-04-11,Transfer in,,"2,450.00"
2025-04-24,Transfer in,,"1,026.10"
2025-04-28,Account fee,15.00,
`, "ledger.csv", `Entry,Date,Memo,Debit,Credit
L1,2025-04-01,Office rent,,1200
L2,2025-04-03,Coffee,,4.5
L3,2025-04-06,Coffee,,4.5
L4,2025-04-09,Invoice 1042,2450,
L5,2025-04-15,Invoice 1043,120.1,
L6,2025-04-17,Invoice 1044,906,
L7,2025-04-22,Cheque 311,,89.9
`)
	withinDays := func(number int, button, relation, days string) {
		w.Click(pass(number) + " " + button)
		w.relate(pass(number)+" "+line("2"), "Booked", relation, "Date")
		w.Set(pass(number), "Within", days)
	}
	w.relate(line("1"), "Paid out", "is equal to", "Credit")
	w.tickRule(1, "As amounts")
	withinDays(1, ".additions button", "is nearest to", "3")
	w.addPass(2, "Paid in", "is equal to", "Debit")
	w.tickRule(2, "As amounts")
	withinDays(2, ".additions button", "is nearest to", "3")
	w.addPass(3, "Paid in", "is the sum of several", "Debit")
	withinDays(3, ".reach button", "is near", "14")
	w.Click(browser.ID("kind-full"))
	w.Join()
	const want = `Booked,Description,Paid out,Paid in,Entry,Date,Memo,Debit,Credit,match_pass
2025-04-02,Rent April,"1,200.00",,L1,2025-04-01,Office rent,,1200,1
2025-04-03,Card payment,4.50,,L2,2025-04-03,Coffee,,4.5,1
2025-04-04,Card payment,4.50,,,,,,,
2025-04-07,Card payment,4.50,,L3,2025-04-06,Coffee,,4.5,1
2025-04-11,Transfer in,,"2,450.00",L4,2025-04-09,Invoice 1042,2450,,2
2025-04-24,Transfer in,,"1,026.10",L5,2025-04-15,Invoice 1043,120.1,,3
2025-04-24,Transfer in,,"1,026.10",L6,2025-04-17,Invoice 1044,906,,3
2025-04-28,Account fee,15.00,,,,,,,
,,,,L7,2025-04-22,Cheque 311,,89.9,
`
	w.wantFromCommand("bank-joined.csv", want)
	w.wantReportLines(".match-report .part", "in pass 1 3 3", "in pass 2 1 1", "in pass 3 1 2")
	w.wantReportLines(browser.ID("amounts")+" tbody tr",
		"Paid out 1,209.00 19.50", "Paid in 3,476.10 0.00", "Credit 1,209.00 89.90", "Debit 3,476.10 0.00")

	const (
		taken     = `the rows of ledger.csv for "4.50" that are near enough have other partners; its "Paid in" is blank`
		noCredit  = `"15.00" is not in ledger.csv; its "Paid in" is blank`
		noPayment = `"89.9" is not in bank.csv; its "Debit" is blank`
	)
	w.Press("See the left ones, and why")
	w.WaitText(browser.ID("grid"), noCredit)
	wantIn(t, contentOf(t, w.Save("download-unmatched")), "Booked,Description,Paid out,Paid in,reason\n", "2025-04-28,Account fee,15.00,,")
	w.clickNamed("Unmatched right: 1")
	w.WaitText(browser.ID("grid"), noPayment)

	summary := w.wantWorkbookWithReport("bank-joined.xlsx", sheetOf(t, "Result", want),
		"Unmatched left [[Booked Description Paid out Paid in reason] "+
			"[2025-04-04 Card payment 4.50  "+taken+"] [2025-04-28 Account fee 15.00  "+noCredit+"]]",
		"Unmatched right [[Entry Date Memo Debit Credit reason] [L7 2025-04-22 Cheque 311  89.9 "+noPayment+"]]")
	wantIn(t, summary, "19.5", "89.9")
	w.exampleGives("Bank against ledger", want)
	w.show("How it ran")
	w.WaitText(browser.ID("ran"), "Pass 3 matched 1 of 3 left rows.")
}

func TestThreePassesFromFilesToTheWorkbook(t *testing.T) {
	t.Parallel()
	w := droppedTogether(t, "guests.csv", `name,mail,phone
Ann Lee,ANN@example.org,555 0102
Bo Ek,,(555) 0103
Jonathan Whitfield-Smyth,jw@example.net,
Zoe Quist,zq@example.net,555 0199
`, "members.csv", `id,person,email,tel
M1,A. Lee,ann@example.org,5550101
M2,Carla Diaz,carla@example.org,5550102
M3,Bosse Ek,bo@example.org,5550103
M4,Jonathan Whitfield-Smith,jon@example.org,5550104
`)
	w.relate(line("1"), "mail", "is equal to", "email")
	w.tickRule(1, "Ignore upper and lower case")
	w.addPass(2, "name", "is similar to", "person")
	w.addPass(3, "phone", "is equal to", "tel")
	w.tickRule(3, "Only digits")
	w.clickNamed("Move pass 3 up")
	passes := []string{"Pass 1: mail = email in any letter case", "Pass 2: phone = tel by digits alone", "Pass 3: name is similar to person"}
	w.wantSteps(passes...)
	w.clickNamed("Remove pass 1")
	w.waitGone(pass(3))
	w.clickNamed("Undo")
	w.wantSteps(passes...)
	w.WaitText(browser.ID("match-rate"), "shows once you join")

	w.Join()
	w.wantReportLines(".match-report .part", "in pass 1 1 1", "in pass 2 1 1", "in pass 3 1 1", "by similarity 1 ")
	w.fromMenu("match_score", "Hide")
	w.wantWorkbookWithReport("guests-joined.xlsx", sheetOf(t, "Result", `name,mail,phone,id,person,email,tel,match_pass
Ann Lee,ANN@example.org,555 0102,M1,A. Lee,ann@example.org,5550101,1
Bo Ek,,(555) 0103,M3,Bosse Ek,bo@example.org,5550103,2
Jonathan Whitfield-Smyth,jw@example.net,,M4,Jonathan Whitfield-Smith,jon@example.org,5550104,3
Zoe Quist,zq@example.net,555 0199,,,,,
`), `Unmatched left [[name mail phone reason] [Zoe Quist zq@example.net 555 0199 "zq@example.net" is not in members.csv; `+
		`"555 0199" is not in members.csv; no row of members.csv is surely the same as "Zoe Quist"]]`,
		`Unmatched right [[id person email tel reason] [M2 Carla Diaz carla@example.org 5550102 "carla@example.org" is not in guests.csv; `+
			`the one row of guests.csv that fits it has another partner; no row of guests.csv was taken to be "Carla Diaz"]]`)
	w.show("Review")
	w.WaitText("#review", "Jonathan Whitfield-Smyth")
}
