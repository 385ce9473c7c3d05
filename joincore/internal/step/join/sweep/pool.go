package sweep

import (
	"bytes"
	"encoding/binary"
)

// openRange is a run whose lower end the sweep line has passed. A left value counts as a range that holds only
// itself. It has no pointers, so that the garbage collector need not scan millions of them again and again.
type openRange struct {
	from, to, lefts uint32
	// closedBefore counts the other side's rows that had closed when this range opened, and so cannot overlap it.
	closedBefore uint32
	// number counts the right runs that had opened before this range.
	number uint32
	// best is, for a left run, the right run that MatchFirst or MatchLast took when it opened, or none.
	best int32
	// position is, for a right run, 1 plus the position of the row that MatchFirst or MatchLast takes.
	position uint32
	// tail[:lowSize] is the lower end and tail[lowSize:size] the upper. If they do not fit, they are in
	// rangePool.longTails.
	lowSize, size uint16
	isClosed      bool
	tail          [23]byte
}

func (o *openRange) run() run { return run{from: o.from, to: o.to, lefts: int64(o.lefts)} }

// rangePool stores the ranges that a sweep still needs. Each is named by an index, which is reused after its
// release.
type rangePool struct {
	// chunks lets the pool grow without copying its ranges.
	chunks    []*[chunkSize]openRange
	free      []int32
	longTails map[int32][]byte
}

const chunkSize = 512

func (p *rangePool) at(i int32) *openRange { return &p.chunks[i/chunkSize][i%chunkSize] }

func (p *rangePool) add(added openRange, low, high []byte) int32 {
	if len(p.free) == 0 {
		for i := range int32(chunkSize) {
			p.free = append(p.free, int32(len(p.chunks)+1)*chunkSize-1-i)
		}
		p.chunks = append(p.chunks, new([chunkSize]openRange))
	}
	i := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	added.lowSize = uint16(len(low))
	added.size = uint16(len(low) + len(high))
	if int(added.size) > len(added.tail) {
		p.longTails[i] = bytes.Join([][]byte{low, high}, nil)
	} else {
		copy(added.tail[copy(added.tail[:], low):], high)
	}
	*p.at(i) = added
	return i
}

func (p *rangePool) release(i int32) { p.free = append(p.free, i) }

func (p *rangePool) tail(i int32) []byte {
	if o := p.at(i); int(o.size) <= len(o.tail) {
		return o.tail[:o.size]
	}
	return p.longTails[i]
}

// end returns the least value above a range.
func (p *rangePool) end(i int32) []byte { return p.tail(i)[p.at(i).lowSize:] }

// rangeEnd is a range in a heap. prefix has the first bytes of its upper end, which settle most comparisons
// without a look at the pool. held is its index in the pool, and rank breaks ties.
type rangeEnd struct {
	prefix uint64
	held   int32
	rank   uint32
}

func prefixOf(value []byte) uint64 {
	var first [8]byte
	copy(first[:], value)
	return binary.BigEndian.Uint64(first[:])
}

func (p *rangePool) endsBefore(a, b *rangeEnd) bool {
	if a.prefix != b.prefix {
		return a.prefix < b.prefix
	}
	order := bytes.Compare(p.end(a.held), p.end(b.held))
	return order < 0 || order == 0 && a.rank < b.rank
}
