package scan

import (
	"context"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/storage"
)

// reading is what a Reader yields, byte for byte.
type reading struct {
	Rows  []string
	Lines []uint32
	Stats Stats
	Bad   string
	Err   error
}

func readWhole(text string, layout Layout, next func(*Reader) bool) (all reading) {
	reader := &Reader{Chunk: 1 << 20, SkipBad: true}
	reader.Reset(context.Background(), storage.Bytes(text), layout, Split{To: int64(len(text)), Exact: true})
	for next(reader) {
		for _, row := range reader.Rows {
			all.Rows, all.Lines = append(all.Rows, string(reader.Bytes(row))), append(all.Lines, row.Line)
		}
	}
	all.Stats, all.Bad, all.Err = reader.Stats, string(reader.Bad), reader.Err()
	all.Stats.Rows, all.Stats.End = 0, reader.offset()
	return all
}

func nextByGeneralPath(r *Reader) bool {
	if r.Rows = r.Rows[:0]; r.err != nil || r.done() {
		return false
	}
	return r.parseRow() == nil
}

func TestFastPathsAgreeWithTheGeneralPath(t *testing.T) {
	long := strings.Repeat("x", rewriteRoom-20)
	cells := []string{"", " ", "a", "0123456789", "12,50", ",", "a b,é,\t北京", `""`, `"a"`, `"a;b|c"`, `"a,b"`, `"say ""é"""`, "\"a\r\nb\"", "\"a\n\t|b\"",
		`5" nail`, `1,5"`, `"Big" Jo`, "\x0b", "x\x01y"}
	rare := []string{"\xe9", "a,\xe9", "\"\xe9\"", `"open`, long, long + ",", `"` + long + `"`}
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 2))
		pick := func(from ...string) string { return from[random.IntN(len(from))] }
		layout := Layout{Dialect: Dialect{Separator: pick(",", ";", "\t", "|", " ", "\x01")}, Columns: 1 + random.IntN(4), Verbatim: random.IntN(8) == 0}
		layout.NoQuotes = random.IntN(5) == 0
		var file strings.Builder
		for range random.IntN(20) {
			row := make([]string, max(layout.Columns+random.IntN(9)/8-random.IntN(9)/8, 1))
			for i := range row {
				if row[i] = pick(cells...); random.IntN(100) == 0 {
					row[i] = pick(rare...)
				}
			}
			file.WriteString(strings.Join(row, layout.Separator) + pick("\n", "\n", "\r\n", "\r", ""))
		}
		got, want := readWhole(file.String(), layout, (*Reader).Next), readWhole(file.String(), layout, nextByGeneralPath)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, %.500q:\n got %.100q\nwant %.100q", seed, file.String(), got.Rows, want.Rows)
		}
	}
}

func TestIsUTF8AgreesWithTheLibrary(t *testing.T) {
	for _, middle := range []string{"", "é", "北a京", "\xe9", "\xe5\x8c", "é12345678\x80", "\xf0\x9f\x98\x80"} {
		for edges := range 20 * 20 {
			text := strings.Repeat("a", edges/20) + middle + strings.Repeat("z", edges%20)
			buf := word.Room([]byte("\xff"+text+"\xff"), 0)
			if got := isUTF8(buf, 1, 1+len(text)); got != utf8.ValidString(text) {
				t.Errorf("%q: %v", text, got)
			}
		}
	}
}
