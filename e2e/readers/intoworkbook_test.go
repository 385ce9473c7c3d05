//go:build readers

package readers

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

// report has a title, formulas without saved values, a conditional format, a filter, a total row and a chart.
func (d *desk) report(name string) {
	const sheet = "Sheet1"
	f := excelize.NewFile()
	for i, row := range [][]any{{"Sales in May"}, {}, {"k", "units", "price", "sum"}, {"b", 2, 10}, {"x", 3, 20}, {"a", 4, 30}, {"Total"}} {
		d.check(f.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row))
	}
	for cell, formula := range map[string]string{"D4": "B4*C4", "D5": "B5*C5", "D6": "B6*C6", "B7": "SUM(B4:B6)", "D7": "SUM(D4:D6)"} {
		d.check(f.SetCellFormula(sheet, cell, formula))
	}
	red, err := f.NewConditionalStyle(&excelize.Style{Font: &excelize.Font{Color: "9A0511"}})
	d.check(err, f.MergeCell(sheet, "A1", "D1"), f.AutoFilter(sheet, "A3:D6", nil),
		f.SetConditionalFormat(sheet, "D4:D6", []excelize.ConditionalFormatOptions{{Type: "cell", Criteria: ">", Value: "50", Format: &red}}),
		f.AddChart(sheet, "A10", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Sheet1!$D$4:$D$6"}}}),
		f.SaveAs(filepath.Join(d.dir, name)))
}

// convert has LibreOffice save a file anew, and returns its path.
func (d *desk) convert(name, ending string) string {
	profile := "-env:UserInstallation=file://" + filepath.Join(d.dir, "profile")
	run(d.t, d.dir, "env", "LC_ALL=C.UTF-8", "soffice", profile, "--headless", "--convert-to", ending, "--outdir", "converted", name)
	return filepath.Join(d.dir, "converted", strings.TrimSuffix(name, "xlsx")+ending)
}

func TestLibreOfficeOpensAReportWithAddedColumns(t *testing.T) {
	d := newDesk(t)
	d.report("report.xlsx")
	d.write("costs.csv", [][]string{{"k", "cost", "since"}, {"a", "$1,200.50", "31.01.2025"}, {"b", "$3.00", "01.02.2025"}})
	run(t, d.dir, browser.Command(), "join", d.convert("report.xlsx", "xlsx"), "costs.csv", "--on", "k", "--into-workbook", "-o", "copy.xlsx")

	const want = "[[Sales in May     ] [     ] [k units price sum cost since] [b 2 10 20 $3.00 01.02.2025] [x 3 20 60  ] " +
		"[a 4 30 120 $1,200.50 31.01.2025] [Total 9  200  ]]"
	if got := fmt.Sprint(d.shown("copy.xlsx")); got != want {
		t.Errorf("LibreOffice shows %s", got)
	}
	opened, err := os.ReadFile(d.convert("copy.xlsx", "fods"))
	d.check(err)
	for _, kept := range []string{`table:formula="of:=SUM([.D4:.D6])" office:value-type="float" office:value="200"`, `of:=[.B4]*[.C4]`,
		`calcext:target-range-address="Sheet1.D4:Sheet1.D6"`, `chart:values-cell-range-address="Sheet1.D4:Sheet1.D6"`,
		`table:target-range-address="Sheet1.A3:Sheet1.F`, `office:value="1200.5"`, `office:date-value="2025-01-31"`} {
		if !strings.Contains(string(opened), kept) {
			t.Errorf("LibreOffice does not find %s", kept)
		}
	}
}
