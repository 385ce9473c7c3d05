package scan

import (
	"bytes"
	"context"
	"encoding/csv"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/storage"
)

// scanned is all that a reading of a file yields. Lines count from 1.
type scanned struct {
	Rows  [][]string
	Lines []int64
	Bad   string
	Fault *fault.Error
}

// scan reads a file split by split, and proves the edges as the engine does.
func scan(t *testing.T, data []byte, layout Layout, splitSize int64, chunk int, skipBad bool) (all scanned) {
	t.Helper()
	reader := Reader{Chunk: chunk, SkipBad: skipBad}
	start, line, size := layout.Start, layout.Lines, int64(len(data))
	for from := start; from == layout.Start || from < size; from += splitSize {
		split := Split{From: from, To: min(from+splitSize, size), Exact: from == layout.Start}
		if reader.Reset(context.Background(), storage.Bytes(data), layout, split); reader.Stats.Begin != start {
			reader.Reset(context.Background(), storage.Bytes(data), layout, Split{From: start, To: split.To, Exact: true})
		}
		for reader.Next() {
			for _, row := range reader.Rows {
				cells := Strings(reader.Bytes(row))
				if len(cells) != layout.Columns || !bytes.Equal(AppendRow(nil, cells), reader.Bytes(row)) {
					t.Fatalf("%q is not a plain row of %d cells", reader.Bytes(row), layout.Columns)
				}
				all.Rows, all.Lines = append(all.Rows, cells), append(all.Lines, line+int64(row.Line)+1)
			}
		}
		if all.Bad += string(reader.Bad); reader.Err() != nil {
			all.Fault = fault.From(reader.Err())
			all.Fault.Line += line
			break
		}
		start, line = reader.Stats.End, line+reader.Stats.Lines
	}
	return all
}

func TestReaderAgreesWithEncodingCSV(t *testing.T) {
	pieces := []string{"a", "0123456789", ",", ";", "\t", "|", "§", "¨", `"`, "\n", " ", "é", "北京", "\x00", "\x0b", "x,y\nz,w\n"}
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 1))
		separator, columns := []rune(",,;\t|§ ")[random.IntN(7)], 1+random.IntN(4)
		var file bytes.Buffer
		writer := csv.NewWriter(&file)
		writer.Comma = separator
		for range random.IntN(12) {
			row := make([]string, columns)
			for i := range row {
				for range random.IntN(4) {
					row[i] += pieces[random.IntN(len(pieces))]
				}
			}
			row[random.IntN(columns)] += "v" // A blank row is no row here.
			if err := writer.Write(row); err != nil {
				t.Fatal(err)
			}
		}
		writer.Flush()
		data := file.Bytes()[:max(file.Len()-random.IntN(2), 0)]

		var want scanned
		oracle := csv.NewReader(bytes.NewReader(data))
		oracle.Comma = separator
		for row, err := oracle.Read(); err == nil; row, err = oracle.Read() {
			line, _ := oracle.FieldPos(0)
			want.Rows, want.Lines = append(want.Rows, row), append(want.Lines, int64(line))
		}
		layout := Layout{Dialect: Dialect{Separator: string(separator)}, Columns: columns, Multiline: random.IntN(2) == 0}
		splitSize, chunk := 1+random.Int64N(1<<random.IntN(9)), 1+random.IntN(1<<random.IntN(9))
		if got := scan(t, data, layout, splitSize, chunk, false); !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, %q:\n got %#v\nwant %#v", seed, data, got, want)
		}
	}
}

func TestReaderOnWhatEncodingCSVRefuses(t *testing.T) {
	for _, c := range []struct {
		name, text string
		rows       [][]string
		kind       fault.Kind
		line       int64
	}{
		{name: "mixed line ends", text: "a,1\rb,2\r\nc,3\n", rows: [][]string{{"a", "1"}, {"b", "2"}, {"c", "3"}}},
		{name: "line ends in quotes", text: "\"a\r\nb\rc\",1", rows: [][]string{{"a\r\nb\rc", "1"}}},
		{name: "quotes as text", text: "5\" nail,\"Big\" Jo\n", rows: [][]string{{`5" nail`, `"Big" Jo`}}},
		{name: "blank rows", text: "\n  \n,\n , ,,\na,1\n", rows: [][]string{{"a", "1"}}},
		{name: "quoted blanks", text: `"",""`, rows: [][]string{{"", ""}}},
		{name: "short and padded rows", text: "a\nb,2,, \n", rows: [][]string{{"a", ""}, {"b", "2"}}},
		{name: "extra cell", text: "\r\n\ra,1,x\n", kind: fault.BadRow, line: 3},
		{name: "open quote", text: "\"a\nb\",\"1\nc,2\n", kind: fault.Quote, line: 2},
		{name: "open quote before a quoted cell", text: "a,\"1\nb,\"2\"\n", kind: fault.Quote, line: 1},
		{name: "bad byte in quotes", text: "a,\"1,\n\xe9\"\n", kind: fault.Encoding, line: 2},
	} {
		for size := 1; size <= len(c.text); size++ {
			got := scan(t, []byte(c.text), Layout{Dialect: Dialect{Separator: ","}, Columns: 2}, int64(size), size, false)
			failure := fault.Error{}
			if got.Fault != nil {
				failure = *got.Fault
			}
			if !reflect.DeepEqual(got.Rows, c.rows) || failure.Kind != c.kind || failure.Line != c.line {
				t.Errorf("%s, in pieces of %d: got %q, %v", c.name, size, got.Rows, got.Fault)
			}
		}
	}
}

func TestRowLimit(t *testing.T) {
	long := strings.Repeat("x", MaxRowSize+10)
	for text, want := range map[string]string{"a\n" + long: "longer than the limit of 32 MB", "a\n\"" + long: "never closed within 32 MB"} {
		got := scan(t, []byte(text), Layout{Dialect: Dialect{Separator: ","}, Columns: 1}, 1<<30, 1<<20, false)
		if got.Fault == nil || got.Fault.Line != 2 || !strings.Contains(got.Fault.Problem, want) {
			t.Errorf("got %v, want line 2: %s", got.Fault, want)
		}
	}
}
