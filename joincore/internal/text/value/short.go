package value

import (
	"math/bits"

	"mrjoin/joincore/internal/text/word"
)

// ReadShort reads buf[start:end] if it is digits with at most one point, in up to eight bytes,
// and cannot read both ways. It looks at them all at once, so buf needs word.Slack.
// Where it succeeds, ReadAmount gives the same.
func ReadShort(buf []byte, start, end int) (Amount, bool) {
	size := uint(end - start)
	if size-1 > 7 {
		return Amount{}, false
	}
	// The text moves to the top of the word, with zeros in front of it.
	const zeros = word.Ones * '0'
	front := (8 - size) * 8 & 63
	w := word.Load(buf, start)<<front | zeros&(1<<front-1)
	places := 0
	if point := word.Find(w, '.'); point != 0 {
		before := word.Before(point)
		places = 7 - bits.TrailingZeros64(point)>>3
		if places == 0 || places == 3 {
			return Amount{}, false
		}
		w = w&before<<8 | w&^(before<<8|0xff) | '0'
	}
	w ^= zeros
	// A digit is now below 10, so adding 0x76 leaves its top bit clear.
	if (w|(w&^word.Tops+word.Ones*0x76))&word.Tops != 0 {
		return Amount{}, false
	}
	// Neighbours are added up in pairs: digits, then hundreds, then ten thousands.
	w = (w*10 + w>>8) & 0x00ff00ff00ff00ff
	w = (w*100 + w>>16) & 0x0000ffff0000ffff
	return Amount{units: int64(uint32(w*10000 + w>>32)), places: places}, true
}
