package engine_test

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
	_ "mrjoin/joincore/workbook/into"
)

const (
	ownSheet = "Sheet1"
	owners   = "k,owner\na,Ann\nb,Bo\nc,Cy\n"
)

type bookChange func(*excelize.File) error

// ownBook has a row for each line, with numbers as numbers.
func ownBook(t testing.TB, change bookChange, lines ...string) string {
	t.Helper()
	f := excelize.NewFile()
	var errs []error
	for row, line := range lines {
		for column, text := range strings.Split(line, ",") {
			cell := must(excelize.CoordinatesToCellName(column+1, row+1))(t)
			if number, err := strconv.Atoi(text); err == nil {
				errs = append(errs, f.SetCellValue(ownSheet, cell, number))
			} else if text != "" {
				errs = append(errs, f.SetCellValue(ownSheet, cell, text))
			}
		}
	}
	if change != nil {
		errs = append(errs, change(f))
	}
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
	return must(f.WriteToBuffer())(t).String()
}

func partsOfBook(t testing.TB, book string) map[string]string {
	t.Helper()
	archive := must(zip.NewReader(strings.NewReader(book), int64(len(book))))(t)
	parts := map[string]string{}
	for _, part := range archive.File {
		parts[part.Name] = string(must(fs.ReadFile(archive, part.Name))(t))
	}
	return parts
}

