package xlsx

import (
	"strings"
	"testing"

	"mrjoin/joincore/internal/format/book"
)

func TestPlaceholdersForFormulasAreWarnedOf(t *testing.T) {
	const onLoad, zero = `<calcPr calcId="124519" fullCalcOnLoad="1"/>`, `<c r="B1"><f>A1*7</f><v>0</v></c>`
	for _, c := range []struct {
		name, inWorkbook, afterRows, cells string
		warns                              bool
	}{
		{"zero", onLoad, "", zero, true},
		{"zero as text", onLoad, "", `<c r="B1" t="str"><f>A1</f><v>0</v></c>`, true},
		{"empty text", onLoad, "", `<c r="B1" t="str"><f>A1</f><v/></c>`, true},
		{"beside a real value", onLoad, "", `<c><f>1+2</f><v>3</v></c>` + zero, true},
		{"manual", `<calcPr calcMode="manual" calcOnSave="0"/>`, "", zero, true},
		{"not completed", `<calcPr calcCompleted="false"/>`, "", zero, true},
		{"asked by the sheet", "", `<sheetCalcPr fullCalcOnLoad="true"/>`, zero, true},
		{"real values", onLoad, "", `<c><v>0</v></c><c><f>1+2</f><v>3</v></c><c t="b"><f>1=2</f><v>0</v></c>`, false},
		{"a calculated zero", `<calcPr calcId="191029" calcMode="manual"/>`, `<pageMargins/>`, zero, false},
		{"a zero and no settings", "", "", zero, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			made := bookWith("<row>" + c.cells + "</row>")
			made["xl/workbook.xml"] = strings.Replace(made["xl/workbook.xml"], "</sheets>", "</sheets>"+c.inWorkbook, 1)
			made[sheetPart] = strings.Replace(made[sheetPart], "</sheetData>", "</sheetData>"+c.afterRows, 1)
			workbook, err := openBytes(made.zipped(t))
			must(t, err)
			found, err := workbook.Rows(book.Sheet{Name: "Data"}, ignoreRow)
			must(t, err)
			if warning := found.Warning; (warning != "") != c.warns || c.warns && !strings.Contains(warning, `cell B1 of sheet "Data"`) {
				t.Errorf("the warning is %q", warning)
			}
		})
	}
}
