//go:build readers

package readers

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/e2e/internal/browser"
)

// writer makes random formulas on the columns a, b (amounts), s, u (texts) and d, e (dates). It keeps clear of
// the differences that the manual lists: no cell is blank, and no quotient is rounded, tested or made a text.
type writer struct{ *rand.Rand }

// oneOf fills in a pattern. N is an exact number, Q any number, I a count, T a text, D a date and B a test.
func (w writer) oneOf(depth, leaves int, patterns ...string) string {
	if depth <= 0 {
		patterns = patterns[:leaves]
	}
	parts := strings.Split(patterns[w.IntN(len(patterns))], "'")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = map[string]func(int) string{"N": w.exact, "Q": w.number, "I": w.count, "T": w.text, "D": w.date, "B": w.test}[parts[i]](depth - 1)
	}
	return strings.Join(parts, "")
}

func (w writer) count(depth int) string {
	return w.oneOf(depth, 3, "1", "2", "5", "(LEN('T')+1)", "MONTH('D')", "DAY('D')")
}

// Binary fractions are exact in a spreadsheet too.
func (w writer) exact(depth int) string {
	return w.oneOf(depth, 4, "[a]", "[b]", "2.5", "0.125", "'I'", "('N'+'N')", "'N'-'I'", "('N'*'I')", "-'I'", "ABS('N')", "ROUND('N',0)", "ROUND('N',-1)",
		"MIN('N','N')", "MAX('N','N','I')", "IF('B','N','N')", "YEAR('D')", "DAYS('D','D')", "('D'-'D')")
}

func (w writer) number(depth int) string {
	return w.oneOf(depth, 1, "'N'", "'N'/'I'", "'N'+'N'*'N'", "ROUND('N',2)", "IFERROR('N'/('I'-2),-1)", `VALUE("1"&'I')`)
}

func (w writer) text(depth int) string {
	return w.oneOf(depth, 3, "[s]", "[u]", `"a-B ""q"""`, "LEFT('T','I')", "RIGHT('T','I')", "MID('T','I','I')", "UPPER('T')", "LOWER('T')", "TRIM('T')",
		"'T'&'T'", "'T'&'I'", `SUBSTITUTE('T',"a","xy")`, `SUBSTITUTE('T',"-","",2)`, "IF('B','T','T')",
		`TEXT('D',"yyyy-mm")`, `TEXT('D',"d mmm yy")`, `TEXT('I',"00000")`, `TEXT('I'*[a],"#,##0.00")`)
}

func (w writer) date(depth int) string {
	return w.oneOf(depth, 2, "[d]", "[e]", "('D'+'I')", "('D'-'I')", "DATE(YEAR('D'),'I'+9,'I'-2)", "MAX('D','D')", "IF('B','D','D')")
}

func (w writer) test(depth int) string {
	return w.oneOf(depth, 2, "[a]>[b]", "[d]<=[e]", "'N'<'N'", "'N'>='N'", "'I'='I'", "'I'<>'I'", "'D'>'D'", "AND('B','B')", "OR('B','B')", "NOT('B')", "ISBLANK([s])")
}

func TestLibreOfficeAgreesOnRandomFormulas(t *testing.T) {
	const count, depth, sheet = 600, 3, "Sheet1"
	rows := [][]string{{"a", "b", "s", "u", "d", "e"},
		{"1234.5", "-0.375", "  Ana-maría  da-Silva ", "Zoë", "2024-02-29", "2023-12-31"},
		{"-7", "-7", "x", "a-b-c aa", "2025-01-01", "2025-01-01"},
		{"0.75", "1005", "ÉCOLE", "42 b", "1999-11-30", "2031-07-04"}}
	d, w, book := newDesk(t), writer{rand.New(rand.NewPCG(30, 1))}, excelize.NewFile()
	d.write("cells.csv", rows)
	var formulas []string
	args := []string{"prepare", "cells.csv", "-o", "ours.csv"}
	for i := range count {
		formulas = append(formulas, w.oneOf(depth+1, 4, "'Q'", "'T'", "'B'", `TEXT('D',"yyyy-mm-dd")`))
		args = append(args, "--add", fmt.Sprint("f", i, "=", formulas[i]))
	}
	run(t, d.dir, browser.Command(), args...)

	for row, cells := range rows[1:] {
		asDate := func(day string) string { return "DATE(" + strings.ReplaceAll(day, "-", ",") + ")" }
		for column, cell := range []string{cells[0], cells[1], `"` + cells[2] + `"`, `"` + cells[3] + `"`, asDate(cells[4]), asDate(cells[5])} {
			d.check(book.SetCellFormula(sheet, fmt.Sprintf("%c%d", 'A'+column, row+1), cell))
		}
		var references []string
		for column, name := range rows[0] {
			references = append(references, "["+name+"]", fmt.Sprintf("%c%d", 'A'+column, row+1))
		}
		inSheet := strings.NewReplacer(append(references, "DAYS(", "_xlfn.DAYS(")...)
		for i, formula := range formulas {
			name, err := excelize.CoordinatesToCellName(len(cells)+i+1, row+1)
			// Joining it to a text keeps a date's format from spreading to a number.
			d.check(err, book.SetCellFormula(sheet, name, "("+inSheet.Replace(formula)+`)&""`))
		}
	}
	d.check(book.SaveAs(filepath.Join(d.dir, "theirs.xlsx")))

	text, err := os.ReadFile(filepath.Join(d.dir, "ours.csv"))
	d.check(err)
	ours, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	d.check(err)
	theirs := d.shown("theirs.xlsx")
	for row, cells := range ours[1:] {
		for i, formula := range formulas {
			if column := len(rows[0]) + i; !isSameAnswer(cells[column], theirs[row][column]) {
				t.Errorf("%s on %q: got %q, and LibreOffice %q", formula, rows[row+1], cells[column], theirs[row][column])
			}
		}
	}
}

// isSameAnswer allows for a quotient's ten places, and for the zeros that end an exact number. LibreOffice joins a truth value as 1 or 0.
func isSameAnswer(ours, theirs string) bool {
	if ours == theirs || map[string]string{"TRUE": "1", "FALSE": "0"}[ours] == theirs && theirs != "" {
		return true
	}
	our, ourErr := strconv.ParseFloat(ours, 64)
	their, theirErr := strconv.ParseFloat(theirs, 64)
	return ourErr == nil && theirErr == nil && strings.Contains(ours, ".") && math.Abs(our-their) < 1e-9*max(1, math.Abs(our))
}
