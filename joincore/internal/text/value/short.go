package value

import (
	"math/bits"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// Short is an amount for the quick ways. It comes from arithmetic, or from a cell that cannot read both ways: up to eight
// bytes of digits with at most one point, perhaps after a minus. Unless isRead is set, it stands for any other cell.
type Short struct {
	units  int64
	places uint8
	isRead bool
}

// Amount returns what ReadAmount would, or false if the cell was no Short.
func (s Short) Amount() (Amount, bool) {
	return Amount{units: s.units, places: int(s.places)}, s.isRead
}

// AddShort is the quick way to add s to a. It reports false, and changes nothing, where Add is needed.
func (a *Amount) AddShort(s Short) bool {
	sum, fits := addUnits(a.units, s.units)
	if !s.isRead || int(s.places) != a.places || a.wide != nil || !fits {
		return false
	}
	a.units = sum
	return true
}

// ReadShorts reads a batch of cells, as a call for each would cost more than its reading in wasm.
// It looks at all bytes of a cell at once, so buf needs word.Slack.
func ReadShorts(shorts []Short, buf []byte, cells []scan.Cell) {
	const zeros = word.Ones * '0'
	shorts = shorts[:len(cells)]
	for i, cell := range cells {
		// This is 1 for a minus and else 0, without a branch, as signs come at random.
		minus := (uint64(word.Byte(buf, int(cell.Start))^'-') - 1) >> 63
		size := uint(cell.End-cell.Start) - uint(minus)
		// The text moves to the top of the word, with zeros in front of it.
		front := (8 - size) * 8 & 63
		w := word.Load(buf, int(cell.Start)+int(minus))<<front | zeros&(1<<front-1)
		places, isRead := 0, size-1 <= 7
		if point := word.Find(w, '.'); point != 0 {
			before := word.Before(point)
			places = 7 - bits.TrailingZeros64(point)>>3
			isRead = isRead && places != 0 && places != 3
			w = w&before<<8 | w&^(before<<8|0xff) | '0'
		}
		w ^= zeros
		// A digit is now below 10, so adding 0x76 leaves its top bit clear.
		if !isRead || (w|(w&^word.Tops+word.Ones*0x76))&word.Tops != 0 {
			shorts[i] = Short{}
			continue
		}
		// Neighbours are added up in pairs: digits, then hundreds, then ten thousands.
		w = (w*10 + w>>8) & 0x00ff00ff00ff00ff
		w = (w*100 + w>>16) & 0x0000ffff0000ffff
		units := uint64(uint32(w*10000 + w>>32))
		shorts[i] = Short{units: int64((units ^ -minus) + minus), places: uint8(places), isRead: true}
	}
}
