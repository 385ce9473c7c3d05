package scan

import (
	"errors"
	"reflect"
	"testing"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
	"mrjoin/joincore/storage"
)

// FuzzScanner demands that any bytes give plain rows or a fault, and the same ones however they are cut.
func FuzzScanner(f *testing.F) {
	for i, text := range []string{
		"id,name\n1,\"a,\nb\"\n2,\"Big\" Jo\n", "\ufeffsep=§\r\nid§x\r\n1§\"\"\"\"§\r\n", "Sales report\n\nid; name\n1; \"é\"\n",
		"a\tb\t\r1\t2\t3\r", "a|b\n\"open|1\n", "a,b\n1,\xe9\n,\n1,2,3", "# note\nk:,v\n\na,b,c\n1,2,3\n\ufeffa,b,c\n\x1a",
	} {
		f.Add([]byte(text), uint8(i), uint8(2*i), i%2 == 0, i%3 == 1)
	}
	f.Fuzz(func(t *testing.T, data []byte, splitSize, chunk uint8, skipBad, noHeader bool) {
		head, err := Sniff(storage.Bytes(data), Clues{Reading: spec.Reading{NoHeader: noHeader}})
		if err != nil {
			if !errors.Is(err, ErrEmpty) && fault.From(err).Line < 1 {
				t.Fatalf("%v names no line", err)
			}
			return
		}
		if !noHeader && len(head.Names) != head.Layout.Columns {
			t.Fatalf("%d columns are named %q", head.Layout.Columns, head.Names)
		}
		if lines := CountLines(data[:head.Layout.Start]); head.Layout.Start < int64(len(data))-head.Layout.Trailer && lines != head.Layout.Lines {
			t.Fatalf("the rows start after %d lines, not %d", lines, head.Layout.Lines)
		}
		whole := scan(t, data, head.Layout, 1<<30, 1<<20, skipBad)
		if cut := scan(t, data, head.Layout, int64(splitSize)+1, int(chunk)+1, skipBad); !reflect.DeepEqual(cut, whole) {
			t.Fatalf("in pieces: %#v\nwhole: %#v", cut, whole)
		}
	})
}