// withPart replaces what a pattern finds in one part.
func withPart(t testing.TB, book, name, pattern, replacement string) string {
	t.Helper()
	var changed bytes.Buffer
	w := zip.NewWriter(&changed)
	parts := partsOfBook(t, book)
	if !regexp.MustCompile(pattern).MatchString(parts[name]) {
		t.Fatalf("%s lacks %s: %s", name, pattern, parts[name])
	}
	parts[name] = regexp.MustCompile(pattern).ReplaceAllString(parts[name], replacement)
	for name, text := range parts {
		must(io.WriteString(must(w.Create(name))(t), text))(t)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return changed.String()
}

// into returns the copy, all of whose parts must be well formed.
func (r *rig) into(choices string, tables ...string) string {
	r.t.Helper()
	book := r.export(r.run(r.chain("into-workbook:true "+choices, tables...)), spec.XLSX)
	for name, text := range partsOfBook(r.t, book) {
		if err := xml.Unmarshal([]byte(text), new(struct{})); err != nil && strings.HasSuffix(name, ".xml") {
			r.t.Errorf("%s: %v", name, err)
		}
	}
	return book
}

func openOwn(t testing.TB, book string) *excelize.File {
	t.Helper()
	return must(excelize.OpenReader(strings.NewReader(book)))(t)
}

func wantOwnLines(t testing.TB, book, sheet string, want ...string) {
	t.Helper()
	var got []string
	for _, row := range must(openOwn(t, book).GetRows(sheet))(t) {
		got = append(got, strings.Join(row, ","))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the sheet has\n%q, want\n%q", got, want)
	}
}

func wantInPart(t testing.TB, book, name string, texts ...string) {
	t.Helper()
	part := partsOfBook(t, book)[name]
	for _, text := range texts {
		if !strings.Contains(part, text) {
			t.Errorf("%s lacks %s: %s", name, text, part)
		}
	}
}

func merging(areas ...string) bookChange {
	return func(f *excelize.File) (err error) {
		for _, area := range areas {
			first, last, _ := strings.Cut(area, ":")
			err = errors.Join(err, f.MergeCell(ownSheet, first, last))
		}
		return err
	}
}

func TestIntoWorkbookFindsEachRow(t *testing.T) {
	hideRow := func(f *excelize.File) error { return f.SetRowVisible(ownSheet, 3, false) }
	for _, c := range []struct {
		name, choices, sheet, want string
		change                     bookChange
	}{
		{name: "plain", sheet: "k,n|b,1|x,2|a,3", want: "k,n,owner|b,1,Bo|x,2|a,3,Ann"},
		{name: "no rows", sheet: "k,n", want: "k,n,owner"},
		{name: "titles and small print", sheet: "Sales 2025||k,n,m|b,1,1|a,3,3||Source: the tills",
			want: "Sales 2025||k,n,m,owner|b,1,1,Bo|a,3,3,Ann||Source: the tills"},
		{name: "blank rows", sheet: "k,n||b,1| |||a,3", want: "k,n,owner||b,1,Bo| |||a,3,Ann"},
		{name: "totals", sheet: "k,n|a,1|b,2|Subtotal,3|c,4|a,5|Subtotal,9|Total,12",
			want: "k,n,owner|a,1,Ann|b,2,Bo|Subtotal,3|c,4,Cy|a,5,Ann|Subtotal,9|Total,12"},
		{name: "line breaks", sheet: "k,n,no\nte|a,1,x\ny\nz|b,2|Subtotal,3,p\nq|c,4,\n|a,5|Subtotal,9|Total,12",
			want: "k,n,no\nte,owner|a,1,x\ny\nz,Ann|b,2,,Bo|Subtotal,3,p\nq|c,4,\n,Cy|a,5,,Ann|Subtotal,9|Total,12"},
		{name: "line breaks filled down", choices: "left-fill-down:area", sheet: "area,k|N\nE,a|,b|S,c|,a",
			want: "area,k,owner|N\nE,a,Ann|,b,Bo|S,c,Cy|,a,Ann"},
		{name: "a key merged down", sheet: "k,n|a,1|,2|b,3", change: merging("A2:A3"), want: "k,n,owner|a,1,Ann|,2,Ann|b,3,Bo"},
		{name: "a hidden row", sheet: "k,n|a,1|b,2|c,3", change: hideRow, want: "k,n,owner|a,1,Ann|b,2,Bo|c,3,Cy"},
		{name: "a margin", sheet: "||,,k,n|,,b,1|,,a,2", want: "||,,k,n,owner|,,b,1,Bo|,,a,2,Ann"},
		{name: "a header of two rows", sheet: "k,Q1|,Units,Sales|a,1,2|b,3,4", change: merging("A1:A2", "B1:C1"),
			want: "k,Q1|,Units,Sales,owner|a,1,2,Ann|b,3,4,Bo"},
		{name: "a repeated header", sheet: "k,n|a,1|k,n|b,2", want: "k,n,owner|a,1,Ann|k,n|b,2,Bo"},
		{name: "a note further right", sheet: "k,n|a,1,,,check|b,2", want: "k,n,owner|a,1,Ann,,check|b,2,Bo"},
		{name: "skipped lines", choices: "left-skip:2 left-skip-last:1", sheet: "k,m|c,1|k,n|a,1|b,2|c,3", want: "k,m|c,1|k,n,owner|a,1,Ann|b,2,Bo|c,3"},
		{name: "a status", choices: "status:found", sheet: "k|a|x", want: "k,owner,found|a,Ann,both|x,,left_only"},
		{name: "the file's name", choices: "left-file-column:file", sheet: ",k,n|,a,1", want: ",k,n,file,owner|,a,1,left.csv,Ann"},
		{name: "a shuffle", choices: "strategy:reduce reducers:3", sheet: "k|c|a|b|a", want: "k,owner|c,Cy|a,Ann|b,Bo|a,Ann"},
		{name: "an inner join that loses none", choices: "how:inner", sheet: "k|c|a", want: "k,owner|c,Cy|a,Ann"},
		{name: "picked and renamed", choices: "rename:owner=who keep:who,k", sheet: "k,n|c,1", want: "k,n,who|c,1,Cy"},
	} {
		t.Run(c.name, func(t *testing.T) {
			book := newRig(t).into("on:k "+c.choices, ownBook(t, c.change, strings.Split(c.sheet, "|")...), owners)
			wantOwnLines(t, book, ownSheet, strings.Split(c.want, "|")...)
		})
	}
	wantOwnLines(t, newRig(t).into("on:1=k left-no-header:true", ownBook(t, nil, "b,1", "a,2"), owners), ownSheet, "b,1,Bo", "a,2,Ann")
}

func TestIntoWorkbookFollowsSeveralSteps(t *testing.T) {
	r := newRig(t)
	own := ownBook(t, nil, "k,boss", "a,b", "b,c")
	first := r.run(r.chain("on:k into-workbook:true", own, owners))
	self := engine.Further{Stages: []spec.Options{parseChoices(t, "on:boss=k right-prefix:their_")}, Tables: []engine.Table{r.table("again.xlsx", own)}}
	book := r.export(must(first.Continue(t.Context(), self))(t), spec.XLSX)
	wantOwnLines(t, book, ownSheet, "k,boss,owner,their_boss", "a,b,Ann,c", "b,c,Bo")
}

func TestIntoWorkbookWritesManyBands(t *testing.T) {
	sheet, want := []string{"k,n"}, []string{"k,n,text"}
	right := "k,text\n"
	for i := range 3000 {
		text := strings.Repeat("x", 900) + strconv.Itoa(i)
		sheet = append(sheet, fmt.Sprintf("k%d,%d", i, i))
		want = append(want, fmt.Sprintf("k%d,%d,%s", i, i, text))
		right += fmt.Sprintf("k%d,%s\n", i, text)
	}
	wantOwnLines(t, newRig(t).into("on:k", ownBook(t, nil, sheet...), right), ownSheet, want...)
}

func TestIntoWorkbookChangesOnlyTheChosenSheet(t *testing.T) {
	const part = "xl/worksheets/sheet2.xml"
	own := ownBook(t, func(f *excelize.File) error {
		_, err := f.NewSheet("May")
		return errors.Join(err, f.SetSheetCol("May", "A1", &[]string{"k", "b"}), f.SetSheetCol("May", "B1", &[]string{"n", "x"}))
	}, "k", "a")
	// These are what excelize itself would change.
	own = withPart(t, own, part, `<c r="B2".*?</c>`, `<c r="B2" t="str"><f>""</f><v></v></c>`)
	own = withPart(t, own, part, `</sheetData>`, `</sheetData><sheetProtection sheet="1"/><!-- <a> -->`)
	book := newRig(t).into("on:k left-sheet:May", own, owners)
	wantOwnLines(t, book, "May", "k,n,owner", "b,,Bo")
	before, after := partsOfBook(t, own), partsOfBook(t, book)
	added := regexp.MustCompile(`<cols>.*</cols>|<c r="C\d".*?</c>|<dimension ref="[^"]*"`)
	for name, text := range before {
		if name != "xl/styles.xml" && added.ReplaceAllString(after[name], "") != added.ReplaceAllString(text, "") {
			t.Errorf("%s was\n%s\nand is\n%s", name, text, after[name])
		}
	}
}

func TestIntoWorkbookTakesOtherWritersXML(t *testing.T) {
	const sheet = "xl/worksheets/sheet1.xml"
	own := ownBook(t, nil, "k,n", "b,1", "a,2")
	const prices = "k,price\na,1.50\nb,2.25\n"
	prefixed := own
	for _, part := range []string{sheet, "xl/styles.xml"} {
		prefixed = withPart(t, withPart(t, prefixed, part, `<(/?)(\w)`, `<${1}x:$2`), part, `xmlns=`, `xmlns:x=`)
	}
	book := newRig(t).into("on:k", prefixed, prices)
	wantOwnLines(t, book, ownSheet, "k,n,price", "b,1,2.25", "a,2,1.50")
	wantInPart(t, book, sheet, `<x:v>1.5</x:v></x:c>`, `<x:cols><x:col min="3"`)
	wantInPart(t, book, "xl/styles.xml", `<x:numFmts count="1"><x:numFmt `)

	book = newRig(t).into("on:k", withPart(t, own, sheet, ` r="\w+"`, ``), prices)
	wantOwnLines(t, book, ownSheet, "k,n,price", "b,1,2.25", "a,2,1.50")
}

func TestIntoWorkbookDressesAndTypesTheCells(t *testing.T) {
	own := ownBook(t, func(f *excelize.File) error {
		header := must(f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}}))(t)
		body := must(f.NewStyle(&excelize.Style{Font: &excelize.Font{Italic: true}, CustomNumFmt: new(`0" kg"`)}))(t)
		total := must(f.NewStyle(&excelize.Style{Border: []excelize.Border{{Type: "top", Style: 1, Color: "000000"}}}))(t)
		return errors.Join(f.SetCellStyle(ownSheet, "A1", "B1", header), f.SetCellStyle(ownSheet, "B2", "B3", body),
			f.SetCellStyle(ownSheet, "A4", "C4", total), f.SetColWidth(ownSheet, "B", "B", 20), f.SetColWidth(ownSheet, "C", "K", 3))
	}, "k,n", "a,1", "b,2", "Total,3")
	book := newRig(t).into("on:k", own, "k,price,day,zip,text\na,\"$1,200.50\",2025-01-31,007,=1+1\nb,$3.00,2025-02-01,12,\" <b>&_x0041_\"\n")
	wantOwnLines(t, book, ownSheet, "k,n,price,day,zip,text", "a,1 kg,$1,200.50,2025-01-31,007,=1+1", "b,2 kg,$3.00,2025-02-01,12, <b>&_x0041_", "Total,3")
	f := openOwn(t, book)
	styleOf := func(cell string) *excelize.Style { return must(f.GetStyle(must(f.GetCellStyle(ownSheet, cell))(t)))(t) }
	if !styleOf("F1").Font.Bold || !styleOf("C2").Font.Italic || !styleOf("F3").Font.Italic || len(styleOf("F4").Border) != 1 {
		t.Error("the cells are not dressed like their neighbours")
	}
	for column, want := range map[string]float64{"B": 20, "C": 20, "G": 3, "K": 3} {
		if width := must(f.GetColWidth(ownSheet, column))(t); width != want {
			t.Errorf("column %s is %v wide", column, width)
		}
	}
	wantInPart(t, book, "xl/worksheets/sheet1.xml", `"><v>1200.5</v>`, `"><v>45688</v>`, `<is><t>12</t>`, `<is><t>=1+1</t>`)
	wantInPart(t, book, "xl/styles.xml", `quotePrefix="true"`)
}

