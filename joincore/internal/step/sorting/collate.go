package sorting

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// collator spells text as bytes that sort as a reader expects: Évry goes with E, and chr2 comes before chr10.
// Letter case makes no difference. Accents and leading zeros only decide between texts that are otherwise the same.
//
// It is not x/text/collate, whose tables would add a megabyte to the page, and which the Spark job could not follow.
type collator struct {
	bare, caseless *keys.Normalizer
	folded         []byte
}

func newCollator() *collator {
	return &collator{
		bare:     keys.NewNormalizer([]spec.Rule{spec.IgnoreCase, spec.IgnoreAccents}),
		caseless: keys.NewNormalizer([]spec.Rule{spec.IgnoreCase}),
	}
}

// UTF-8 has no byte 255, so raising each by one frees 0 to end a text.
const endOfText = 0

// append appends nothing for a blank.
func (c *collator) append(dst, text []byte) []byte {
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return dst
	}
	bare, isASCII := text, keys.IsASCII(text)
	if !isASCII {
		c.folded = c.bare.Append(c.folded[:0], text)
		bare = c.folded
	}
	dst, hadZeros := appendLetters(dst, bare)
	dst = append(dst, endOfText)
	if hadZeros || !isASCII {
		c.folded = c.caseless.Append(c.folded[:0], text)
		for _, b := range c.folded {
			dst = append(dst, b+1)
		}
	}
	return append(dst, endOfText)
}

// appendLetters puts its length before each run of digits, which then sorts as a number. hadZeros says that some led a run.
func appendLetters(dst, text []byte) (_ []byte, hadZeros bool) {
	for len(text) > 0 {
		switch first := text[0]; {
		case first >= '0' && first <= '9':
			var digits []byte
			digits, text = value.CutDigits(text)
			for len(digits) > 1 && digits[0] == '0' {
				digits = digits[1:]
				hadZeros = true
			}
			dst = append(appendLength(append(dst, '0'+1), len(digits)), digits...)
		case first >= utf8.RuneSelf && bytes.HasPrefix(text, []byte("æ")):
			dst = append(dst, 'a'+1, 'e'+1)
			text = text[len("æ"):]
		case first >= utf8.RuneSelf && bytes.HasPrefix(text, []byte("œ")):
			dst = append(dst, 'o'+1, 'e'+1)
			text = text[len("œ"):]
		default:
			dst = slices.Grow(dst, len(text))
			count := raiseLetters(dst[len(dst):][:len(text)], text)
			dst = dst[:len(dst)+count]
			text = text[count:]
		}
	}
	return dst, hadZeros
}

// raised has each byte plus one, and a small letter for a capital. It has 0 for those that may start something else: a digit, æ or œ.
var raised = func() (table [256]byte) {
	for c := range table {
		switch {
		case c >= 'A' && c <= 'Z':
			table[c] = byte(c) + 'a' - 'A' + 1
		case (c < '0' || c > '9') && byte(c) != "æ"[0] && byte(c) != "œ"[0]:
			table[c] = byte(c) + 1
		}
	}
	return table
}()

// raiseLetters spells the first byte, and those after it that stand for themselves. It returns their number.
func raiseLetters(dst, text []byte) int {
	dst[0] = cmp.Or(raised[text[0]], text[0]+1)
	for i := 1; i < len(text); i++ {
		dst[i] = raised[text[i]]
		if dst[i] == 0 {
			return i
		}
	}
	return len(text)
}

func appendLength(dst []byte, length int) []byte {
	if length < math.MaxUint8 {
		return append(dst, byte(length))
	}
	return binary.BigEndian.AppendUint32(append(dst, math.MaxUint8), uint32(length))
}
