package xlsx

import (
	"bytes"
	"reflect"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func TestReadsWhatExcelizeWrites(t *testing.T) {
	made := excelize.NewFile()
	moment := time.Date(2025, time.January, 31, 13, 5, 9, 0, time.UTC)
	must(t, made.SetSheetRow("Sheet1", "B3", &[]any{" a & b\n", 4006381333931, 0.1, true, moment, 1067}))
	padded, err := made.NewStyle(&excelize.Style{CustomNumFmt: new("00000")})
	must(t, err)
	must(t, made.SetCellStyle("Sheet1", "G3", "G3", padded))
	must(t, made.SetCellRichText("Sheet1", "A5", []excelize.RichTextRun{{Text: "bold ", Font: &excelize.Font{Bold: true}}, {Text: "plain"}}))
	saved := func() []byte {
		var file bytes.Buffer
		must(t, made.Write(&file))
		return file.Bytes()
	}
	wantLines(t, saved(), "3:| a & b\n|4006381333931|0.1|TRUE|2025-01-31 13:05:09|01067", "5:bold plain")

	must(t, made.SetCellFormula("Sheet1", "C7", "1+1"))
	_, err = readLines(saved())
	wantProblem(t, err, "cell C7")
}

func TestExcelizeReadsWhatIsWritten(t *testing.T) {
	const second = `R&D "2"`
	rows := [][]string{
		{"2025", "a rather long column name"},
		{"1.5", "007", "=1+1", "", " a\r\nb ", "\x01_x0041_", "<東京>", "123456789012"},
	}
	var file bytes.Buffer
	writer := NewWriter(&file)
	must(t, writer.AddSheet("Data", rows[0]))
	must(t, writer.WriteRow(toCells(rows[1]...)))
	must(t, writer.AddSheet(second, nil))
	must(t, writer.WriteRow(toCells("x")))
	must(t, writer.Close())

	made, err := excelize.OpenReader(&file)
	must(t, err)
	for sheet, want := range map[string][][]string{"Data": rows, second: {{"x"}}} {
		if got, err := made.GetRows(sheet); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s holds %q, %v, want %q", sheet, got, err, want)
		}
		if panes, err := made.GetPanes(sheet); err != nil || panes.Freeze != (sheet == "Data") {
			t.Errorf("%s has the panes %+v, %v", sheet, panes, err)
		}
	}
	for name, wantText := range map[string]bool{"A1": true, "A2": true, "B2": true, "C2": true, "H2": true} {
		if kind, err := made.GetCellType("Data", name); err != nil || (kind == excelize.CellTypeInlineString) != wantText {
			t.Errorf("%s has the type %v, %v", name, kind, err)
		}
	}
	if formula, err := made.GetCellFormula("Data", "C2"); err != nil || formula != "" {
		t.Errorf("C2 has the formula %q, %v", formula, err)
	}
	if width, err := made.GetColWidth("Data", "B"); err != nil || width < float64(len(rows[0][1])) {
		t.Errorf("column B has the width %v, %v", width, err)
	}
	styleID, err := made.GetCellStyle("Data", "A1")
	must(t, err)
	if style, err := made.GetStyle(styleID); err != nil || !style.Font.Bold {
		t.Errorf("the header has the style %+v, %v", style, err)
	}
}
