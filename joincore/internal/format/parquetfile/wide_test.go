package parquetfile

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/storage"
)

// numbersFile has so many columns of 200 whole numbers.
func numbersFile(t *testing.T, columns int, beforeClosing func()) []byte {
	types := make([]dataType, columns)
	cells := make([][]byte, columns)
	for i := range types {
		types[i] = dataType{Kind: intKind, Bits: 64, Name: fmt.Sprint("c", i)}
		cells[i] = fmt.Append(nil, i)
	}
	var file bytes.Buffer
	w := writerFor(&file, types)
	kinds := make([]codec.Kind, columns)
	for range 200 {
		check(t, w.addRow(cells, kinds))
	}
	beforeClosing()
	check(t, w.close())
	return file.Bytes()
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAWideFileHoldsLittleForEachColumn(t *testing.T) {
	// The values of a column take 1,600 bytes.
	const columns, most = 4000, 6 << 10
	before := liveHeap()
	holdsLittle := func(what string) {
		if each := (liveHeap() - before) / columns; each > most {
			t.Errorf("%s holds %d bytes for each column", what, each)
		}
	}
	file := numbersFile(t, columns, func() { holdsLittle("writing") })
	before = liveHeap()
	rows, err := Open(storage.Bytes(file), codec.Selection{})
	check(t, err)
	_, err = rows.AppendRow(nil, nil)
	check(t, err)
	holdsLittle("reading")
	runtime.KeepAlive(rows)
}

func TestAWideFileHasAnyNumberOfRowGroups(t *testing.T) {
	types := make([]dataType, wideFrom+1)
	for i := range types {
		types[i] = dataType{Kind: durationKind, Scale: 3, Name: fmt.Sprint("c", i)}
	}
	// More than 14 take a longer head in Thrift's list.
	for _, groups := range []int{0, 1, 15} {
		var file bytes.Buffer
		var want []string
		w := newWideWriter(&file, types)
		for group := range groups {
			want = append(want, strings.Repeat(fmt.Sprintf(",00:00:%02d", group), len(types))[1:])
			check(t, w.addRow(bytes.Split([]byte(want[group]), []byte(",")), make([]codec.Kind, len(types))))
			check(t, w.endGroup())
		}
		check(t, w.close())
		d, err := Describe(storage.Bytes(file.Bytes()))
		check(t, err)
		if len(d.Names) != len(types) || len(d.Edges) != groups {
			t.Fatalf("%d groups: got %d columns and the edges %v", groups, len(d.Names), d.Edges)
		}
		rows, err := Open(storage.Bytes(file.Bytes()), codec.Selection{})
		check(t, err)
		for _, row := range want {
			if got, err := rows.AppendRow(nil, nil); err != nil || string(got) != row {
				t.Fatalf("got %.30s and %v, want %.30s", got, err, row)
			}
		}
	}
}
