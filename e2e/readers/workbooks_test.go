//go:build readers

package readers

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

// desk is a folder in which mrjoin saves workbooks and LibreOffice opens them.
type desk struct {
	t   *testing.T
	dir string
}

func newDesk(t *testing.T) *desk {
	d := &desk{t, t.TempDir()}
	d.write("keys.csv", [][]string{{"k"}, {"0"}})
	return d
}

func (d *desk) check(errs ...error) {
	d.t.Helper()
	if err := errors.Join(errs...); err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) write(name string, rows [][]string) {
	var text strings.Builder
	d.check(csv.NewWriter(&text).WriteAll(rows))
	d.check(os.WriteFile(filepath.Join(d.dir, name), []byte(text.String()), 0o600))
}

// join saves all rows of a table as a workbook, and returns its name.
func (d *desk) join(table string) string {
	run(d.t, d.dir, browser.Command(), "join", table, "keys.csv", "--on", "k", "--how", "left", "-o", "joined.xlsx")
	return "joined.xlsx"
}

// shown returns a workbook's first sheet as LibreOffice shows it in American English.
func (d *desk) shown(name string) [][]string {
	const asShown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true"
	profile := "-env:UserInstallation=file://" + filepath.Join(d.dir, "profile")
	run(d.t, d.dir, "env", "LC_ALL=C.UTF-8", "soffice", profile, "--headless", "--convert-to", asShown, "--outdir", "shown", name)
	text, err := os.ReadFile(filepath.Join(d.dir, "shown", strings.TrimSuffix(name, ".xlsx")+".csv"))
	d.check(err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	d.check(err)
	return rows
}

// sums has LibreOffice count and add up the numbers in each column but the first. They come as "3: 12.5".
func (d *desk) sums(name string) []string {
	book, err := excelize.OpenFile(filepath.Join(d.dir, name))
	d.check(err)
	rows, err := book.GetRows("Result")
	d.check(err)
	for column := 2; column <= len(rows[0]); column++ {
		letter, err := excelize.ColumnNumberToName(column)
		formula := fmt.Sprintf(`COUNT(%[1]s2:%[1]s%[2]d)&": "&ROUND(SUM(%[1]s2:%[1]s%[2]d),6)`, letter, len(rows))
		d.check(err, book.SetCellFormula("Result", letter+strconv.Itoa(len(rows)+1), formula))
	}
	d.check(book.SaveAs(filepath.Join(d.dir, "summed.xlsx")))
	return d.shown("summed.xlsx")[len(rows)][1:]
}

func (d *desk) want(name string, rows [][]string, sums ...string) {
	d.t.Helper()
	if got := d.shown(name); !slices.EqualFunc(got, rows, slices.Equal) {
		d.t.Errorf("LibreOffice shows\n%q, want\n%q", got, rows)
	}
	if got := d.sums(name); !slices.Equal(got, sums) {
		d.t.Errorf("LibreOffice counts and sums %q, want %q", got, sums)
	}
}

func TestLibreOfficeSumsAndShowsAStatement(t *testing.T) {
	rows := [][]string{
		{"k", "Date", "Paid out", "Dollars", "Euros", "Francs", "Booked", "Rate", "Small", "At", "Account"},
		{"1", "31.01.2025", "3.17", "$5.00", "1.200,50 €", "1'200.50", "42.10 DR", "12%", "1.5E-05", "3 Feb 2025 14:05", "01067"},
		{"2", "01.02.2025", "188.40", "-$1,000.25", "3,5 €", "CHF 7.25", "2.10 CR", "12.5 %", "0.25", "March 4, 2025 6:00 PM", "12345"},
		{"3", "2.2.25", "1,402.14", "($12.00)", "1.000 €", "12.50-", "", "-3%", ".5", "2025-01-31T06:00:00+01:00", "1E5"},
		{"4", "3. März 2025", "56,457.79", "", "", "", "", "", "", "", ""},
	}
	d := newDesk(t)
	d.write("statement.csv", rows)
	d.want(d.join("statement.csv"), rows, "4: 182786", "4: 58051.5", "3: -1007.25", "3: 2204", "3: 1195.25", "2: -40", "3: 0.215",
		"3: 0.750015", "3: 137100.586806", "0: 0")
}

func TestLibreOfficeShowsAWorkbookAsItWas(t *testing.T) {
	type cell struct {
		value any
		code  string
	}
	book := excelize.NewFile()
	d := newDesk(t)
	d.check(book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
	d.check(book.SetSheetRow("Sheet1", "A1", &[]any{"k", "Day", "Share", "Price", "Hours", "Id", "Mixed"}))
	for i, row := range [][]cell{
		{{1, "0"}, {44226, "d mmm yyyy"}, {0.125, "0.0%"}, {11290.19, `"$"#,##0.00`}, {1.5, "[h]:mm"}, {42, `"ID-"0000`}, {"7", "General"}},
		{{2, "0"}, {44227.75, "dd/mm/yy hh:mm"}, {0.5, "0%"}, {-5, `#,##0.00\ [$€-407];[Red]\-0.00`}, {0.25, "h:mm"}, {7, "00000"}, {7, "0.0"}},
	} {
		for column, c := range row {
			name, err := excelize.CoordinatesToCellName(column+1, i+2)
			d.check(err)
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &c.code})
			d.check(err, book.SetCellValue("Sheet1", name, c.value), book.SetCellStyle("Sheet1", name, name, style))
		}
	}
	d.check(book.SaveAs(filepath.Join(d.dir, "book.xlsx")))
	d.want(d.join("book.xlsx"), d.shown("book.xlsx"), "2: 91377.75", "2: 0.625", "2: 11285.19", "2: 1.75", "2: 49", "1: 7")
}

