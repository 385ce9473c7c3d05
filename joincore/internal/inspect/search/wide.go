package search

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// wideRun looks for text beyond ASCII, folding one character at a time.
type wideRun struct {
	folded     []rune
	normalizer *keys.Normalizer
	// known remembers foldings, each at a place that its character picks.
	known [4096]struct{ from, to rune }
}

// tangled is the folding of a character that gives several, or may combine with the one before it.
const tangled rune = -1

func (w *wideRun) next(rows []byte, from int) clue {
	for ; from < len(rows); from += 8 {
		for marks := leadBytes(word.Load(rows, from)); marks != 0; marks &= marks - 1 {
			if at := from + word.First(marks); at >= len(rows) || w.mayStart(rows[at:]) {
				return clue{at: at}
			}
		}
	}
	return clue{at: from}
}

func (w *wideRun) mayStart(text []byte) bool {
	for _, wanted := range w.folded {
		c, size := utf8.DecodeRune(text)
		known := &w.known[uint32(c)%uint32(len(w.known))]
		if known.from != c {
			known.from, known.to = c, w.fold(c)
		}
		if known.to != wanted {
			return known.to == tangled
		}
		text = text[size:]
	}
	return true
}

func (w *wideRun) fold(c rune) rune {
	// The digits keep a space from being trimmed.
	folded := []rune(string(w.normalizer.Append(nil, []byte("0"+string(c)+"0"))))
	if len(folded) != 3 || !standsAlone(c) || !standsAlone(folded[1]) {
		return tangled
	}
	return folded[1]
}

func standsAlone(c rune) bool { return norm.NFC.PropertiesString(string(c)).BoundaryBefore() }
