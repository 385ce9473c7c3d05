package engine_test

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// formatted is a cell of a workbook with a number format: a code, or the id of a built-in one.
type formatted struct{ value, format any }

// sheetWith returns a workbook whose rows have the keys 1, 2 and so on in the column k, and these cells in v.
func sheetWith(t *testing.T, date1904 bool, cells ...any) string {
	book := excelize.NewFile()
	errs := []error{
		book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &date1904}),
		book.SetSheetRow("Sheet1", "A1", &[]any{"k", "v"}),
	}
	for i, cell := range cells {
		row := strconv.Itoa(i + 2)
		if f, ok := cell.(formatted); ok {
			var style excelize.Style
			if code, isCode := f.format.(string); isCode {
				style.CustomNumFmt = &code
			} else {
				style.NumFmt = f.format.(int)
			}
			errs = append(errs, book.SetCellStyle("Sheet1", "B"+row, "B"+row, must(book.NewStyle(&style))(t)))
			cell = f.value
		}
		errs = append(errs, book.SetSheetRow("Sheet1", "A"+row, &[]any{i + 1, cell}))
	}
	file, err := book.WriteToBuffer()
	return must(file, errors.Join(append(errs, err)...))(t).String()
}

// textWith is sheetWith for a file of text.
func textWith(separator string, cells ...string) string {
	return lines("k"+separator+"v", len(cells), func(i int) string { return strconv.Itoa(i+1) + separator + `"` + cells[i] + `"` })
}

var allKeys = lines("k", 20, func(i int) string { return strconv.Itoa(i + 1) })

// cellsOf saves a result as a workbook, and describes the cells below v: a string has a ' in front, and any format follows its value.
func cellsOf(t *testing.T, result *engine.Result, sheet string) (cells []string, warnings string) {
	t.Helper()
	output := must(result.Export(t.Context(), spec.XLSX, nil))(t)[0]
	var file bytes.Buffer
	must("", result.Save(&file, output))(t)
	book := must(excelize.OpenReader(&file, excelize.Options{RawCellValue: true}))(t)
	rows := must(book.GetRows(sheet, excelize.Options{RawCellValue: true}))(t)
	column := slices.IndexFunc(rows[0], func(name string) bool { return strings.HasSuffix(name, "v") })
	for row := range rows[1:] {
		name := must(excelize.CoordinatesToCellName(column+1, row+2))(t)
		text := must(book.GetCellValue(sheet, name, excelize.Options{RawCellValue: true}))(t)
		marks := map[excelize.CellType]string{excelize.CellTypeInlineString: "'", excelize.CellTypeBool: "truth "}
		text = marks[must(book.GetCellType(sheet, name))(t)] + text
		switch style := must(book.GetStyle(must(book.GetCellStyle(sheet, name))(t)))(t); {
		case style.CustomNumFmt != nil:
			text += " " + *style.CustomNumFmt
		case style.NumFmt != 0:
			text += " id " + strconv.Itoa(style.NumFmt)
		}
		cells = append(cells, text)
	}
	return cells, strings.Join(output.Warnings, "\n")
}

