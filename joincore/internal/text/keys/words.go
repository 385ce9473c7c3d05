package keys

import (
	"unicode"
	"unicode/utf8"
)

// kind is what a character does to the words around it.
type kind byte

const (
	between kind = iota
	spaced
	// unspaced is a letter of a script that puts no space between words.
	unspaced
	mark
)

var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao,
	unicode.Khmer, unicode.Myanmar, unicode.Tibetan}

func kindOf(r rune) kind {
	switch {
	case unicode.IsMark(r):
		return mark
	case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return between
	case r == 'ー' || r >= 0xe00 && unicode.IsLetter(r) && unicode.In(r, unspacedScripts...):
		return unspaced
	}
	return spaced
}

var asciiKinds = func() (kinds [utf8.RuneSelf]kind) {
	for c := range kinds {
		kinds[c] = kindOf(rune(c))
	}
	return kinds
}()

// Edge is a place in a searched text, at which a key may start or end as whole words.
type Edge struct {
	// At counts bytes, and Characters counts characters, of the text without its gaps.
	At, Characters int32
	Starts, Ends   bool
}

// Words is a searched text, taken apart. It can be loaded again and again.
type Words struct {
	// Text has no gaps.
	Text  []byte
	Edges []Edge
}

// Load takes the compared form of a searched cell. A key may start where no letter or digit stands
// before it, and end where none follows. Next to a script without spaces it may do both.
func (w *Words) Load(text []byte) {
	plain, edges := w.Text[:0], w.Edges[:0]
	before, afterGap, characters := between, false, int32(0)
	for i := 0; i < len(text); {
		c, size := text[i], 1
		var here kind
		switch {
		case c < utf8.RuneSelf:
			here = asciiKinds[c]
		case c == Gap:
			afterGap, i = true, i+1
			continue
		default:
			var r rune
			r, size = utf8.DecodeRune(text[i:])
			here = kindOf(r)
		}
		if here == mark {
			here = before
		} else if isFree := afterGap || before == unspaced || here == unspaced; isFree || before == between || here == between {
			edges = append(edges, Edge{int32(len(plain)), characters, isFree || before == between, isFree || here == between})
		}
		plain = append(plain, c)
		for at := 1; at < size; at++ {
			plain = append(plain, text[i+at])
		}
		before, afterGap, characters, i = here, false, characters+1, i+size
	}
	w.Text, w.Edges = plain, append(edges, Edge{int32(len(plain)), characters, false, true})
}
