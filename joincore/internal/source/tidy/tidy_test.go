package tidy

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

func surveyed(blob storage.Blob, reading spec.Reading, fillDown ...int) (*Plan, error) {
	head, err := scan.Sniff(blob, scan.Clues{Reading: reading})
	if err != nil {
		return nil, err
	}
	return Survey(&File{Ctx: context.Background(), Blob: blob, Head: &head, Reading: reading}, fillDown)
}

func rowsIn(blob storage.Blob, layout scan.Layout) (int, error) {
	reader := scan.Reader{Chunk: 1 << 10, SkipBad: true}
	reader.Reset(context.Background(), blob, layout, scan.Split{From: layout.Start, To: blob.Size(), Exact: true})
	for reader.Next() {
	}
	rows := reader.Stats.Rows + reader.Stats.Skipped.Count
	// In a table of one column, a header that comes again is among the rows.
	if layout.Columns > 1 {
		rows += reader.Stats.Headers.Count
	}
	return int(rows), reader.Err()
}

func FuzzNoRowIsLostUnseen(f *testing.F) {
	f.Add("area,shop,v\nN,a,1\n,b,2\nN Total,,3\nS,c,4\nS Total,,4\nTotal,,7\n\nSource: us\n", uint8(0))
	f.Add("a;b\r\n;kg\r\n\"x\r\ny\";1\r\n;2\r\nSumme;3\r\nq;4\r\n", uint8(2))
	f.Add("a\tb\rTotal\t3\rx\t1\r\t2", uint8(1))
	f.Fuzz(func(t *testing.T, text string, headerRows uint8) {
		reading := spec.Reading{HeaderRows: int(headerRows % 4)}
		head, err := scan.Sniff(storage.Bytes(text), scan.Clues{Reading: reading})
		if err != nil || !utf8.ValidString(text) {
			return
		}
		plan, err := surveyed(storage.Bytes(text), reading, 0)
		if err != nil {
			t.Fatal(err)
		}
		var tidied bytes.Buffer
		if err := plan.Write(&tidied); err != nil {
			t.Fatal(err)
		}
		before, errBefore := rowsIn(storage.Bytes(text), head.Layout)
		after, errAfter := rowsIn(storage.Bytes(tidied.Bytes()), plan.file.Head.Layout)
		shown := plan.Totals.Count + plan.SmallPrint.Count + plan.Headers.Count
		if errBefore == nil && (errAfter != nil || after > before || before-after > shown) {
			t.Errorf("%d rows became %d, with %d shown as left out: %q, %v", before, after, shown, tidied.String(), errAfter)
		}
	})
}

type countedBlob struct {
	storage.Blob
	read int
}

func (c *countedBlob) ReadAt(p []byte, offset int64) (int, error) {
	c.read += len(p)
	return c.Blob.ReadAt(p, offset)
}

func sales(blocks int, hasSubtotals bool) string {
	var text strings.Builder
	text.WriteString("area,day,shop,units,sales\n")
	for block := range blocks {
		for row := range 10 {
			fmt.Fprintf(&text, "A%d,2025-01-%02d,Shop %d of Elm Street,2,%d.50\n", block, row+1, row, row)
		}
		if hasSubtotals {
			fmt.Fprintf(&text, "A%d Total,,,20,50.00\n", block)
		}
	}
	return text.String()
}

func TestOnlyTheEndsOfAPlainTableAreRead(t *testing.T) {
	for _, end := range []string{"", "\nAll figures are provisional.\n"} {
		text := sales(20_000, false) + end
		head, err := scan.Sniff(storage.Bytes(text), scan.Clues{})
		if err != nil {
			t.Fatal(err)
		}
		blob := &countedBlob{Blob: storage.Bytes(text)}
		plan, err := Survey(&File{Ctx: t.Context(), Blob: blob, Head: &head}, nil)
		if err != nil || plan.NeedsWriting() || blob.read > len(text)/10 {
			t.Errorf("%q: %d of %d bytes were read: %v", end, blob.read, len(text), err)
		}
	}
}

func TestAnEndlessLastRowIsNotRead(t *testing.T) {
	text := sales(1000, false) + strings.Repeat("\x00", 24<<20)
	head, err := scan.Sniff(storage.Bytes(text), scan.Clues{})
	if err != nil {
		t.Fatal(err)
	}
	for _, reach := range []int64{0, 1 << 20} {
		blob := &countedBlob{Blob: storage.Bytes(text)}
		if _, err := Survey(&File{Ctx: t.Context(), Blob: blob, Head: &head, Reach: reach}, nil); err != nil || blob.read > len(text)/4 {
			t.Errorf("with a reach of %d, %d of %d bytes were read: %v", reach, blob.read, len(text), err)
		}
	}
}

func BenchmarkTidy(b *testing.B) {
	for name, text := range map[string]string{
		"a small plain table": sales(10, false),
		"a large plain table": sales(10_000, false),
		"a total at its end":  sales(10_000, false) + "Total,,,200000,500000.00\n",
		"subtotals":           sales(10_000, true),
		"ten times as many":   sales(100_000, true),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			blob := storage.Bytes(text)
			b.ReportAllocs()
			for b.Loop() {
				plan, err := surveyed(blob, spec.Reading{})
				if err == nil && plan.NeedsWriting() {
					err = plan.Write(io.Discard)
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