func TestCellsOfWrittenWorkbooks(t *testing.T) {
	const euros = `#,##0.00\ "€"`
	mixed := sheetWith(t, false, formatted{0.125, "0.0%"}, formatted{0.125, euros}, 0.125, "0.125", formatted{42, `"ID-"0000`},
		formatted{45688, 14}, formatted{1.5, "[h]:mm"}, true, formatted{"12", 49})
	asItWas := []string{"0.125 0.0%", "0.125 " + euros, "0.125", "'0.125", `42 "ID-"0000`, "45688 id 14", "1.5 [h]:mm", "truth 1", "'12 id 49"}
	backwards := slices.Clone(asItWas)
	slices.Reverse(backwards)
	for _, c := range []struct {
		name, choices, sheet string
		// files are the left table's, and others the further tables.
		files, others []string
		want          []string
		warning       string
	}{
		{name: "a statement", files: []string{textWith(",", "3.17", "188.40", "", "1,402.14", "(12.00)", "1,200")},
			want: []string{"3.17 0.00", "188.40 0.00", "", "1402.14 #,##0.00", "-12.00 0.00;(0.00)", "1200 #,##0"}},
		{name: "one leading zero", files: []string{textWith(",", "12345", "01067")}, want: []string{"'12345", "'01067"}},
		{name: "codes", files: []string{textWith(",", "100", "1E5")}, want: []string{"'100", "'1E5"}},
		{name: "phones", files: []string{textWith(",", "612 345 678", "112")}, want: []string{"'612 345 678", "'112"}},
		{name: "a closing minus among amounts", files: []string{textWith(",", "12-", "1.50")}, want: []string{"-12 0;0-", "1.50 0.00"}},
		{name: "too many digits", files: []string{textWith(",", "0.30000000000000004")}, want: []string{"'0.30000000000000004"},
			warning: "more digits"},
		{name: "an open mark", files: []string{textWith(",", "1,200", "7")}, want: []string{"'1,200", "'7"},
			warning: "amounts in left0 read in two ways"},
		{name: "a given mark", choices: "decimal:comma", files: []string{textWith(",", "1,200")}, want: []string{"1.200 [$-407]0.000"}},
		{name: "files with two marks", files: []string{textWith(",", "1,200", "0.5"), textWith(";", "1.200", "0,5")},
			want: []string{"1200 #,##0", "0.5 0.0", "1200 [$-407]#,##0", "0.5 [$-407]0.0"}},
		{name: "files with two orders", files: []string{textWith(",", "02/01/2025", "01/31/2025"), textWith(";", "01/02/2025", "31/01/2025")},
			want: []string{`45689 mm\/dd\/yyyy`, `45688 mm\/dd\/yyyy`, `45689 dd\/mm\/yyyy`, `45688 dd\/mm\/yyyy`}},
		{name: "percentages and a bank's signs", files: []string{textWith(",", "12.5%", "42.10 DR")},
			want: []string{"0.125 0.0%", `-42.10 0.00;0.00" DR"`}},
		{name: "dates", files: []string{textWith(",", "31.01.2025", "01.02.2025")}, want: []string{`45688 dd\.mm\.yyyy`, `45689 dd\.mm\.yyyy`}},
		{name: "an open order", files: []string{textWith(",", "01/02/2025")}, want: []string{"'01/02/2025"},
			warning: "dates in left0 read in two ways"},
		{name: "an order from a row that is left out", choices: "where:k=1", files: []string{textWith(",", "01/02/2025", "01/31/2025")},
			want: []string{`45659 mm\/dd\/yyyy`}},
		{name: "a word for no value", files: []string{textWith(",", "1.5", "n/a")}, want: []string{"'1.5", "'n/a"},
			warning: "Count that word as blank"},
		{name: "a blank word", choices: "blank-keys:n/a", files: []string{textWith(",", "1.5", "n/a")}, want: []string{"1.5 0.0", "'n/a"}},
		{name: "a fill", choices: "how:left null:none", files: []string{"k\n1\n2\n"}, others: []string{textWith(",", "1.5")},
			want: []string{"1.5 0.0", "'none"}},
		{name: "a total", choices: "total:sum:v", files: []string{textWith(",", "$1.50", "$2.00")}, want: []string{"3.50 0.00"}},

		{name: "a sheet", files: []string{mixed}, want: asItWas},
		{name: "a sheet in a sorted chain", choices: "how:inner then on:k sort:k:desc", files: []string{allKeys}, others: []string{mixed, allKeys},
			want: backwards},
		{name: "a sheet's unmatched rows", choices: "how:left with-report:true", sheet: "Unmatched left", files: []string{mixed},
			others: []string{"k\n99\n"}, want: asItWas},
		{name: "1904", files: []string{sheetWith(t, true, formatted{44226.5, "d.m.yy"})}, want: []string{"45688.5 d.m.yy"}},
		{name: "a sheet beside text", files: []string{sheetWith(t, false, 1.125, "7"), "v;k\n3,5;3\n1.125;4\n"},
			want: []string{"1.125", "'7", "3.5 [$-407]0.0", "1125 [$-407]#,##0"}},
		{name: "groups of two currencies", choices: "group-by:v", files: []string{sheetWith(t, false, formatted{1, euros}, formatted{2, `"$"0`})},
			want: []string{"1", "2"}},

		{name: "JSON", files: []string{`[{"k":1,"v":12},{"k":2,"v":"12"},{"k":3,"v":"007"},{"k":4,"v":10.50},{"k":5,"v":true},` +
			`{"k":6,"v":12345678901234567},{"k":7,"v":"2025-01-31"},{"k":8,"v":0.30000000000000004},{"k":9,"v":0.1234567890123456789}]`},
			want: []string{"12", "'12", "'007", "10.50 0.00", "truth 1", "'12345678901234567", "'2025-01-31",
				"0.30000000000000004 0.00000000000000", "'0.1234567890123456789"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := newRig(t)
			others := c.others
			if others == nil {
				others = []string{allKeys}
			}
			job := r.chain("on:k "+c.choices, append([]string{""}, others...)...)
			job.Left = r.table("left", c.files...)
			for i := range job.Left.Files {
				job.Left.Files[i].Name += strconv.Itoa(i)
			}
			got, warnings := cellsOf(t, r.run(job), cmp.Or(c.sheet, "Result"))
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
			if !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
				t.Errorf("the warnings are %q, want %q", warnings, c.warning)
			}
		})
	}
}

