package scan

import (
	"math/rand/v2"
	"testing"

	"mrjoin/joincore/internal/text/word"
)

func TestNarrowFindsEveryCell(t *testing.T) {
	texts := []string{"", "7", "12345.67", "1234567", "a long cell without quotes", "a,b", `"`, "x\ny", "北京"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		cells := make([]string, 1+random.IntN(6))
		for i := range cells {
			cells[i] = texts[random.IntN(len(texts))]
		}
		const before = `,"1,2,3",`
		buf := AppendRow([]byte(before), cells)
		row := Cell{uint32(len(before)), uint32(len(buf))}
		buf = word.Room(append(buf, "\n,,"...), 0)
		for i, want := range cells {
			column := Column{Buf: buf, Cells: []Cell{row}}
			column.Narrow(i, len(cells))
			if got := string(AppendText(nil, column.At(0))); got != want {
				t.Fatalf("cell %d of %q is %q", i, cells, got)
			}
		}
	}
}
