package parquetfile

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/storage"
)

func memory() (live, allocated int64) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc), int64(stats.TotalAlloc)
}

func TestAWideFileHoldsLittleForEachColumn(t *testing.T) {
	// The values of a column take 1,600 bytes.
	const columns, mostHeld, mostAllocated = 4000, 6 << 10, 24 << 10
	types := make([]dataType, columns)
	cells := make([]string, columns)
	for i := range types {
		types[i] = dataType{Kind: intKind, Bits: 64, Name: fmt.Sprint("c", i)}
		cells[i] = fmt.Sprint(i)
	}
	_, start := memory()
	file := written(t, types, slices.Repeat([][]string{cells}, 200))
	before, end := memory()
	if each := (end - start) / columns; each > mostAllocated {
		t.Errorf("writing allocates %d bytes for each column", each)
	}
	rows, err := Open(storage.Bytes(file), codec.Selection{})
	check(t, err)
	_, err = rows.AppendRow(nil, nil)
	check(t, err)
	if after, _ := memory(); (after-before)/columns > mostHeld {
		t.Errorf("reading holds %d bytes for each column", (after-before)/columns)
	}
	runtime.KeepAlive(rows)
}

func TestAWideFileHasAnyNumberOfRowGroups(t *testing.T) {
	types := make([]dataType, wideFrom+1)
	for i := range types {
		types[i] = dataType{Kind: durationKind, Scale: 3, Name: fmt.Sprint("c", i)}
	}
	// More than 14 take a longer head in Thrift's list.
	for _, groups := range []int{0, 1, 15} {
		var rows [][]string
		for group := range groups {
			rows = append(rows, slices.Repeat([]string{fmt.Sprintf("00:00:%02d", group)}, len(types)))
		}
		file := written(t, types, slices.Collect(slices.Chunk(rows, 1))...)
		d, err := Describe(storage.Bytes(file))
		check(t, err)
		if len(d.Names) != len(types) || len(d.Edges) != groups {
			t.Fatalf("%d groups: got %d columns and the edges %v", groups, len(d.Names), d.Edges)
		}
		if !bytes.Equal(readAll(t, file, codec.Selection{}, false), plainRows(rows)) {
			t.Errorf("%d groups came back changed", groups)
		}
	}
}
