package xlsx

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/cellfmt"
)

func FuzzSheet(f *testing.F) {
	for _, c := range soundCells {
		f.Add(worksheetXML("<row>"+c.xml+"</row>"), "General")
	}
	for _, code := range []string{`[<=99]000\-0;"x"00`, "d h:mm:ss.00", "[h]:mm"} {
		f.Add(worksheetXML(`<row r="2"><c r="B2"><v>-45688.5E0</v></c></row>`), code)
	}
	workbook, err := openBytes(bookWith("").with(sharedPart, sharedXML).zipped(f))
	must(f, err)
	f.Fuzz(func(t *testing.T, sheet, formatCode string) {
		// Format codes come through encoding/xml, which passes only valid UTF-8.
		workbook.styles = cellfmt.Styles{cellfmt.New(strings.ToValidUTF8(formatCode, ""))}
		_, err := workbook.readSheet("Data", strings.NewReader(sheet), 0, func(row *book.Row) error {
			number, cells := row.Number, row.Cells
			if number < 1 || len(row.Styles) != len(cells) || len(cells) > book.MaxColumns || len(cells[len(cells)-1]) == 0 {
				t.Errorf("row %d is %q", number, cells)
			}
			for _, text := range cells {
				if !utf8.Valid(text) {
					t.Errorf("%q is not UTF-8", text)
				}
			}
			return nil
		})
		if _, explained := errors.AsType[*book.Error](err); err != nil && !explained {
			t.Errorf("unexplained error: %v", err)
		}
	})
}
