package squeeze

import (
	"encoding/binary"
	"math/bits"
)

const (
	hashBits = 16
	// wordSize bytes are read for a hash, which takes minLength of them.
	wordSize = 4
	// maxDepth bounds the search at one position.
	maxDepth = 32
)

// match says that some bytes repeat those at a distance before them.
type match struct{ length, distance uint16 }

// finder keeps the window's positions in binary trees, sorted by the bytes that follow them, as LZMA does.
// The newest position is the root, so a search meets the nearer matches first. Position 0 stands for none.
type finder struct {
	data []byte
	at   int
	// roots has a tree for each hash of a position's first bytes.
	roots           [1 << hashBits]int32
	lesser, greater [window]int32
	found           []match
	byPosition      [blockSize][]match
}

// next returns the matches at each of the next positions, the shortest first. They are valid until the next call.
func (f *finder) next(positions int) [][]match {
	f.found = f.found[:0]
	for i := range positions {
		first := len(f.found)
		if f.at+wordSize <= len(f.data) {
			f.insert()
		}
		f.byPosition[i] = f.found[first:]
		f.at++
	}
	return f.byPosition[:positions]
}

// insert makes the current position the root of its tree, and notes each longer match on the way down.
func (f *finder) insert() {
	ahead := f.data[f.at:min(f.at+maxLength, len(f.data))]
	start := binary.LittleEndian.Uint32(ahead) << (8 * (wordSize - minLength))
	hash := (start * 0x9e3779b1) >> (32 - hashBits)
	node := int(f.roots[hash])
	f.roots[hash] = int32(f.at)
	// The nodes that sort before and after this position go to these two places, and share so many bytes with it.
	lesser, greater := &f.lesser[f.at%window], &f.greater[f.at%window]
	var lesserShares, greaterShares int
	longest := minLength - 1
	for depth := 0; depth < maxDepth && node > 0 && f.at-node < window; depth++ {
		length := shared(f.data[node:], ahead, min(lesserShares, greaterShares))
		if length > longest {
			longest = length
			f.found = append(f.found, match{uint16(length), uint16(f.at - node)})
		}
		switch {
		case length == len(ahead):
			*lesser = f.lesser[node%window]
			*greater = f.greater[node%window]
			return
		case f.data[node+length] < ahead[length]:
			*lesser = int32(node)
			lesser = &f.greater[node%window]
			lesserShares = length
			node = int(*lesser)
		default:
			*greater = int32(node)
			greater = &f.lesser[node%window]
			greaterShares = length
			node = int(*greater)
		}
	}
	*lesser = 0
	*greater = 0
}

// shared counts the bytes at the start of ahead that earlier also has, of which the first n are known to agree.
func shared(earlier, ahead []byte, n int) int {
	for ; n+8 <= len(ahead); n += 8 {
		if differing := binary.LittleEndian.Uint64(earlier[n:]) ^ binary.LittleEndian.Uint64(ahead[n:]); differing != 0 {
			return n + bits.TrailingZeros64(differing)/8
		}
	}
	for n < len(ahead) && earlier[n] == ahead[n] {
		n++
	}
	return n
}