func TestLibreOfficeSumsParquetAndJSON(t *testing.T) {
	type record struct {
		K     int64     `parquet:"k"`
		Price int64     `parquet:"price,decimal(2:18)"`
		Day   int32     `parquet:"day,date"`
		At    time.Time `parquet:"at,timestamp(millisecond)"`
		Code  string    `parquet:"code"`
		Paid  bool      `parquet:"paid"`
	}
	d := newDesk(t)
	midnight := time.Date(2025, time.January, 31, 0, 0, 0, 0, time.UTC)
	d.check(parquet.WriteFile(filepath.Join(d.dir, "table.parquet"),
		[]record{{1, 1050, 20119, midnight, "12", true}, {2, 140214, 20120, midnight.Add(18 * time.Hour), "007", false}}))
	d.want(d.join("table.parquet"), [][]string{
		{"k", "price", "day", "at", "code", "paid"},
		{"1", "10.50", "2025-01-31", "2025-01-31 00:00:00", "12", "TRUE"},
		{"2", "1402.14", "2025-02-01", "2025-01-31 18:00:00", "007", "FALSE"},
	}, "2: 1412.64", "2: 91377", "2: 91376.75", "0: 0", "2: 1")

	const objects = `[{"k": 1, "price": 10.50, "mixed": "12"}, {"k": 2, "price": 1.125, "mixed": 12}]`
	d.check(os.WriteFile(filepath.Join(d.dir, "table.json"), []byte(objects), 0o600))
	d.want(d.join("table.json"), [][]string{{"k", "price", "mixed"}, {"1", "10.50", "12"}, {"2", "1.125", "12"}}, "2: 11.625", "1: 12")
}

func TestAWorkbookHoldsNoByteOfAColumnThatIsLeftOut(t *testing.T) {
	d := newDesk(t)
	d.write("staff.csv", [][]string{{"k", "name", "salary"}, {"0", "Ann", "770011"}, {"1", "Bo", "770022"}})
	for choices, rows := range map[string][][]string{
		"--keep k,name":               {{"k", "name"}, {"0", "Ann"}, {"1", "Bo"}},
		"--keep k,name --with-report": {{"k", "name"}, {"0", "Ann"}, {"1", "Bo"}},
		"--total count --with-report": {{"count"}, {"2"}},
	} {
		args := strings.Fields("join staff.csv keys.csv --on k --how left -o joined.xlsx " + choices)
		run(t, d.dir, browser.Command(), args...)
		if got := d.shown("joined.xlsx"); !slices.EqualFunc(got, rows, slices.Equal) {
			t.Errorf("with %s, LibreOffice shows %q", choices, got)
		}
		book, err := zip.OpenReader(filepath.Join(d.dir, "joined.xlsx"))
		d.check(err)
		for _, part := range book.File {
			text, err := fs.ReadFile(book, part.Name)
			d.check(err)
			if bytes.Contains(text, []byte("7700")) {
				t.Errorf("with %s, %s has a salary", choices, part.Name)
			}
		}
		d.check(book.Close(), os.Remove(filepath.Join(d.dir, "joined.xlsx")))
	}
}
