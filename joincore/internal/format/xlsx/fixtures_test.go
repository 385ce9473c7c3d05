package xlsx

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/internal/format/book"
	"mrjoin/joincore/internal/format/xmlzip"
)

const (
	sheetPart  = "xl/worksheets/sheet1.xml"
	sharedPart = "xl/sharedStrings.xml"
)

// parts maps names to the content of a zip file.
type parts map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func worksheetXML(rows string) string {
	return `<worksheet><dimension ref="A1"/><sheetData>` + rows + `</sheetData></worksheet>`
}

// bookWith returns a workbook with the one sheet "Data".
func bookWith(rows string) parts {
	made := parts{sheetPart: worksheetXML(rows)}
	for _, part := range closingParts([]*sheetWriter{{name: "Data"}}, newStyleTable()) {
		made[part.name] = part.xml
	}
	return made
}

func (p parts) with(name, content string) parts {
	p[name] = content
	return p
}

func (p parts) without(name string) parts {
	delete(p, name)
	return p
}

func (p parts) zipped(t testing.TB) []byte { return p.zippedBy(t, zip.Deflate) }

func (p parts) zippedBy(t testing.TB, method uint16) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		must(t, err)
		_, err = io.WriteString(part, p[name])
		must(t, err)
	}
	must(t, archive.Close())
	return file.Bytes()
}

func openBytes(file []byte) (*Workbook, error) { return open(bytes.NewReader(file), len(file)) }

func open(r io.ReaderAt, size int) (*Workbook, error) {
	parts, err := xmlzip.Open(book.Section(r, int64(size)))
	if err != nil {
		return nil, err
	}
	return Open(parts)
}

func eachRow(r io.ReaderAt, size int, each func(int, [][]byte) error) error {
	workbook, err := open(r, size)
	if err != nil {
		return err
	}
	sheet, err := workbook.Find("")
	if err != nil {
		return err
	}
	_, err = workbook.Rows(sheet, func(row *book.Row) error { return each(row.Number, row.Cells) })
	return err
}

func ignoreRow(*book.Row) error { return nil }

// readLines returns the first sheet's rows in the form "3:a|b".
func readLines(file []byte) (lines []string, err error) {
	err = eachRow(bytes.NewReader(file), len(file), func(number int, cells [][]byte) error {
		lines = append(lines, fmt.Sprintf("%d:%s", number, bytes.Join(cells, []byte("|"))))
		return nil
	})
	return lines, err
}

func wantLines(t testing.TB, file []byte, want ...string) {
	t.Helper()
	got, err := readLines(file)
	must(t, err)
	if !slices.Equal(got, want) {
		t.Errorf("read %q, want %q", got, want)
	}
}

func wantProblem(t testing.TB, err error, words string) {
	t.Helper()
	refusal, ok := errors.AsType[*book.Error](err)
	if !ok || !strings.Contains(refusal.Problem, words) || !strings.HasSuffix(refusal.Advice, ".") {
		t.Errorf("got %v, want a problem with %q and advice", err, words)
	}
}

func toCells(texts ...string) [][]byte {
	cells := make([][]byte, len(texts))
	for i, text := range texts {
		cells[i] = []byte(text)
	}
	return cells
}

func written(t testing.TB, header []string, rows ...[]string) []byte {
	t.Helper()
	var file bytes.Buffer
	writer := NewWriter(&file)
	must(t, writer.AddSheet("Data", header))
	for _, row := range rows {
		must(t, writer.WriteRow(toCells(row...)))
	}
	must(t, writer.Close())
	return file.Bytes()
}
