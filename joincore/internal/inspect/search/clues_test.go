package search

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

func TestEveryCharacterThatFoldsToASCIIIsAClue(t *testing.T) {
	normalizer := keys.NewNormalizer([]spec.Rule{spec.IgnoreCase})
	for r := rune(utf8.RuneSelf); r <= unicode.MaxRune; r++ {
		// The digits keep a space from being trimmed.
		text := []byte("0" + string(r) + "0")
		folded := normalizer.Append(nil, text)
		if slices.ContainsFunc(folded[1:len(folded)-1], isASCII) && !mayFoldToASCII(text[1], text[2]) {
			t.Errorf("%U folds to %q", r, folded)
		}
	}
}

func TestCluesNeverChangeTheVerdict(t *testing.T) {
	// These fold to several, fold to ASCII, combine, change places, or are a row's punctuation.
	alphabet := []rune("aAeEsSkKiIj\u212aßẞſİıǰﬁéÉ\u0301\u0323\u0307\u030c\u0345ᾳιΣςσИиЙй\u0306北가각\u1100\u1161\u11a8Ꭰꭰ𐐀𐐨\u00a0\u2000 ,\"\n\r\x00\f@`")
	random := rand.New(rand.NewPCG(1, 2))
	normalizer := keys.NewNormalizer([]spec.Rule{spec.IgnoreCase})
	fold := func(text string) []byte { return normalizer.Append(nil, []byte(text)) }
	for range 10_000 {
		few := alphabet[random.IntN(len(alphabet)):]
		few = append(slices.Clone(few[:min(len(few), 6)]), alphabet[random.IntN(len(alphabet))])
		text := func(longest int) string {
			runes := make([]rune, random.IntN(longest+1))
			for i := range runes {
				runes[i] = few[random.IntN(len(few))]
			}
			return string(runes)
		}
		query := Query{Text: text(3), Columns: [][]int{nil, {0}, {1}}[random.IntN(3)]}
		if random.IntN(9) == 0 {
			query.Text = text(40)
		}
		var rows []byte
		var got, want []int64
		for place := range int64(12) {
			cells := []string{text(6), text(2) + []string{"", query.Text}[random.IntN(2)] + text(2)}
			rows = append(scan.AppendRow(rows, cells), '\n')
			if query.Columns != nil {
				cells = cells[query.Columns[0]:][:1]
			}
			if slices.ContainsFunc(cells, func(cell string) bool { return bytes.Contains(fold(cell), fold(query.Text)) }) {
				want = append(want, place)
			}
		}
		newMatcher(&query).eachHit(word.Room(slices.Clip(rows), 0), func(place int64, _, _ int) bool {
			got = append(got, place)
			return true
		})
		if !slices.Equal(got, want) {
			t.Fatalf("%+q in the columns %v of %+q: got %v, want %v", query.Text, query.Columns, rows, got, want)
		}
	}
}
