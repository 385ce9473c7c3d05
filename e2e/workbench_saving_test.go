//go:build !wasm

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

// cellsOfWorkbook spells each sheet as its name and its rows.
func cellsOfWorkbook(t *testing.T, path string) (sheets []string) {
	t.Helper()
	book, err := excelize.OpenFile(path)
	noError(t, err)
	for _, name := range book.GetSheetList() {
		rows, err := book.GetRows(name)
		noError(t, err)
		sheets = append(sheets, fmt.Sprint(name, " ", rows))
	}
	return sheets
}

func TestAHiddenColumnIsOnNoSheetOfTheWorkbook(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"staff.csv": "id,name,salary\n1,Ann,77001\n2,Bo,77002\n", "desks.csv": "id,desk\n1,A\n3,C\n"})
	w.load("staff.csv", "desks.csv")
	w.Join()
	w.fromMenu("salary", "Hide")
	const result = "Result [[id name desk] [1 Ann A] [2 Bo]]"
	if got := cellsOfWorkbook(t, w.SaveAs("xlsx")); !slices.Equal(got, []string{result}) {
		t.Errorf("by default, the sheets are %q", got)
	}

	w.Press("Save as")
	w.Click(browser.ID("with-report"))
	got := cellsOfWorkbook(t, w.Save("download-xlsx"))
	want := []string{result, "Unmatched left [[id name reason] [2 Bo " + notIn("2", "desks.csv") + "]]",
		"Unmatched right [[id desk reason] [3 C " + notIn("3", "staff.csv") + "]]"}
	if len(got) != 4 || !slices.Equal(got[:3], want) || strings.Contains(got[3], "7700") {
		t.Errorf("with the report, the sheets are %q", got)
	}
	const line = "In a workbook, add the unmatched rows and a summary"
	w.wantSteps(`Hide "salary"`, line)

	shell.Run(t, w.dir, "sh", "-c", w.TextIn(browser.DoThisAgain, browser.ID("command")))
	if byCommand := cellsOfWorkbook(t, w.path("staff-joined.xlsx")); !slices.Equal(byCommand, got) {
		t.Errorf("the command's sheets are %q", byCommand)
	}
	w.clickNamed("Remove: " + line)
	if got := cellsOfWorkbook(t, w.SaveAs("xlsx")); !slices.Equal(got, []string{result}) {
		t.Errorf("without the line, the sheets are %q", got)
	}
}

func TestTheGuardedFileIsOfferedFirstIfACellWouldRun(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"posts.csv": "id,text,sum\n1,fine,-5\n2,=1+1,-\n", "users.csv": "id,name\n1,Ann\n3,@cy\n"})
	w.load("posts.csv", "users.csv")
	w.Join()
	w.Click(browser.ID("download"))
	w.WaitFocus("Download guarded")
	wantIn(t, w.Text(browser.ID("hazard")), `Row 2 of "text"`, "=1+1")
	if found := w.Audit(); len(found) > 0 {
		t.Errorf("the question is not accessible: %s", strings.Join(found, "\n"))
	}
	w.Keys(kb.Escape)
	w.waitGone("dialog[open]")

	w.Click(browser.ID("download"))
	wantFile(t, w.Save("download-guarded"), "\ufeffid,text,sum,name\r\n1,fine,-5,Ann\r\n2,'=1+1,'-,\r\n")
	w.Click(browser.ID("download"))
	wantFile(t, w.Save("download-plain"), "id,text,sum,name\n1,fine,-5,Ann\n2,=1+1,-,\n")
	w.fromMenu("text", "Hide")
	w.wantResult("id,sum,name\n1,-5,Ann\n2,-,\n")

	w.clickNamed("Unmatched right: 1")
	w.Click(browser.ID("download-unmatched"))
	why := notIn("3", "posts.csv")
	wantFile(t, w.Save("download-guarded"), "\ufeffid,name,reason\r\n3,'@cy,"+asCell(why)+"\r\n")
	w.Press("Other formats")
	wantFile(t, w.Save("download-jsonl"), `{"id":"3","name":"@cy","reason":`+browser.Quote(why)+"}\n")
}

func TestHadoopPartsAreRefusedForALineBreak(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"posts.csv": "id,text\n1,\"two\nlines\"\n", "users.csv": "id,name\n1,Ann\n"})
	w.load("posts.csv", "users.csv")
	w.Join()
	w.PickFormat("hadoop")
	w.WaitText(browser.ID("error"), "posts.csv, line 2")
	w.fromMenu("text", "Hide")
	wantIn(t, contentOf(t, w.SaveAs("hadoop")), "_SUCCESS")
}