func TestIntoWorkbookCountsDatesFrom1904(t *testing.T) {
	own := ownBook(t, func(f *excelize.File) error {
		return f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)})
	}, "k", "a", "b")
	book := newRig(t).into("on:k", own, "k,day,n\na,2025-01-31,45688\nb,1901-05-01,2\n")
	wantOwnLines(t, book, ownSheet, "k,day,n", "a,2025-01-31,45688", "b,1901-05-01,2")
	wantInPart(t, book, "xl/worksheets/sheet1.xml", `<v>44226</v>`)
}

func tabling(area, name string) bookChange {
	return func(f *excelize.File) error { return f.AddTable(ownSheet, &excelize.Table{Range: area, Name: name}) }
}

func TestIntoWorkbookGrowsTablesAndFilters(t *testing.T) {
	const table = "xl/tables/table1.xml"
	own := ownBook(t, tabling("A1:B3", "Sales"), "k,n", "a,1", "b,2", "All,3")
	own = withPart(t, own, table, `(<table [^>]*)ref="A1:B3"`, `${1}ref="A1:B4" totalsRowCount="1"`)
	book := newRig(t).into("on:k status:found", own, "k,\"R&D\nlead\"\na,Ann\n")
	wantOwnLines(t, book, ownSheet, "k,n,R&D\nlead,found", "a,1,Ann,both", "b,2,,left_only", "All,3")
	wantInPart(t, book, table, `ref="A1:D4"`, `<autoFilter ref="A1:D3"`, `<tableColumns count="4">`,
		`<tableColumn id="3" name="R&amp;D_x000a_lead"/><tableColumn id="4" name="found"/></tableColumns>`)

	own = ownBook(t, func(f *excelize.File) error {
		return f.AutoFilter(ownSheet, "A1:B3", []excelize.AutoFilterOptions{{Column: "B", Expression: "x > 1"}})
	}, "k,n", "a,1", "b,2")
	book = newRig(t).into("on:k", own, owners)
	wantInPart(t, book, "xl/worksheets/sheet1.xml", `<autoFilter ref="A1:C3"><filterColumn colId="1">`)
	wantInPart(t, book, "xl/workbook.xml", `!$A$1:$C$3<`)
}

