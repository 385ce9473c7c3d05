package workbook

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/storage"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sniffed returns the text of a sheet with a title, a header that comes again, and a row of spaces.
func sniffed(t *testing.T) (storage.Bytes, *source.Text) {
	day := time.Date(2025, time.January, 31, 0, 0, 0, 0, time.UTC)
	header := []any{"id", "amount", "mixed", "day", "at", "paid"}
	book := excelize.NewFile()
	for cell, row := range map[string][]any{
		"A1": {"Sales, by day"},
		"A3": header,
		"A4": {7, 2.5, 1.125, day, day, true},
		"A5": {" ", " "},
		"A6": header,
		"A7": {8, 3, "1.125", day, day, false},
	} {
		check(t, book.SetSheetRow("Sheet1", cell, &row))
	}
	for column, code := range map[string]string{"A": `"ID-"000`, "D": "dd.mm.yyyy", "E": "dd.mm.yyyy hh:mm"} {
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
		check(t, err)
		check(t, book.SetCellStyle("Sheet1", column+"4", column+"7", style))
	}
	file, err := book.WriteToBuffer()
	check(t, err)
	var rows bytes.Buffer
	var found codec.Contents
	width, err := readSheet(storage.Bytes(file.Bytes()), "", &rows, &found)
	check(t, err)
	text := &source.Text{}
	text.Contents = found
	text.Head, err = scan.Sniff(storage.Bytes(rows.Bytes()), scan.Clues{SheetWidth: width})
	check(t, err)
	return rows.Bytes(), text
}

func TestCellsTellWhatTheyWere(t *testing.T) {
	rows, text := sniffed(t)
	if !slices.Equal(text.SkippedText, []string{`"Sales, by day"`}) || text.Names[0] != "id" {
		t.Fatalf("the head is %+v", text.Head)
	}
	reader := scan.Reader{Chunk: 1 << 10}
	reader.Reset(t.Context(), rows, text.Layout, scan.Split{From: text.Layout.Start, To: rows.Size(), Exact: true})
	reader.KeepTags()
	if !reader.Next() || len(reader.Rows) != 2 {
		t.Fatalf("read %d rows: %v", len(reader.Rows), reader.Err())
	}
	last := reader.Rows[1]
	if got := string(reader.Bytes(last)); got != "ID-008,3,1.125,2025-01-31,2025-01-31,FALSE" {
		t.Errorf("the last row is %s", got)
	}
	if line := text.Layout.Lines + int64(last.Line) + 1; line != 7 {
		t.Errorf("the last row is on line %d", line)
	}
	if reader.IsString(0, 2) || !reader.IsString(1, 2) || reader.IsString(1, 1) {
		t.Error("numbers and strings are not told apart")
	}
}

func TestKindsComeFromTheRowsBelowTheHeader(t *testing.T) {
	rows, text := sniffed(t)
	// As if the table began at its second header.
	text.Layout.Start = int64(bytes.LastIndex(rows, []byte("paid\n")) + len("paid\n"))
	for column, want := range []kind.Set{kind.Text, kind.Number, kind.Text, kind.Date, kind.Timestamp, kind.Truth} {
		if uses := text.StylesOf(column); len(uses) != 1 || uses[0].Kind != want {
			t.Errorf("%s has the styles %+v, want one of the kind %d", text.Names[column], uses, want)
		}
	}
}
