package xlsx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"mrjoin/joincore/internal/format/book"
)

func TestCheckRow(t *testing.T) {
	long := func(piece string, count int) Cell { return Cell{Text: []byte(strings.Repeat(piece, count))} }
	must(t, checkRow(make([]Cell, book.MaxColumns)))
	must(t, checkRow([]Cell{long("東", MaxCellLength), long("😀", MaxCellLength/2)}))
	wantProblem(t, checkRow(make([]Cell, book.MaxColumns+1)), "16385 columns")
	wantProblem(t, checkRow([]Cell{{}, long("😀", MaxCellLength/2+1)}), "column 2 has 32768 characters")
}

func TestRowLimitCountsTheHeaderAndIsFinal(t *testing.T) {
	writer := NewWriter(io.Discard)
	must(t, writer.AddSheet("Data", []string{"id"}))
	for range book.MaxRows - 1 {
		if err := writer.WriteRow(nil); err != nil {
			t.Fatal(err)
		}
	}
	wantProblem(t, writer.WriteRow(nil), "more rows")
	wantProblem(t, writer.Close(), "more rows")
}

func TestRefusedSheetNames(t *testing.T) {
	for _, name := range []string{"", "a/b", "'a", "a\n", strings.Repeat("a", 32), "DATA"} {
		writer := NewWriter(io.Discard)
		must(t, writer.AddSheet("Data", nil))
		wantProblem(t, writer.AddSheet(name, nil), "sheet")
	}
}

func TestWriterWithoutASheet(t *testing.T) {
	if NewWriter(io.Discard).WriteRow(nil) == nil {
		t.Error("a row without a sheet was accepted")
	}
	var file bytes.Buffer
	must(t, NewWriter(&file).Close())
	wantLines(t, file.Bytes())
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { return 0, errDisk }

func TestWriteErrorsStayReachable(t *testing.T) {
	writer := NewWriter(brokenWriter{})
	must(t, writer.AddSheet("Data", nil))
	if err := writer.Close(); !errors.Is(err, errDisk) {
		t.Errorf("got %v, want the writer's error", err)
	}
}

func TestLastColumnAndLongestCell(t *testing.T) {
	row := make([]string, book.MaxColumns)
	row[26], row[702], row[book.MaxColumns-1] = "AA", "AAA", strings.Repeat("\x01", MaxCellLength)
	wantLines(t, written(t, nil, row), "1:"+strings.Join(row, "|"))
}

func TestRandomTablesSurviveARoundTrip(t *testing.T) {
	pieces := []string{"0", "1", "9", "12345", ".", "-", "+", "e", "=", " ", "\t", "\r", "\n", "\x00", "\x1F", "_", "x", "_x0041", "_x005F_",
		"&", "&amp;", "<", "]]>", `"`, "é", "東", "😀", "\uFFFE", "\uFFFD", "\u0085"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		rows := make([][]string, random.IntN(400))
		var want []string
		for i := range rows {
			rows[i] = make([]string, random.IntN(8))
			for column := range rows[i] {
				for range random.IntN(5) {
					rows[i][column] += pieces[random.IntN(len(pieces))]
				}
			}
			if line := strings.TrimRight(strings.Join(rows[i], "|"), "|"); line != "" {
				want = append(want, fmt.Sprintf("%d:%s", i+1, line))
			}
		}
		wantLines(t, written(t, nil, rows...), want...)
	}
}
