package keys

import (
	"math/rand/v2"
	"testing"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func TestPlainKeysAreThoseOfTheLongWay(t *testing.T) {
	equals := []string{"k", "12345678", "a key of some length", "", " k", "a,b", "北京", "e\u0301", "a\x00b", "12345678\x01", "1.5E+17"}
	values := map[spec.Rule][]string{
		spec.Amount: {"", "0", "-0.00", "7", "-7", "12.50", "1.200", "$5", "12345678901234", "-123456789012345", "0.000000000000000001", "x"},
		spec.Instant: {"", "2024-02-29", "2023-02-29", "2024-02-29T00:00:00Z", "2024-02-29 23:59:59", "1969-12-31", "9999-12-31",
			"2024-02-29 13:05", "01/02/2024", " 2024-03-01"},
	}
	random := rand.New(rand.NewPCG(1, 5))
	for range 400 {
		rule, parts, ends := []spec.Rule{spec.Amount, spec.Instant}[random.IntN(2)], random.IntN(3), 1+random.IntN(2)
		s := Spec{MatchBlank: random.IntN(2) == 0, Tail: &Tail{Kind: spec.InRange, ExcludeHigh: random.IntN(2) == 0}}
		s.Tail.As = map[spec.Rule]report.ValueKind{spec.Amount: report.Amounts, spec.Instant: report.Instants}[rule]
		notation := value.Notation{DateOrder: spec.DayFirst, Decimal: spec.DecimalComma, Ends: value.Ends(random.IntN(2))}
		for column := range parts {
			s.Columns = append(s.Columns, column)
		}
		for end := range ends {
			s.Tail.Columns = append(s.Tail.Columns, parts+end)
			s.Tail.Forms = append(s.Tail.Forms, Form{Rules: []spec.Rule{rule}, Notation: notation})
		}
		var buf []byte
		rows := make([]scan.Row, 50)
		for i := range rows {
			cells := make([]string, parts+ends)
			for column := range cells {
				choices := map[bool][]string{true: equals, false: values[rule]}[column < parts]
				cells[column] = choices[random.IntN(len(choices))]
			}
			rows[i].Start = uint32(len(buf))
			buf = append(scan.AppendRow(buf, cells), '\n')
			rows[i].End = uint32(len(buf) - 1)
		}
		// A blank word, though no cell has it, closes the short way.
		long := s.Clone()
		long.BlankWords = []string{"none"}
		shortWay, longWay := NewExtractor(s), NewExtractor(long)
		shortWay.Width = parts + ends
		got, want := make([]Span, len(rows)), make([]Span, len(rows))
		buf = longWay.Keys(shortWay.Keys(word.Room(buf, 0), rows, got), rows, want)
		for i, row := range rows {
			if got, want := buf[got[i].Start:got[i].End], buf[want[i].Start:want[i].End]; string(got) != string(want) {
				t.Fatalf("%q gives %q, want %q", buf[row.Start:row.End], got, want)
			}
		}
		if got, want := shortWay.Stats, longWay.Stats; got.Blank != want.Blank || got.Damaged != want.Damaged || got.Backwards != want.Backwards {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}