func TestAColumnOfOneFormatCostsNoSecondJoin(t *testing.T) {
	r := newRig(t)
	result := r.run(r.chain("on:k", sheetWith(t, false, formatted{1, "0.0"}, "n/a", formatted{2, "0.0"}), allKeys))
	counts := r.countTasks()
	cellsOf(t, result, "Result")
	if len(counts) != 2 || counts["encode"] != 1 {
		t.Errorf("the export ran %v, want a survey and the encoding", counts)
	}
}

func TestAColumnFitsItsLastCell(t *testing.T) {
	const rows = 5000
	cells := slices.Repeat([]string{"1.00"}, rows)
	cells[rows-1] = "$1,234,567,890,123.00"
	r := newRig(t)
	result := r.run(r.chain("on:k how:left", textWith(",", cells...), allKeys))
	book := must(excelize.OpenReader(strings.NewReader(r.export(result, spec.XLSX))))(t)
	if width := must(book.GetColWidth("Result", "B"))(t); width < float64(len(cells[rows-1])) {
		t.Errorf("the column has the width %v", width)
	}
	if names := book.GetDefinedName(); len(names) != 1 || names[0].RefersTo != "'Result'!$A$1:$B$5001" {
		t.Errorf("the filter is %+v", names)
	}
}

func TestShowingCellsAsTheirSheetDid(t *testing.T) {
	for _, c := range []struct {
		cells []any
		want  string
	}{
		{[]any{formatted{11290.19, 4}, "n/a"}, "11,290.19"},
		{[]any{formatted{0.125, "0.0%"}}, "12.5%"},
		{[]any{formatted{45688, "d mmm yyyy"}}, "31 Jan 2025"},
		// Their text does not tell these cells apart, so neither gets the other's looks.
		{[]any{formatted{5, `"$"0`}, formatted{5, `"€"0`}}, "5"},
		{[]any{formatted{5, "0.00"}, "5"}, "5"},
	} {
		r := newRig(t)
		job := r.chain("on:k", sheetWith(t, false, c.cells...), allKeys)
		preview := must(r.Preview(t.Context(), job, spec.Left))(t)
		result := r.run(job)
		inResult := result.Show(1, must(result.Rows(t.Context(), 0, 1))(t)[0][1])
		if inPreview := preview.Show(1, preview.Rows[0][1]); inPreview != c.want || inResult != c.want {
			t.Errorf("%v shows as %q in the preview and %q in the result, want %q", c.cells, inPreview, inResult, c.want)
		}
	}
}

func TestAWorkbookAsksOnceForEachFileAndQuestion(t *testing.T) {
	r := newRig(t)
	const sales = "k,day,qty,sum\na,01.03.2025,\"1,500\",\"1,200\"\nz,02.03.2025,\"2,500\",\"2,200\"\n"
	job := r.chain("on:k with-report:true then on:k", "k\na\n", "k\na\n", sales)
	output := must(r.run(job).Export(t.Context(), spec.XLSX, nil))(t)[0]
	want := []string{`The workbook has "day" as text, because dates in third.csv read in two ways. Say which comes first.`,
		`The workbook has "qty", "sum" as text, because amounts in third.csv read in two ways. Say which is the decimal mark.`}
	if !slices.Equal(output.Warnings, want) {
		t.Fatalf("the warnings are %q", output.Warnings)
	}
	for i := range want {
		if err := job.Options.Apply(output.Remedies[i][0]); err != nil {
			t.Fatal(err)
		}
	}
	if left := must(r.run(job).Export(t.Context(), spec.XLSX, nil))(t)[0].Warnings; left != nil {
		t.Errorf("after their remedies, the warnings are %q", left)
	}
}
