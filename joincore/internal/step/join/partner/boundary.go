package partner

import (
	"bytes"
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// boundary refers to a sort key in the arena, which is a right value or one end of a right range.
type boundary struct {
	// prefix settles most comparisons without a look at the arena.
	prefix uint64
	// at is the offset of the key's record. owner is twice that record's group, plus one for an upper end.
	at, owner uint32
}

func (b boundary) group() uint32 { return b.owner >> 1 }

func (b boundary) isHigh() bool { return b.owner&1 != 0 }

// truncatedBit is set in a prefix if the rest of its key may be other than zeros. Equal prefixes without this bit
// mean equal keys.
const truncatedBit = 1

// prefixOf returns a key's first seven bytes as a number that sorts as they do. The top bit stays clear, so that
// two prefixes can be compared by the sign of their difference, without a branch.
func prefixOf(buf []byte, key keys.Span) uint64 {
	const kept = 7
	size := int(key.End - key.Start)
	prefix := bits.ReverseBytes64(word.Head(word.Load(buf, int(key.Start)), min(size, kept))) >> 1
	if size > 2*kept || size > kept && word.Head(word.Load(buf, int(key.Start)+kept), size-kept) != 0 {
		prefix |= truncatedBit
	}
	return prefix
}

// keyOf returns the whole sort key of a boundary.
func (t *Table) keyOf(b boundary) []byte {
	start := b.at + shuffle.HeaderSize
	key := keys.Span{Start: start, End: start + word.Load32(t.Arena, int(b.at))&shuffle.KeyLength}
	tail := t.Arena[t.Rule.Key.TailStart(t.Arena, key):key.End]
	switch {
	case len(t.Rule.Key.Tail.Columns) == 1:
		return tail
	case b.isHigh():
		return tail[t.Rule.Key.Tail.LowSize(tail):]
	}
	return tail[:t.Rule.Key.Tail.LowSize(tail)]
}

// sortBoundaries sorts by prefix, and then by whole key only where prefixes tie, as a call for each comparison is
// slow in wasm. It returns the spare buffer, so that the next call can reuse it.
func (t *Table) sortBoundaries(list, spare []boundary) []boundary {
	const few = 64
	if len(list) < few {
		insertionSort(list)
	} else {
		spare = slices.Grow(spare[:0], len(list))[:len(list)]
		radixSort(list, spare)
	}
	for from, to := 0, 1; from < len(list); from, to = to, to+1 {
		for to < len(list) && list[to].prefix == list[from].prefix {
			to++
		}
		if to-from > 1 && list[from].prefix&truncatedBit != 0 {
			slices.SortFunc(list[from:to], func(x, y boundary) int { return bytes.Compare(t.keyOf(x), t.keyOf(y)) })
		}
	}
	return spare
}

func insertionSort(list []boundary) {
	for i, b := range list {
		for ; i > 0 && list[i-1].prefix > b.prefix; i-- {
			list[i] = list[i-1]
		}
		list[i] = b
	}
}

// radixSort sorts by prefix, least significant byte first. It skips the bits in which no two prefixes differ.
func radixSort(list, spare []boundary) {
	var differ uint64
	for _, b := range list {
		differ |= b.prefix ^ list[0].prefix
	}
	from, to := list, spare
	for differ != 0 {
		shift := uint(bits.TrailingZeros64(differ)) & 63
		var starts [257]uint32
		for _, b := range from {
			starts[int(byte(b.prefix>>shift))+1]++
		}
		for i := 1; i < len(starts); i++ {
			starts[i] += starts[i-1]
		}
		for _, b := range from {
			digit := byte(b.prefix >> shift)
			to[starts[digit]] = b
			starts[digit]++
		}
		from, to = to, from
		differ &^= 0xff << shift
	}
	copy(list, from)
}
