package engine_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// comparedWithTwins has two columns of one name, a name that holds the gap, and a cell that is emptied.
func comparedWithTwins(t *testing.T) *engine.Result {
	r := newRig(t)
	return r.run(r.chain("on:k how:compare", "k,a,a,x; y\n1,p,q,=1\n2,p,q,7\n3,p,q,z\n", "k,a,a,x; y\n1,p,Q,=2\n2,,q,8\n4,p,q,z\n"))
}

func TestRowsOfAComparisonSayWhichCellsChanged(t *testing.T) {
	result := comparedWithTwins(t)
	rows, err := result.Window(t.Context(), 0, 10)
	if err != nil {
		t.Fatal(err)
	}
	var got [][]engine.Versions
	for _, row := range rows {
		got = append(got, row.Changed)
	}
	if want := [][]engine.Versions{{{Old: 4, New: 7}, {Old: 5, New: 8}}, {{Old: 3, New: 6}, {Old: 5, New: 8}}, nil, nil}; !reflect.DeepEqual(got, want) {
		t.Errorf("the changed cells are %v, want %v", got, want)
	}
}

func TestAWorkbookMarksTheChangedCells(t *testing.T) {
	result := comparedWithTwins(t)
	outputs, err := result.Export(t.Context(), spec.XLSX, []int{2, 3, 6, 8})
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := result.Save(&file, outputs[0]); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&file)
	if err != nil {
		t.Fatal(err)
	}
	var marked []string
	for row := range 5 {
		for column := range 4 {
			cell, _ := excelize.CoordinatesToCellName(column+1, row+1)
			index, _ := book.GetCellStyle(book.GetSheetName(0), cell)
			if style, err := book.GetStyle(index); err != nil || len(style.Fill.Color) > 0 {
				text, _ := book.GetCellValue(book.GetSheetName(0), cell)
				marked = append(marked, cell+" "+text)
			}
		}
	}
	if want := []string{"D2 =2", "B3 p", "C3 ", "D3 8"}; !slices.Equal(marked, want) {
		t.Errorf("the marked cells are %q, want %q", marked, want)
	}
}

func TestComparedFormsShowBothReadingsOfAnUnsettledCell(t *testing.T) {
	for _, c := range []struct {
		cells   []string
		rule    spec.Rule
		options spec.Options
		want    []string
	}{
		{[]string{"1,200"}, spec.Amount, spec.Options{}, []string{"1200", "1.2"}},
		{[]string{"1,200", "0.5"}, spec.Amount, spec.Options{}, []string{"1200"}},
		{[]string{"03/02/2025"}, spec.Date, spec.Options{}, []string{"2025-02-03", "2025-03-02"}},
		{[]string{"03/02/2025"}, spec.Date, spec.Options{DateOrder: spec.MonthFirst}, []string{"2025-03-02"}},
		{[]string{"NA"}, spec.IgnoreCase, spec.Options{BlankKeys: []string{"na"}}, []string{""}},
	} {
		if got := engine.ComparedForms(c.cells, []spec.Rule{c.rule}, &c.options)[0]; !slices.Equal(got, c.want) {
			t.Errorf("%q under %s is %q, want %q", c.cells, c.rule, got, c.want)
		}
	}
}

func TestKindOf(t *testing.T) {
	for want, cells := range map[report.ValueKind][]string{report.Amounts: {"$5", "", "1,2"}, report.Instants: {"2025-01-31", "03/02/2025 10:00"}, report.Text: {"5", "2025-01-31"}} {
		if got := engine.KindOf(cells); got != want {
			t.Errorf("%q are %s, want %s", cells, got, want)
		}
	}
}
