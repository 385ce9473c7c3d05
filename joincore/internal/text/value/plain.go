package value

import (
	"math/bits"

	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// PlainKey is the sort key of a cell that reads alike in every notation: an ISO instant, or an
// amount of up to fourteen digits such as -1200.50. The zero value stands for any other cell.
type PlainKey struct {
	// Head has the first eight bytes, as word.Load would give them, and Last the ninth.
	Head       uint64
	Last, Size uint8
}

// IsAbove compares the first eight bytes.
func (k PlainKey) IsAbove(other PlainKey) bool {
	return bits.ReverseBytes64(k.Head) > bits.ReverseBytes64(other.Head)
}

// ReadPlainInstants reads a batch of cells. With toDaysEnd, a date without a time stands for its last moment.
func ReadPlainInstants(keys []PlainKey, column *scan.Column, toDaysEnd bool) {
	for i := range column.Cells {
		text := column.At(i)
		t, ok := ReadISO(text)
		if toDaysEnd && len(text) == isoDaySize {
			t = t.DaysEnd()
		}
		keys[i] = PlainKey{}
		if ok {
			keys[i] = PlainKey{bits.ReverseBytes64(uint64(t.seconds+keyEpoch)<<24 | uint64(t.nanos>>8)), uint8(t.nanos), InstantKeySize}
		}
	}
}

// ReadPlainAmounts reads a batch of cells.
func ReadPlainAmounts(keys []PlainKey, column *scan.Column) {
	var room [16]byte
	for i := range column.Cells {
		keys[i] = PlainKey{}
		if a, ok := readPlain(column.At(i), false); ok {
			word.Store(room[:], 0, 0)
			if key := a.AppendSortKey(room[:0]); len(key) <= 8 {
				keys[i] = PlainKey{Head: word.Load(room[:], 0), Size: uint8(len(key))}
			}
		}
	}
}
