package similar

import (
	"unicode"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// No more of a key is looked at than this. A cell leaves each later one half of an equal share of the words and letters.
const (
	maxColumns   = 16
	maxWords     = 48
	maxLetters   = 384
	maxCellBytes = 1024
)

type word struct {
	// from and to are places in the letters of the whole key.
	from, to uint16
	column   uint8
	role     role
	// isAside is set in brackets.
	isAside      bool
	followsComma bool
	hash         uint32
}

func (w *word) size() int { return int(w.to - w.from) }

// isLight tells words that people leave out at will.
func (w *word) isLight() bool { return w.role >= filler }

// folded is a key as words without case, accents or punctuation. It can be loaded again and again.
type folded struct {
	letters []rune
	words   []word
	codes   codes

	unaccenter *keys.Normalizer
	raw, bare  []byte
}

func (f *folded) spell(w *word) []rune { return f.letters[w.from:w.to] }

func (f *folded) load(key Key) {
	f.letters, f.words = f.letters[:0], f.words[:0]
	key = key[:min(len(key), maxColumns)]
	f.codes.load(key)
	for column, cell := range key {
		later := len(key) - 1 - column
		f.addCell(f.withoutAccents(cell), uint8(column), maxWords-later*maxWords/2/len(key), maxLetters-later*maxLetters/2/len(key))
	}
}

func (f *folded) withoutAccents(cell string) []byte {
	f.raw = append(f.raw[:0], cell[:min(len(cell), maxCellBytes)]...)
	for _, c := range f.raw {
		if c >= utf8.RuneSelf {
			if f.unaccenter == nil {
				f.unaccenter = keys.NewNormalizer([]spec.Rule{spec.IgnoreAccents})
			}
			f.bare = f.unaccenter.Append(f.bare[:0], f.raw)
			return f.bare
		}
	}
	return f.raw
}

// class is what a character does to the word that is being read.
type class uint8

const (
	gap class = iota
	letter
	digit
	// ideograph is a word by itself.
	ideograph
	silent
)

func classify(r rune) (class, rune) {
	switch {
	case r == '\'' || r == '’' || r == '`' || r >= 'ʹ' && r <= 'ʿ':
		return silent, r
	case r >= '0' && r <= '9':
		return digit, r
	case r < utf8.RuneSelf:
		if lower := r | 0x20; lower >= 'a' && lower <= 'z' {
			return letter, lower
		}
		return gap, r
	case r >= 0x2e80 && unicode.Is(unicode.Han, r):
		return ideograph, r
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return letter, unicode.ToLower(unicode.ToUpper(r))
	case unicode.IsDigit(r):
		zero := r
		for unicode.IsDigit(zero - 1) {
			zero--
		}
		return digit, '0' + (r-zero)%10
	case unicode.Is(unicode.Cf, r):
		return silent, r
	case r != utf8.RuneError && unicode.Is(unicode.So, r):
		return ideograph, r
	}
	return gap, r
}

func (f *folded) addCell(text []byte, column uint8, wordLimit, letterLimit int) {
	next, open, depth := word{column: column, from: uint16(len(f.letters))}, gap, 0
	followsDigit := false
	for i := 0; i <= len(text) && len(f.words) < wordLimit; {
		r, size := ' ', 1
		if len(f.letters) >= letterLimit {
			i = len(text)
		} else if i < len(text) {
			r = rune(text[i])
			if open == letter && r >= 'a' && r <= 'z' {
				f.letters, i = append(f.letters, r), i+1
				continue
			}
			r, size = utf8.DecodeRune(text[i:])
		}
		i += size
		here, r := classify(r)
		if here == silent {
			continue
		}
		if open != gap && (here != open || here == ideograph) {
			next.isAside = depth > 0
			f.endWord(next, open, followsDigit, r)
			next.from, next.followsComma, followsDigit = uint16(len(f.letters)), false, open == digit && here == letter
		}
		switch open = here; {
		case here != gap:
			f.addLetter(r)
		case r == ',':
			next.followsComma = true
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth = max(depth-1, 0)
		case r == '&' && len(f.words) < wordLimit:
			f.letters = append(f.letters, 'a', 'n', 'd')
			f.endWord(next, letter, false, ' ')
			next.from = uint16(len(f.letters))
		}
	}
	f.letters = f.letters[:next.from]
}

func (f *folded) addLetter(r rune) {
	switch r {
	case 'ß':
		f.letters = append(f.letters, 's', 's')
	case 'æ':
		f.letters = append(f.letters, 'a', 'e')
	case 'œ':
		f.letters = append(f.letters, 'o', 'e')
	default:
		f.letters = append(f.letters, r)
	}
}

// endWord makes a word of the letters from w.from on. The character after them is end.
func (f *folded) endWord(w word, of class, followsDigit bool, end rune) {
	letters := f.letters[w.from:]
	w.hash = hashOf(letters)
	isInitial := len(letters) == 1 && of == letter && (end == '.' || end == '-' || len(f.words) == 0)
	switch {
	case of == digit:
		w.role = number
		for len(letters) > 1 && letters[0] == '0' {
			letters = letters[1:]
		}
		f.respell(&w, letters)
	case followsDigit && isOrdinalEnding(letters):
		f.letters = f.letters[:w.from]
		return
	case !isInitial:
		known := lexicon[w.hash]
		w.role = known.role
		if known.spelling != nil {
			f.respell(&w, known.spelling)
		}
	}
	w.to = uint16(len(f.letters))
	f.words = append(f.words, w)
}

func (f *folded) respell(w *word, spelling []rune) {
	w.hash = hashOf(spelling)
	f.letters = append(f.letters[:w.from], spelling...)
}
