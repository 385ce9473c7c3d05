package partner

import (
	"bytes"
	"math/bits"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
)

// rung is a sort key in the arena: a right value, or one end of a range.
type rung struct {
	// prefix settles most comparisons without a look at the arena.
	prefix uint64
	// at is the offset of its record. owner is twice that record's group, and one more for an upper end.
	at, owner uint32
}

func (r rung) group() uint32 { return r.owner >> 1 }

func (r rung) isHigh() bool { return r.owner&1 != 0 }

// goesOnBit is set in the prefix of a key that has more than zeros after it. Two equal prefixes without it are of equal keys.
const goesOnBit = 1

// prefixOf has a key's first seven bytes. It leaves the top bit clear, so that the sign of a difference can compare two.
func prefixOf(buf []byte, key keys.Span) uint64 {
	const kept = 7
	size := int(key.End - key.Start)
	prefix := bits.ReverseBytes64(word.Head(word.Load(buf, int(key.Start)), min(size, kept))) >> 1
	if size > 2*kept || size > kept && word.Head(word.Load(buf, int(key.Start)+kept), size-kept) != 0 {
		prefix |= goesOnBit
	}
	return prefix
}

// keyOf returns a rung's sort key.
func (t *Table) keyOf(r rung) []byte {
	start := r.at + shuffle.HeaderSize
	key := keys.Span{Start: start, End: start + word.Load32(t.Arena, int(r.at))&shuffle.KeyLength}
	tail := t.Arena[t.Rule.Key.TailStart(t.Arena, key):key.End]
	switch {
	case len(t.Rule.Key.Tail.Columns) == 1:
		return tail
	case r.isHigh():
		return tail[t.Rule.Key.Tail.LowSize(tail):]
	}
	return tail[:t.Rule.Key.Tail.LowSize(tail)]
}

// sortRungs sorts by the prefixes first, as a call for each comparison is slow in wasm. It returns its spare room, for the next call.
func (t *Table) sortRungs(rungs, spare []rung) []rung {
	const few = 64
	if len(rungs) < few {
		insertionSort(rungs)
	} else {
		spare = slices.Grow(spare[:0], len(rungs))[:len(rungs)]
		radixSort(rungs, spare)
	}
	for from, to := 0, 1; from < len(rungs); from, to = to, to+1 {
		for to < len(rungs) && rungs[to].prefix == rungs[from].prefix {
			to++
		}
		if to-from > 1 && rungs[from].prefix&goesOnBit != 0 {
			slices.SortFunc(rungs[from:to], func(a, b rung) int { return bytes.Compare(t.keyOf(a), t.keyOf(b)) })
		}
	}
	return spare
}

func insertionSort(rungs []rung) {
	for i, r := range rungs {
		for ; i > 0 && rungs[i-1].prefix > r.prefix; i-- {
			rungs[i] = rungs[i-1]
		}
		rungs[i] = r
	}
}

// radixSort passes over the bits in which no two prefixes differ.
func radixSort(rungs, spare []rung) {
	var differ uint64
	for _, r := range rungs {
		differ |= r.prefix ^ rungs[0].prefix
	}
	from, to := rungs, spare
	for differ != 0 {
		shift := uint(bits.TrailingZeros64(differ)) & 63
		var starts [257]uint32
		for _, r := range from {
			starts[int(byte(r.prefix>>shift))+1]++
		}
		for i := 1; i < len(starts); i++ {
			starts[i] += starts[i-1]
		}
		for _, r := range from {
			digit := byte(r.prefix >> shift)
			to[starts[digit]] = r
			starts[digit]++
		}
		from, to, differ = to, from, differ&^(0xff<<shift)
	}
	copy(rungs, from)
}
