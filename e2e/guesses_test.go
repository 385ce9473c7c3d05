//go:build !wasm

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

func TestSkippedLinesShowAndADoubtfulHeaderIsAskedAbout(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Choose(browser.ID("left-file"), fileOf(t, "sales.csv", "Report;<b>Sales</b>;\nPeriod;March 2025;\nPerson;Town;Total\nAnn;Ulm;10\nBo;Hof;20\n"))
	p.WaitText(browser.ID("left-skipped"), "Report;<b>Sales</b>")
	wantIn(t, p.Text(browser.ID("left-skipped")), "Is it data?", "Period;March 2025")
	p.Choose(browser.ID("right-file"), fileOf(t, "staff.csv", "Staff,,\nPerson,Team,Desk\nAnn,North,Window\nCy,South,Door\n"))
	p.WaitText(browser.ID("right-preview"), "Does the table start at line 2?")
	p.Press("Skip 1 line")
	p.WaitText(browser.ID("right-skipped"), "Staff")
	p.Join()
	wantFile(t, p.Save("download"), "Person,Town,Total,Team,Desk\nAnn,Ulm,10,North,Window\nBo,Hof,20,,\n")

	p.Show(browser.Tables)
	p.Press("Skip nothing")
	p.WaitText(browser.ID("left-preview"), "Report<b>Sales</b>(no name)")
}

// shopWorkbook has orders and customers, both numbered in a column called id, from column C on.
func shopWorkbook(t *testing.T, sheets [2]string) string {
	t.Helper()
	book := excelize.NewFile()
	for i, rows := range [2][][]any{{{"id", "customer_id"}, {1, 2}, {2, 2}, {3, 1}}, {{"id", "name"}, {1, "Ann"}, {2, "Bo"}, {3, "Cy"}}} {
		_, err := book.NewSheet(sheets[i])
		noError(t, err)
		for line, row := range rows {
			noError(t, book.SetSheetRow(sheets[i], fmt.Sprint("C", line+2), &row))
		}
	}
	noError(t, book.DeleteSheet("Sheet1"))
	path := filepath.Join(t.TempDir(), "shop.xlsx")
	noError(t, book.SaveAs(path))
	return path
}

func TestTheNamesOfSheetsSettleTheKeyOrThePageWarns(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	for _, sheets := range [][2]string{{"Orders", "Customers"}, {"First", "Second"}} {
		book := shopWorkbook(t, sheets)
		p.Choose(browser.ID("left-file"), book)
		p.Choose(browser.ID("right-file"), book)
		p.WaitText(browser.ID("right-preview"), sheets[1])
		p.Set(browser.ID("right-zone"), "Sheet", sheets[1])
		p.WaitText(browser.ID("right-preview"), "Ann")
		p.Join()
		wantFile(t, p.Save("download"), "id,customer_id,name\n1,2,Bo\n2,2,Bo\n3,1,Ann\n")
		p.Show(browser.Tables)
		if warns := p.Has(browser.ID("key-doubt")); warns != (sheets[0] == "First") {
			t.Errorf("with the sheets %v, the page warns: %v", sheets, warns)
		}
		if sheets[0] == "Orders" {
			p.Press("Start afresh")
		}
	}
	p.Press("Use id = id")
	p.Join()
	wantFile(t, p.Save("download"), "id,customer_id,name\n1,2,Ann\n2,2,Bo\n3,1,Cy\n")
}

func TestADoubtfulKeyCanBeConfirmed(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	trips := "from,to\nXXX,XXX\n" + strings.Repeat("LAS,ATL\nATL,MCI\nMCI,LAS\n", 50)
	p.Load(fileOf(t, "trips.csv", trips), fileOf(t, "ports.csv", "code,city\nLAS,Las Vegas\nATL,Atlanta\nMCI,Kansas City\n"))
	p.WaitText(browser.ID("match-rate"), "Suggested. Over 99% of the left rows match.")
	p.Join()
	p.Show(browser.Tables)
	p.Press("This key is right")
	p.Until(`!document.body.innerText.includes("Please check")`)
	p.Show(browser.Result)
	wantIn(t, contentOf(t, p.Save("download")), "from,to,city\nXXX,XXX,\nLAS,ATL,Las Vegas\n")
}

func TestColumnsThatAreNotComparedStayInViewBesideManyChanges(t *testing.T) {
	t.Parallel()
	var names string
	for i := range 40 {
		names += fmt.Sprintf(",column %d", i)
	}
	p, _ := browser.OpenSite(t)
	p.Load(fileOf(t, "old.csv", "id,fax"+names+"\nk1,5"+strings.Repeat(",a", 40)+"\n"), fileOf(t, "new.csv", "id"+names+"\nk1"+strings.Repeat(",b", 40)+"\n"))
	p.Press("What changed")
	p.Join()
	p.WaitText(".not-compared", `only in the old table: "fax"`)
	p.Until(`((e, box = e.getBoundingClientRect()) => e.contains(document.elementFromPoint(box.x + 5, box.bottom - 5)))(document.querySelector(".not-compared p"))`)
}

func TestMultipliedRowsAreWarnedOfAndTheWayOutStaysInView(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	p.Load(fileOf(t, "lands.csv", "code\nPE\nNO\n"), fileOf(t, "years.csv", "code,year\nPE,2000\nPE,2000\nNO,2000\n"))
	p.Join()
	wantIn(t, p.Text(browser.ID("warnings")), "2 matched left rows became 3 rows")
	p.Press("Use the first match only")
	p.WaitText(browser.ID("result-rows"), "2 rows")
	wantIn(t, p.Text(browser.ID("steps")), "Use only the first match")
}

func TestThePageJoinsATableWithAStrayCellInItsLastColumn(t *testing.T) {
	t.Parallel()
	p, _ := browser.OpenSite(t)
	commas := strings.Repeat(",", 16_382)
	p.Load(fileOf(t, "left.csv", "id,qty\n1,5\n"), fileOf(t, "wide.csv", "id,name"+commas+"\n1,a"+commas+"\n2,b"+commas+"stray\n"))
	p.Join()
	wantIn(t, contentOf(t, p.Save("download")), "id,qty,name,,_right,_right_right,", ",_right_16381\n1,5,a,,")
}
