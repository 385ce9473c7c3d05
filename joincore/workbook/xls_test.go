package workbook

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"mrjoin/internal/xlstest"
)

var record = xlstest.Record

func at(row, column, style uint16) []uint16 { return []uint16{row, column, style} }

func formula(row, column uint16, result any) []byte {
	return record(0x06, at(row, column, 0), result, [8]byte{})
}

// richXLS has each kind of cell, out of the rows' order and around a chart.
func richXLS() []byte {
	const special = uint64(0xFFFF) << 48
	globals := slices.Concat(
		record(0x22, uint16(1)), record(0x41E, uint16(164), "00000"),
		record(0xE0, []uint16{0, 0}), record(0xE0, []uint16{0, 14}), record(0xE0, []uint16{0, 164}),
		// The first string has a run and a reading aid. It turns wide at one split, and its emoji lies across the next.
		record(0xFC, [8]byte{}, uint16(4), uint8(0x0C), uint16(1), uint32(2), []byte("a\xE9")),
		record(0x3C, uint8(1), uint16(0xD83D)), record(0x3C, uint8(1), uint16(0xDE00), [3]byte{}),
		record(0x3C, [3]byte{}, "next"))
	sheet := slices.Concat(
		record(0x7D, []uint16{1, 1, 0, 0, 1, 0}), record(0x208, []uint16{1, 0, 0, 0, 0, 0, 0x20, 0}),
		record(0xBD, []uint16{1, 0, 1}, uint32(44226<<2|2), uint16(2), uint32(1067<<2|2), uint16(0), int32(-125<<2|3), uint16(2)),
		record(0xFD, at(0, 1, 0), uint32(1)), record(0xFD, at(0, 0, 0), uint32(0)),
		record(0x809, [16]byte{}), record(0x203, at(0, 0, 0), 9.0), record(0x0A),
		record(0x205, at(3, 0, 0), []byte{1, 0}), record(0x205, at(3, 1, 0), []byte{7, 1}), record(0x27E, at(3, 2, 0), uint32(0x3FF80000)),
		formula(4, 0, special), record(0x4BC, [10]byte{}), record(0x207, "sum"),
		formula(4, 1, special|1), formula(4, 2, special|3), formula(4, 3, 0.30000000000000004),
		record(0xE5, []uint16{1, 3, 4, 0, 0}),
		record(0x872, []uint16{0x872, 0, 0, 4, 0, 3, 5}, [5]byte{}, uint16(1), [14]byte{}, []uint32{0, 1, 1, 1}))
	return xlstest.Stream(globals, sheet)
}

func TestXLSCells(t *testing.T) {
	for _, file := range [][]byte{richXLS(), xlstest.Container("WORKBOOK", richXLS())} {
		_, found := wantLines(t, file, "1:aé😀|next", "2:2025-01-31|01067|-1.25", "4:TRUE|#DIV/0!|1.5", "5:sum|FALSE||0.3")
		if got := fmt.Sprint(found); got != "{{[{3 0 4 0}] [4] 1 [1]} }" {
			t.Errorf("the merges, totals, hidden rows and columns, and the warning are %s", got)
		}
	}
	wantLines(t, xlstest.File([]any{"shop", 7, 2.5}), "1:shop|7|2.5")
}

func TestXLSFormulasThatWereNeverCalculated(t *testing.T) {
	if _, found := wantLines(t, xlstest.Stream(nil, formula(0, 1, 0.0)), "1:|0"); !strings.Contains(found.Warning, "cell B1") {
		t.Errorf("the warning is %q", found.Warning)
	}
	if _, found := wantLines(t, xlstest.Stream(record(0x1C1, [8]byte{}), formula(0, 1, 0.0)), "1:|0"); found.Warning != "" {
		t.Errorf("a calculated zero gets the warning %q", found.Warning)
	}
	wantProblem(t, xlstest.Stream(nil, formula(0, 1, uint64(0xFFFF)<<48)), "no saved value")
}

func TestRefusedXLS(t *testing.T) {
	for want, file := range map[string][]byte{
		"locked":         xlstest.Container("Workbook", xlstest.Stream(record(0x2F, [6]byte{}), nil)),
		"password":       xlstest.Container("EncryptedPackage", nil),
		"not a workbook": xlstest.Container("WordDocument", nil),
		"Excel 5 or 95":  xlstest.Container("Book", record(0x809, []uint16{0x500, 5, 0, 0})),
		"Excel 4":        record(0x409, [6]byte{}),
		"Excel 2":        record(0x09, [4]byte{}),
		"cut short":      xlstest.Container("Workbook", richXLS())[:2000],
		"directory":      xlstest.Container("Workbook", richXLS())[:700],
		"end early":      richXLS()[:len(richXLS())-4],
		"A1 is missing":  xlstest.Stream(nil, record(0xFD, at(0, 0, 0), uint32(0))),
	} {
		wantProblem(t, file, want)
	}
}

func TestLockedXLSXIsNotTakenForXLS(t *testing.T) {
	var file bytes.Buffer
	check(t, excelize.NewFile().Write(&file, excelize.Options{Password: "secret"}))
	wantProblem(t, file.Bytes(), "password")
}

func FuzzXLS(f *testing.F) {
	f.Add(richXLS())
	f.Add(xlstest.Container("Workbook", richXLS()))
	f.Fuzz(wantTextOrRefusal)
}
