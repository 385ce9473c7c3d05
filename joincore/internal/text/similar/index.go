package similar

import (
	"math"
	"math/bits"
)

const (
	// postingsBudget is about how many keys one search visits in the whole table.
	postingsBudget = 2400
	// commonSample is about how many keys are listed for a feature that is too common for the budget.
	commonSample = 32
)

// Footprint is the most memory that an Index takes, without the keys themselves and the Census.
func Footprint(keys, textBytes int64) int64 {
	postings := maxFeatures(keys, textBytes)
	if postings > math.MaxInt32 {
		// No budget may allow a piece whose postings cannot be numbered.
		return math.MaxInt64 / 4
	}
	const scratch, bucketsAndScores = 256 << 10, 8 + 8 + 4
	return scratch + bucketsAndScores*keys + 4*(postings+keptFeatures(keys, textBytes))
}

// keptFeatures is how many features are held on the side while an Index is built.
func keptFeatures(keys, textBytes int64) int64 { return min(keys+textBytes, 8<<20) }

// Index lists, for each feature, the keys of one piece of the reference table that have it.
type Index struct {
	census *Census
	keys   []Key
	// A feature's low bits choose its bucket. A posting has the feature's other bits, and a key's
	// number in place of these. So features are told apart by all their bits, in a piece of any size.
	lowBits  uint32
	starts   []uint32
	postings []uint32
	scores   []score

	folded   folded
	features featureSet
	counts   []uint16
	byRarity []uint64
	buckets  [][]uint32
	leaders  []uint64
	visited  []uint32
}

type score struct {
	// shared is the weight that the key shares with the present query.
	shared uint16
	// scale is less for a key with more features.
	scale uint16
	// marks has the mark of each of its words.
	marks uint32
}

// NewIndex indexes keys, which must have been counted in c and must not change afterwards.
func NewIndex(c *Census, keys []Key) *Index {
	buckets := 1 << bits.Len(uint(len(keys)))
	x := &Index{census: c, keys: keys, lowBits: uint32(buckets - 1), starts: make([]uint32, buckets+1), scores: make([]score, len(keys))}
	// The keys are gone through twice, to size the buckets and to fill them. As many as fit are folded only once.
	kept, keptKeys := make([]uint32, 0, keptFeatures(int64(len(keys)), textBytes(keys))), 0
	for i, key := range keys {
		listed, weight := x.listedFeatures(key)
		for w := range x.folded.words {
			x.scores[i].marks |= x.folded.mark(w)
		}
		x.scores[i].scale = uint16(math.MaxInt16 * 16 / root(uint32(weight+1)*256))
		for _, feature := range listed {
			x.starts[feature&x.lowBits]++
		}
		if keptKeys == i && len(kept)+len(listed) < cap(kept) {
			kept, keptKeys = append(append(kept, uint32(len(listed))), listed...), i+1
		}
	}
	for i := range buckets {
		x.starts[i+1] += x.starts[i]
	}
	x.postings = make([]uint32, x.starts[buckets])
	for i, key := range keys {
		var listed []uint32
		if i < keptKeys {
			listed, kept = kept[1:1+kept[0]], kept[1+kept[0]:]
		} else {
			listed, _ = x.listedFeatures(key)
		}
		x.post(uint32(i), listed)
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

// listedFeatures gives the features that a key is listed under, and the weight of all that it has.
func (x *Index) listedFeatures(key Key) (listed []uint32, weight int) {
	x.features.loadAll(&x.folded, key)
	x.counts = x.census.counts(x.counts, x.features.list)
	lot := uint32(0)
	for _, w := range x.folded.words {
		lot = lot*31 + w.hash
	}
	listed = x.features.list
	n := 0
	for i, feature := range listed {
		count := x.counts[i]
		weight += x.census.weight(int(count)) >> 2
		draw := uint64(mix(lot^feature)) * uint64(count) >> 32
		listed[n] = feature
		n += oneIf(count <= postingsBudget) | oneIf(draw < commonSample)
	}
	return listed[:n], weight
}

func textBytes(keys []Key) (n int64) {
	for _, key := range keys {
		for _, cell := range key {
			n += int64(min(len(cell), maxCellBytes))
		}
	}
	return n
}
