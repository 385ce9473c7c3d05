package keys

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Gap stands in a searched text where a rule has dropped characters, as a word may end there. It is no UTF-8.
const Gap = 0xff

// accents are the marks that writers leave out at will. Others, as in Hindi, Thai or kana, make another word.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0300, Hi: 0x036f, Stride: 1}, {Lo: 0x0483, Hi: 0x0489, Stride: 1}, {Lo: 0x0591, Hi: 0x05c7, Stride: 1},
	{Lo: 0x0610, Hi: 0x061a, Stride: 1}, {Lo: 0x064b, Hi: 0x065f, Stride: 1}, {Lo: 0x0670, Hi: 0x0670, Stride: 1},
	{Lo: 0x1ab0, Hi: 0x1aff, Stride: 1}, {Lo: 0x1dc0, Hi: 0x1dff, Stride: 1}, {Lo: 0x20d0, Hi: 0x20ff, Stride: 1},
	{Lo: 0xfe20, Hi: 0xfe2f, Stride: 1},
}}

// unstruck has the letters whose mark Unicode does not take apart from them.
var unstruck = map[rune]rune{'Ł': 'L', 'ł': 'l', 'Ø': 'O', 'ø': 'o', 'Đ': 'D', 'đ': 'd', 'Ħ': 'H', 'ħ': 'h', 'Ŧ': 'T', 'ŧ': 't',
	'Ɨ': 'I', 'ɨ': 'i', 'ı': 'i', 'Ƶ': 'Z', 'ƶ': 'z', 'Ǥ': 'G', 'ǥ': 'g', 'Ƀ': 'B', 'ƀ': 'b', 'Ʉ': 'U', 'ʉ': 'u'}

// withoutAccents is valid until the next call, and not yet composed.
func (n *Normalizer) withoutAccents(text []byte) []byte {
	n.scratch, n.bare = n.appendNormal(norm.NFKD, n.scratch[:0], text), n.bare[:0]
	for _, r := range string(n.scratch) {
		if r >= 'Ø' && r <= 'ʉ' && unstruck[r] != 0 {
			r = unstruck[r]
		}
		if r < 0x300 || !unicode.Is(accents, r) || !unicode.IsMark(r) {
			n.bare = utf8.AppendRune(n.bare, r)
		}
	}
	return n.bare
}

// dropUnwanted keeps the digits of text or, short of that rule, its letters too. It rewrites text in place and returns its new length.
func (n *Normalizer) dropUnwanted(text []byte) (length int) {
	afterLetter := false
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(text[i:])
		}
		var isKept bool
		switch {
		case r < utf8.RuneSelf:
			afterLetter = r|0x20 >= 'a' && r|0x20 <= 'z'
			isKept = r >= '0' && r <= '9' || afterLetter && !n.digits
		case n.digits:
			isKept = unicode.IsDigit(r)
		case unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector, unicode.Cf):
		case unicode.IsMark(r):
			isKept = afterLetter
		default:
			// The modifier letters from ʹ to ʿ are what some keyboards give for an apostrophe.
			afterLetter = unicode.IsLetter(r) && (r < 'ʹ' || r > 'ʿ')
			isKept = afterLetter || unicode.IsNumber(r)
		}
		switch {
		case isKept && size == 1, isKept && !n.digits:
			length += copy(text[length:], text[i:i+size])
		case isKept:
			text[length] = '0' + digitValue(r)
			length++
		case n.marksGaps && length > 0 && text[length-1] != Gap:
			text[length] = Gap
			length++
		}
		i += size
	}
	return length
}

// wasEmptied tells, of a text that came out empty, that it is neither blank nor a word for that.
func (n *Normalizer) wasEmptied(text []byte) bool {
	return len(bytes.TrimSpace(text)) > 0 && !n.IsBlankWord(text) && len(n.appendWhole(nil, text)) == 0
}

// digitValue leans on Unicode's promise that digits come in runs of ten, from zero.
func digitValue(r rune) byte {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return byte((r - zero) % 10)
}

// keepLast cuts text down to its last characters, in place, and returns its new length.
func keepLast(text []byte, characters int) int {
	from := len(text)
	for ; characters > 0 && from > 0; characters-- {
		_, size := utf8.DecodeLastRune(text[:from])
		from -= size
	}
	return copy(text, text[from:])
}
