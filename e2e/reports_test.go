//go:build !wasm

package e2e

import (
	"errors"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
	"mrjoin/internal/xlstest"
)

// salesReport has a title, two header rows, a region that is merged down, subtotals and small print.
func salesReport(t *testing.T) string {
	t.Helper()
	book := excelize.NewFile()
	var errs []error
	for i, row := range [][]any{
		{"Sales by shop"},
		{},
		{"Region", "Shop", "Q1", nil, "Q2"},
		{nil, nil, "Units", "Sales", "Units", "Sales"},
		{"North", "Elm", 1, 10.5, 2, 20},
		{nil, "Oak", 3, 30, 4, 40},
		{"North total", nil, 4, 40.5, 6, 60},
		{"South", "Ash", 5, 50, 6, 60},
		{nil, "Yew", 7, 70, 8, 80},
		{"South total", nil, 12, 120, 14, 140},
		{"Total", nil, 16, 160.5, 20, 200},
		{},
		{"Source: the tills"},
	} {
		cell, err := excelize.CoordinatesToCellName(1, i+1)
		errs = append(errs, err, book.SetSheetRow("Sheet1", cell, &row))
	}
	for _, area := range [][2]string{{"A1", "F1"}, {"A3", "A4"}, {"B3", "B4"}, {"C3", "D3"}, {"E3", "F3"}, {"A5", "A6"}, {"A8", "A9"}} {
		errs = append(errs, book.MergeCell("Sheet1", area[0], area[1]))
	}
	file, err := book.WriteToBuffer()
	noError(t, errors.Join(append(errs, err)...))
	return file.String()
}

func TestAReportJoinsAnOldWorkbookOffline(t *testing.T) {
	t.Parallel()
	managers := xlstest.File([]any{"Shop", "Manager"}, []any{"Elm", "Zoë"}, []any{"Oak", "Bo"}, []any{"Yew", "Cy"})
	w := openOffline(t, "xlsx.wasm", map[string]string{"sales.xlsx": salesReport(t), "managers.xls": string(managers)})
	w.Drop(browser.ID("left-zone"), w.path("sales.xlsx"))
	w.WaitText(browser.ID("left-totals"), "3 total rows")
	wantIn(t, w.Text(browser.ID("left-skipped")), "Sales by shop")
	wantIn(t, w.Text(browser.ID("left-skipped-last")), "Source: the tills")
	w.Drop(browser.ID("right-zone"), w.path("managers.xls"))
	w.joinsTo("Region,Shop,Q1 Units,Q1 Sales,Q2 Units,Q2 Sales,Manager\n" +
		"North,Elm,1,10.5,2,20,Zoë\nNorth,Oak,3,30,4,40,Bo\nSouth,Ash,5,50,6,60,\nSouth,Yew,7,70,8,80,Cy\n")

	w.Show(browser.Tables)
	w.Press("Keep the total rows")
	w.waitGone(browser.ID("left-totals"))
	w.Join()
	wantIn(t, contentOf(t, w.Save("download")), "\nNorth total,,4,40.5,6,60,\n", "\nTotal,,16,160.5,20,200,\n")
}

func TestThePreviewAsksHowToReadAReportInText(t *testing.T) {
	t.Parallel()
	w := openWorkbench(t, map[string]string{
		"sales.csv": "Sales by shop\n\n,,Q1,,Q2,\nRegion,Shop,Units,Sales,Units,Sales\n" +
			"North,Elm,1,10,2,20\n,Oak,3,30,4,40\nSouth,Ash,5,50,6,60\n,Yew,7,70,8,80\n",
		"managers.json": `[["Shop","Manager"],["Elm","Zoë"],["Yew","Cy"]]`,
	})
	w.put("left", "sales.csv")
	w.Press("Read a header of 2 rows")
	w.WaitText(browser.ID("left-fill-down"), "Region")
	w.Press("Fill down")
	w.waitGone(browser.ID("left-fill-down"))
	w.put("right", "managers.json")
	w.WaitText(browser.ID("right-zone"), "header")
	const want = "Region,Shop,Q1 Units,Q1 Sales,Q2 Units,Q2 Sales,Manager\n" +
		"North,Elm,1,10,2,20,Zoë\nNorth,Oak,3,30,4,40,\nSouth,Ash,5,50,6,60,\nSouth,Yew,7,70,8,80,Cy\n"
	w.Join()
	wantFile(t, downloadAsTheCommandWrites(t, w.Page, w.dir, "sales-joined.csv"), want)
}
