//go:build !wasm

package e2e

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
	"mrjoin/e2e/internal/shell"
)

func TestTwoColumnsAreAddedToTheUsersWorkbook(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{"people.csv": "id,name,rate\nA1,Ann,1.50\nB2,Bo,2.25\n"})
	own := excelize.NewFile()
	_, err := own.NewSheet("Notes")
	for cell, row := range map[string][]any{"A1": {"Hours in May"}, "A3": {"id", "hours", "site"}, "A4": {"B2", 5, "N"}, "A5": {"C3", 7, "S"},
		"A6": {"A1", 9, "N"}, "A7": {"Total", 21}} {
		err = errors.Join(err, own.SetSheetRow("Sheet1", cell, &row))
	}
	if err := errors.Join(err, own.SetCellValue("Notes", "A1", "Keep me"), own.SaveAs(w.path("hours.xlsx"))); err != nil {
		t.Fatal(err)
	}
	w.load("hours.xlsx", "people.csv")
	w.Join()

	const item = "download-into-workbook"
	w.Press("Save as")
	w.waitEqual(`document.querySelector(".menu .item")?.dataset.testid`, item)
	want := []string{"Sheet1 [[Hours in May] [] [id hours site name rate] [B2 5 N Bo 2.25] [C3 7 S] [A1 9 N Ann 1.50] [Total 21]]", "Notes [[Keep me]]"}
	if got := cellsOfWorkbook(t, w.Save(item)); !slices.Equal(got, want) {
		t.Errorf("the sheets are %q", got)
	}
	shell.Run(t, w.dir, "sh", "-c", w.TextIn(browser.DoThisAgain, browser.ID("command")))
	if got := cellsOfWorkbook(t, w.path("hours-joined.xlsx")); !slices.Equal(got, want) {
		t.Errorf("the command's sheets are %q", got)
	}
	if got := cellsOfWorkbook(t, w.SaveAs("xlsx")); len(got) != 1 || !strings.HasPrefix(got[0], "Result") {
		t.Errorf("the plain workbook has %q", got)
	}

	w.fromMenu("name", "Hide")
	w.fromMenu("rate", "Hide")
	w.Press("Save as")
	w.waitEqual("document.querySelector("+browser.Quote(browser.ID(item)+":disabled")+")?.title", "the result has no column to add to the workbook")
}
