package similar

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

const (
	minCounterBits = 12
	maxCounterBits = 21
	// countersPerCell leaves most counters empty, until there are the most that there can be.
	countersPerCell = 128
	// unseenKeys are thought to lie beyond the table, as five rows cannot show that a word is common.
	unseenKeys = 30
)

// Census tells how many keys of the whole reference table have a feature. It takes 4 MB at most.
// Once it is complete, any number of indexes and judges may read it at the same time.
type Census struct {
	// InOneTable is for its user to set, if the queries are the counted keys themselves.
	InOneTable bool

	keys    int64
	columns int
	makeup  makeup
	// Each feature has two counters, which it may share with others; the lower one is believed.
	counters []uint16
	shift    uint
	// rarest is the weight of a feature that no key has.
	rarest int

	folded   folded
	features featureSet
}

// NewCensus prepares to count all or some of a table's distinct keys, given how many there are in all.
func NewCensus(columns int, keys int64) *Census {
	size := bits.Len64(uint64(keys) * uint64(columns) * countersPerCell)
	return newCensus(columns, keys, min(max(size, minCounterBits), maxCounterBits))
}

func newCensus(columns int, keys int64, counterBits int) *Census {
	return &Census{keys: keys, columns: columns, counters: make([]uint16, 1<<counterBits), shift: uint(32 - counterBits),
		rarest: coarseLog2(uint32(2 * min(keys+unseenKeys, math.MaxInt32)))}
}

// places are near each other, to cost one cache miss.
func (c *Census) places(feature uint32) (a, b uint32) {
	a = feature >> (c.shift & 31)
	return a, a ^ (feature&31 | 1)
}

// Add counts a key.
func (c *Census) Add(key Key) {
	c.features.loadAll(&c.folded, key)
	c.makeup.add(key, &c.folded)
	for _, feature := range c.features.list {
		a, b := c.places(feature)
		c.counters[a], c.counters[b] = cappedSum(c.counters[a], 1), cappedSum(c.counters[b], 1)
	}
}

func cappedSum(a, b uint16) uint16 { return uint16(min(uint32(a)+uint32(b), math.MaxUint16)) }

// Merge adds the counts of another part of the same table.
func (c *Census) Merge(other *Census) {
	c.makeup.merge(&other.makeup)
	for i, n := range other.counters {
		c.counters[i] = cappedSum(c.counters[i], n)
	}
}

func (c *Census) count(feature uint32) int {
	a, b := c.places(feature)
	return min(int(c.counters[a]), int(c.counters[b]))
}

// counts overwrites dst. In a loop of their own, the cache misses overlap.
func (c *Census) counts(dst []uint16, features []uint32) []uint16 {
	dst = slices.Grow(dst[:0], len(features))[:len(features)]
	for i, feature := range features {
		dst[i] = uint16(c.count(feature))
	}
	return dst
}

// weight is how much a feature of so many keys tells, in sixteenths of a bit.
func (c *Census) weight(count int) int { return max(c.rarest-coarseLog2(uint32(2*count+1)), 1) }

// censusHeader comes before the counters.
type censusHeader struct {
	Keys, Columns int64
	Makeup        makeup
}

// Bytes is what LoadCensus reads.
func (c *Census) Bytes() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, censusHeader{c.keys, int64(c.columns), c.makeup}) // Its size is fixed.
	data, _ = binary.Append(data, binary.LittleEndian, c.counters)
	return data
}

// LoadCensus reads what Bytes gave.
func LoadCensus(data []byte) *Census {
	var header censusHeader
	size, _ := binary.Decode(data, binary.LittleEndian, &header) // Bytes wrote it.
	counts := data[size:]
	c := newCensus(int(header.Columns), header.Keys, bits.Len(uint(len(counts)/2))-1)
	c.makeup = header.Makeup
	_, _ = binary.Decode(counts, binary.LittleEndian, c.counters)
	return c
}
