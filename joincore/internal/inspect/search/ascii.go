package search

import (
	"bytes"

	"mrjoin/joincore/internal/text/word"
)

const (
	// caseBit is all that tells an ASCII letter's two cases apart.
	caseBit = 0x20
	// longestRun keeps the reads past the last row within word.Slack.
	longestRun = word.Slack - 8
)

// asciiRun looks for ASCII text eight places at a time, by its first and its last byte.
type asciiRun struct {
	// spelled is the text as a row has it, in lower case. caseBits has caseBit for each of its letters.
	spelled, caseBits []byte
	// isWhole says that the run is all of the query, and has nothing that could be a row's punctuation.
	isWhole bool
}

func newASCIIRun(run []byte, isWhole bool) *asciiRun {
	spelled := bytes.ReplaceAll(run, []byte(`"`), []byte(`""`))
	a := &asciiRun{spelled: spelled[max(len(spelled)-longestRun, 0):]}
	a.isWhole = isWhole && len(spelled) <= longestRun && !bytes.ContainsAny(run, ",\"\n")
	a.caseBits = make([]byte, len(a.spelled))
	for i, c := range a.spelled {
		if 'a' <= c && c <= 'z' {
			a.caseBits[i] = caseBit
		}
	}
	return a
}

func (a *asciiRun) next(rows []byte, from int) clue {
	span := len(a.spelled) - 1
	firsts, firstCase := word.Ones*uint64(a.spelled[0]), word.Ones*uint64(a.caseBits[0])
	lasts, lastCase := word.Ones*uint64(a.spelled[span]), word.Ones*uint64(a.caseBits[span])
	for ; from < len(rows); from += 8 {
		w := word.Load(rows, from)
		differences := ((w | firstCase) ^ firsts) | ((word.Load(rows, from+span) | lastCase) ^ lasts)
		for marks := word.Below(differences, 1) | leadBytes(w); marks != 0; marks &= marks - 1 {
			at := from + word.First(marks)
			if a.isAt(rows, at) {
				// An accent after the last letter would make another letter of it.
				return clue{at, a.isWhole && isASCII(word.Byte(rows, at+span+1))}
			}
			if mayFoldToASCII(word.Byte(rows, at), word.Byte(rows, at+1)) {
				return clue{at: at}
			}
		}
	}
	return clue{at: from}
}

func (a *asciiRun) isAt(rows []byte, at int) bool {
	for i, wanted := range a.spelled {
		if word.Byte(rows, at+i)|word.Byte(a.caseBits, i) != wanted {
			return false
		}
	}
	return true
}

// leadBytes marks the first byte of each character beyond ASCII, which alone has its two top bits set.
func leadBytes(w uint64) uint64 { return w & (w << 1) & word.Tops }

// mayFoldToASCII knows, by their first two bytes, the few characters whose compared form has ASCII in it.
func mayFoldToASCII(first, second byte) bool {
	switch uint16(first)<<8 | uint16(second) {
	case 0xc39f, 0xc4b0, 0xc589, 0xc5bf: // ß İ ŉ ſ
		return true
	case 0xcdbe, 0xe1ba, 0xe1bf, 0xe284, 0xefac: // The Greek question mark, ẚ and ẞ, the Greek varia, the Kelvin sign, ligatures
		return true
	}
	return false
}
