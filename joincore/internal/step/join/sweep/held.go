package sweep

import (
	"bytes"
	"encoding/binary"
)

// openRange is a run whose lower end the sweep has passed. A left value counts as a range that holds just itself.
// It has no pointer, as the collector would go through millions of them again and again.
type openRange struct {
	from, to, lefts uint32
	// missed counts the other side's rows that had closed when it opened, and number the right runs that had opened.
	missed, number uint32
	// best is, for a left run, the right one that the first or the last match would take so far, or none.
	// place is, for a right run, that of the row which they would take, from 1.
	best  int32
	place uint32
	// tail has its two ends, unless they are too long for it.
	lowSize, size uint16
	isClosed      bool
	tail          [23]byte
}

func (o *openRange) run() run { return run{from: o.from, to: o.to, lefts: int64(o.lefts)} }

// heldRanges has the ranges of one equal key that a sweep still needs, by numbers that are used again.
type heldRanges struct {
	// chunks grow without being copied.
	chunks    []*[chunkSize]openRange
	free      []int32
	longTails map[int32][]byte
}

const chunkSize = 512

func (h *heldRanges) at(i int32) *openRange { return &h.chunks[i/chunkSize][i%chunkSize] }

func (h *heldRanges) add(added openRange, low, high []byte) int32 {
	if len(h.free) == 0 {
		for i := range int32(chunkSize) {
			h.free = append(h.free, int32(len(h.chunks)+1)*chunkSize-1-i)
		}
		h.chunks = append(h.chunks, new([chunkSize]openRange))
	}
	i := h.free[len(h.free)-1]
	h.free = h.free[:len(h.free)-1]
	added.lowSize = uint16(len(low))
	added.size = uint16(len(low) + len(high))
	if int(added.size) > len(added.tail) {
		h.longTails[i] = bytes.Join([][]byte{low, high}, nil)
	} else {
		copy(added.tail[copy(added.tail[:], low):], high)
	}
	*h.at(i) = added
	return i
}

func (h *heldRanges) release(i int32) { h.free = append(h.free, i) }

func (h *heldRanges) tail(i int32) []byte {
	if o := h.at(i); int(o.size) <= len(o.tail) {
		return o.tail[:o.size]
	}
	return h.longTails[i]
}

// end is the least value above a range.
func (h *heldRanges) end(i int32) []byte { return h.tail(i)[h.at(i).lowSize:] }

// ending is a range in a heap. The first bytes of its end settle most comparisons without a look at it.
type ending struct {
	prefix uint64
	held   int32
	rank   uint32
}

func prefixOf(value []byte) uint64 {
	var first [8]byte
	copy(first[:], value)
	return binary.BigEndian.Uint64(first[:])
}

func (h *heldRanges) endsBefore(a, b *ending) bool {
	if a.prefix != b.prefix {
		return a.prefix < b.prefix
	}
	order := bytes.Compare(h.end(a.held), h.end(b.held))
	return order < 0 || order == 0 && a.rank < b.rank
}
