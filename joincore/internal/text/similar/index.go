package similar

import (
	"encoding/binary"
	"io"
	"iter"
	"math"
	"math/bits"
	"slices"
)

const (
	// postingsBudget is about how many keys one search visits in the whole table.
	postingsBudget = 2400
	// commonSample is about how many keys are listed for a feature that is too common for the budget.
	commonSample = 32
)

// Entry is a key of either table.
type Entry struct {
	Key Key
	// Row is the first that has the key. It names the key, and the earlier wins a tie.
	Row uint32
	// Block is a hash of what a partner must have equal, or 0.
	Block uint32
}

// Footprint is the most memory that making an Index takes, without the Census.
func Footprint(keys, textBytes int64) int64 {
	postings := maxFeatures(keys, textBytes)
	if postings > math.MaxInt32 {
		// No budget may allow a piece whose postings cannot be numbered.
		return math.MaxInt64 / 4
	}
	const scratch, bucketsAndScores = 256 << 10, 16 + 8 + 8
	return scratch + bucketsAndScores*keys + 4*(postings+keptFeatures(keys, textBytes))
}

// keptFeatures is how many features are held on the side while an Index is built.
func keptFeatures(keys, textBytes int64) int64 { return min(keys+textBytes/2, 8<<20) }

// Index lists, for each feature, the keys of one piece of the reference table that have it. It holds no text.
type Index struct {
	// A feature's low bits choose its bucket. A posting has the feature's other bits, and a key's
	// number in place of these. So features are told apart by all their bits, in a piece of any size.
	lowBits  uint32
	starts   []uint32
	postings []uint32
	rows     []uint32
	scores   []score

	buckets [][]uint32
	visited []uint32
}

type score struct {
	// shared is the weight that the key shares with the present query.
	shared uint16
	// scale is less for a key with more features.
	scale uint16
	// marks has the mark of each of its words.
	marks uint32
}

// NewIndex goes twice through so many entries, which must have been counted in c and have about textBytes of text.
func NewIndex(c *Census, entries iter.Seq[Entry], count int, textBytes int64) *Index {
	buckets := 2 << bits.Len(uint(count))
	x := &Index{lowBits: uint32(buckets - 1), starts: make([]uint32, buckets+1),
		rows: make([]uint32, 0, count), scores: make([]score, 0, count)}
	lister := NewPlanner(c)
	// The first time sizes the buckets, and the second fills them. As many keys as fit are folded only once.
	kept := make([]uint32, 0, keptFeatures(int64(count), textBytes))
	keptKeys := 0
	for entry := range entries {
		listed, own := lister.list(entry)
		for _, feature := range listed {
			x.starts[feature&x.lowBits]++
		}
		if keptKeys == len(x.rows) && len(kept)+len(listed) < cap(kept) {
			kept = append(append(kept, uint32(len(listed))), listed...)
			keptKeys++
		}
		x.rows = append(x.rows, entry.Row)
		x.scores = append(x.scores, own)
	}
	for i := range buckets {
		x.starts[i+1] += x.starts[i]
	}
	x.postings = make([]uint32, x.starts[buckets])
	key := 0
	for entry := range entries {
		var listed []uint32
		if key < keptKeys {
			listed = kept[1 : 1+kept[0]]
			kept = kept[1+kept[0]:]
		} else {
			listed, _ = lister.list(entry)
		}
		x.post(uint32(key), listed)
		key++
	}
	return x
}

func (x *Index) post(key uint32, features []uint32) {
	starts, postings, lowBits := x.starts, x.postings, x.lowBits
	for _, feature := range features {
		starts[feature&lowBits]--
		postings[starts[feature&lowBits]] = feature&^lowBits | key
	}
}

// Encode hands put what Load reads, in chunks that are valid only during the call.
func (x *Index) Encode(put func([]byte)) {
	chunk := make([]byte, 0, chunkSize)
	add := func(numbers ...uint32) {
		for _, n := range numbers {
			if len(chunk) == cap(chunk) {
				put(chunk)
				chunk = chunk[:0]
			}
			chunk = binary.LittleEndian.AppendUint32(chunk, n)
		}
	}
	add(uint32(len(x.starts)), uint32(len(x.postings)), uint32(len(x.rows)))
	add(x.starts...)
	add(x.postings...)
	add(x.rows...)
	for _, s := range x.scores {
		add(uint32(s.scale), s.marks)
	}
	put(chunk)
}

const chunkSize = 64 << 10

// Load replaces the index by one that Encode wrote, in the same memory if that is enough.
func (x *Index) Load(r io.Reader) (err error) {
	chunk := make([]byte, chunkSize)
	read := func(dst []uint32, count uint32) []uint32 {
		dst = slices.Grow(dst[:0], int(count))[:count]
		for part := range slices.Chunk(dst, chunkSize/4) {
			if err == nil {
				_, err = io.ReadFull(r, chunk[:4*len(part)])
			}
			for i := range part {
				part[i] = binary.LittleEndian.Uint32(chunk[4*i:])
			}
		}
		return dst
	}
	sizes := read(nil, 3)
	if err != nil {
		return err
	}
	x.starts = read(x.starts, sizes[0])
	x.postings = read(x.postings, sizes[1])
	x.rows = read(x.rows, sizes[2])
	x.lowBits = sizes[0] - 2
	x.visited = read(x.visited, 2*sizes[2])
	x.scores = x.scores[:0]
	for pair := range slices.Chunk(x.visited, 2) {
		x.scores = append(x.scores, score{scale: uint16(pair[0]), marks: pair[1]})
	}
	return err
}
