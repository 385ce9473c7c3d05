package joincore_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore"
	"mrjoin/joincore/spec"
)

var onFirstColumns = []spec.KeyPair{{Left: "1", Right: "1"}}

func TestACallerCanTellAMissingFile(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("large.csv", []byte("id\n"+strings.Repeat("1234567\n", 100_000)), 0o600); err != nil {
		t.Fatal(err)
	}
	// It is a worker that misses the temporary folder, so that cause travels as JSON.
	t.Setenv("TMPDIR", "gone")
	for _, left := range []string{"gone.csv", "large.csv"} {
		_, err := joincore.Join(t.Context(), io.Discard, left, "large.csv", spec.Options{On: onFirstColumns, How: spec.SemiJoin, Memory: spec.MinMemory})
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v", left, err)
		}
	}
}

func TestAPlaceholderForAFormulaIsInTheReport(t *testing.T) {
	t.Chdir(t.TempDir())
	book := excelize.NewFile()
	err := errors.Join(book.SetSheetCol("Sheet1", "A1", &[]any{"total", 0}), book.SetCellFormula("Sheet1", "A2", "6*7"),
		book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}), book.SaveAs("a.xlsx"))
	if err != nil {
		t.Fatal(err)
	}
	report, err := joincore.Join(t.Context(), io.Discard, "a.xlsx", "a.xlsx", spec.Options{On: onFirstColumns})
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(strings.Join(report.Warnings, "\n"), "a.xlsx: the formula in cell A2") {
		t.Errorf("the warnings are %q", report.Warnings)
	}
}

func TestAWorkbooksWarningHasItsRemediesInTheReport(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.csv", []byte("k,day\na,01/03/2025\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	options := spec.Options{On: onFirstColumns, How: spec.SemiJoin, Format: spec.XLSX}
	report, err := joincore.Join(t.Context(), io.Discard, "a.csv", "a.csv", options)
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Warnings) != 1 || spec.Flags(report.Remedies[0]) != "--left-date-order dmy or --left-date-order mdy" {
		t.Errorf("the warnings are %q, with %+v", report.Warnings, report.Remedies)
	}
}

func TestAFormulaGoesIntoTheCallersWorkbook(t *testing.T) {
	t.Chdir(t.TempDir())
	own := excelize.NewFile()
	if err := errors.Join(own.SetSheetRow("Sheet1", "A1", &[]any{"item", "net"}), own.SetSheetRow("Sheet1", "A2", &[]any{"tea", 4}), own.SaveAs("own.xlsx")); err != nil {
		t.Fatal(err)
	}
	var copied bytes.Buffer
	options := spec.Options{Add: []spec.Addition{{Name: "gross", Formula: "net * 1.25"}}, IntoWorkbook: true}
	if _, err := joincore.Prepare(t.Context(), &copied, "own.xlsx", options); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&copied)
	if err != nil {
		t.Fatal(err)
	}
	if rows, _ := book.GetRows("Sheet1"); fmt.Sprint(rows) != "[[item net gross] [tea 4 5.00]]" {
		t.Errorf("the sheet has %v", rows)
	}
}
