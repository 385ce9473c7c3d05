package search

import (
	"unicode/utf8"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// clue is a place in plain rows where a query's text may be. Every cell that contains the text has one.
type clue struct {
	at int
	// isProof says that the cell there does contain it.
	isProof bool
}

// clues finds them in raw bytes, which costs far less than folding each cell.
type clues interface {
	// next returns the first clue at or after from. If there is none, it lies at or past the end of rows.
	next(rows []byte, from int) clue
}

// cluesTo looks for the longest run of a text that is all ASCII, or all beyond it.
func cluesTo(text string) clues {
	normalizer := keys.NewNormalizer([]spec.Rule{spec.IgnoreCase})
	folded := normalizer.Append(nil, []byte(text))
	var longest []byte
	start := 0
	for i, c := range folded {
		if isASCII(c) != isASCII(folded[start]) {
			start = i
		}
		if i+1-start > len(longest) {
			longest = folded[start : i+1]
		}
	}
	switch {
	case len(longest) == 0:
		return everywhere{}
	case isASCII(longest[0]):
		return newASCIIRun(longest, len(longest) == len(folded))
	}
	return &wideRun{folded: []rune(string(longest)), normalizer: normalizer}
}

func isASCII(c byte) bool { return c < utf8.RuneSelf }

// everywhere is for the empty text.
type everywhere struct{}

func (everywhere) next(_ []byte, from int) clue { return clue{from, true} }
