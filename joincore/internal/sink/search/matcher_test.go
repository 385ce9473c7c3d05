package search

import (
	"slices"
	"testing"
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

func TestEveryCharacterThatFoldsToASCIIIsAClue(t *testing.T) {
	normalizer := keys.NewNormalizer([]spec.Rule{spec.IgnoreCase})
	isASCII := func(c byte) bool { return c < utf8.RuneSelf }
	for r := rune(utf8.RuneSelf); r <= unicode.MaxRune; r++ {
		// The digits keep a space from being trimmed.
		text := []byte("0" + string(r) + "0")
		folded := normalizer.Append(nil, text, "")
		if slices.ContainsFunc(folded[1:len(folded)-1], isASCII) && !mayFoldToASCII(text[1], text[2]) {
			t.Errorf("%U folds to %q", r, folded)
		}
	}
}
