package scan

import (
	"math/rand/v2"
	"slices"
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

func TestTakeAllFindsTheWantedCells(t *testing.T) {
	texts := []string{"", "7", "fifteen letters", "sixteen letters.", "a cell that is longer than two windows", "a,b", `"`, "x\ny"}
	random := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		width := 1 + random.IntN(8)
		var buf []byte
		var rows []Row
		table := make([][]string, 1+random.IntN(4))
		for i := range table {
			table[i] = make([]string, width)
			start := len(buf)
			// An empty row stands for one of blanks.
			if random.IntN(8) > 0 {
				for column := range table[i] {
					table[i][column] = texts[random.IntN(len(texts))]
				}
				buf = AppendRow(buf, table[i])
			}
			rows = append(rows, Row{Start: uint32(start), End: uint32(len(buf))})
			buf = append(buf, []string{"", "\n", `",`}[random.IntN(3)]...)
		}
		wanted := random.Perm(width)[:random.IntN(width+1)]
		slices.Sort(wanted)
		found := make([]Column, width)
		TakeAll(found, wanted, word.Room(buf, 0), rows, width)
		for _, column := range wanted {
			for i, cells := range table {
				if got := string(AppendText(nil, found[column].At(i))); got != cells[column] {
					t.Fatalf("cell %d of %q is %q", column, cells, got)
				}
			}
		}
	}
}