func TestIntoWorkbookNamesWhatIsInTheWay(t *testing.T) {
	sheet := []string{"k,n", "a,1", "b,2"}
	plain := ownBook(t, nil, sheet...)
	charting := func(cell, positioning string) bookChange {
		return func(f *excelize.File) error {
			return f.AddChart(ownSheet, cell, &excelize.Chart{Type: excelize.Col, Format: excelize.GraphicOptions{Positioning: positioning},
				Series: []excelize.ChartSeries{{Values: "Sheet1!$B$2:$B$3"}}})
		}
	}
	bySize := func(cell string) string {
		book := withPart(t, ownBook(t, charting(cell, ""), sheet...), "xl/drawings/drawing1.xml", `twoCellAnchor`, `oneCellAnchor`)
		return withPart(t, book, "xl/drawings/drawing1.xml", `<xdr:to>.*</xdr:to>`, `<xdr:ext cx="3000000" cy="2000000"/>`)
	}
	sparkline := func(f *excelize.File) error {
		return f.AddSparkline(ownSheet, &excelize.SparklineOptions{Location: []string{"C2"}, Range: []string{"Sheet1!B2:B3"}})
	}
	tabled := ownBook(t, tabling("A1:B3", "Sales"), sheet...)
	wide := lines("k"+strings.Repeat(",", 2001), 1, func(int) string { return "a" + strings.Repeat(",1", 2001) })
	for _, c := range []struct{ want, book, choices, right string }{
		{want: `need C1:C3 of the sheet "Sheet1", and the cell at C3 is`, book: ownBook(t, nil, "k,n", "a,1", "b,2,check")},
		{want: "the merged cell at C2:D2", book: ownBook(t, merging("C2:D2"), sheet...)},
		{want: `the chart "Chart 2" at C2:`, book: ownBook(t, charting("C2", ""), sheet...)},
		{want: `the chart "Chart 2" at A2:E12`, book: bySize("A2")},
		{want: "the sparkline at C2", book: ownBook(t, sparkline, sheet...)},
		{want: `the table "Other" at C1:D3`, book: withPart(t, ownBook(t, tabling("A1:B3", "Other"), sheet...), "xl/tables/table1.xml", "A1:B3", "C1:D3")},
		{want: `"Sales" is filled by a query`, book: withPart(t, tabled, "xl/tables/table1.xml", `<table `, `<table tableType="queryTable" `)},
		{want: "its header in row 1, which was not read", book: tabled, choices: "on:1=k left-no-header:true"},
		{want: "one for macros", book: withPart(t, plain, "[Content_Types].xml", `sheet\.main`, `sheet.macroEnabled.main`)},
		{want: "digital signature", book: withPart(t, plain, "[Content_Types].xml", `</Types>`,
			`<Override PartName="/_xmlsignatures/sig1.xml" ContentType="application/vnd.openxmlformats-package.digital-signature-xmlsignature+xml"/></Types>`)},
		{want: `cell C2 has "\v"`, right: "k,w\na,x\vy\n"},
		{want: `cell C2 has "_xD800_"`, right: "k,w\na,_xD800_\n"},
		{want: "cell C2 has 40,000 characters", right: "k,w\na," + strings.Repeat("w", 40_000) + "\n"},
		{want: "2,001,000 cells", book: ownBook(t, nil, append([]string{"k"}, slices.Repeat([]string{"b"}, 1000)...)...), right: wide},
		{want: "the first table is none", book: "k\na\n"},
		{want: "no column to add", right: "k\na\n"},
		{want: `"N" needs a name of its own`, choices: "on:k select:left.k,right.owner rename:owner=N"},
		{want: "leaves out 1 row without a partner", choices: "on:k how:inner", right: "k,w\na,1\na,2\n"},
		{want: "several partners make 1 more row", right: "k,w\na,1\na,2\n"},
		{want: "a test before the join leaves out 1 row", choices: "on:k left-where:n=1", right: "k,w\na,1\na,2\n"},
		{want: `"filter" leaves rows out`, choices: "on:k where:n=1"},
		{want: `"sort" changes their order`, choices: "on:k sort:n:desc"},
		{want: `"totals" makes one row of several`, choices: "on:k group-by:k total:count"},
	} {
		t.Run(c.want, func(t *testing.T) {
			r := newRig(t)
			result := r.run(r.chain(cmp.Or(c.choices, "on:k"), cmp.Or(c.book, plain), cmp.Or(c.right, owners)))
			_, err := result.ExportIntoWorkbook(t.Context(), nil)
			if err == nil || !strings.Contains(err.Error(), c.want) || fault.From(err).Remedies == nil {
				t.Errorf("got %v", err)
			}
		})
	}
	for _, aside := range []string{ownBook(t, charting("D1", ""), sheet...), ownBook(t, charting("A4", ""), sheet...), bySize("D1")} {
		wantOwnLines(t, newRig(t).into("on:k", aside, owners), ownSheet, "k,n,owner", "a,1,Ann", "b,2,Bo")
	}
}

func TestIntoWorkbookRefusesAHugeSheetUnread(t *testing.T) {
	r := newRig(t)
	own := withPart(t, ownBook(t, nil, "k", "a"), "xl/worksheets/sheet1.xml", `</worksheet>`, "</worksheet>"+strings.Repeat(" ", 129<<20))
	_, err := r.run(r.chain("on:k", own, owners)).ExportIntoWorkbook(t.Context(), nil)
	if err == nil || fault.From(err).Kind != fault.Limit || !strings.Contains(err.Error(), "up to 128") {
		t.Errorf("got %v", err)
	}
}

func TestIntoWorkbookSaysThatItKeepsEveryColumn(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:k status:found", ownBook(t, nil, "k,salary", "a,1"), owners))
	output := must(result.ExportIntoWorkbook(t.Context(), []int{0, 3}))(t)[0]
	if len(output.Warnings) != 1 || !strings.Contains(output.Warnings[0], "salary") {
		t.Errorf("the warnings are %q", output.Warnings)
	}
	var book strings.Builder
	if err := result.Save(&book, output); err != nil {
		t.Fatal(err)
	}
	wantOwnLines(t, book.String(), ownSheet, "k,salary,found", "a,1,both")
}
