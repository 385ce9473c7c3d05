package similar

import (
	"math"
	"math/bits"
)

const (
	// postingsBudget is about how many keys one search visits in the whole table.
	postingsBudget = 3000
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
	const scratch, bucketsAndScores = 48 << 10, 8 + 4 + 4
	return scratch + bucketsAndScores*keys + 4*postings
}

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
	byRarity []uint64
	visited  []uint32
}

type score struct {
	// shared is the weight that the key shares with the present query.
	shared uint16
	// scale is less for a key with more features.
	scale uint16
}

// NewIndex indexes keys, which must have been counted in c and must not change afterwards.
func NewIndex(c *Census, keys []Key) *Index {
	buckets := 1 << bits.Len(uint(len(keys)))
	x := &Index{census: c, keys: keys, lowBits: uint32(buckets - 1), starts: make([]uint32, buckets+1), scores: make([]score, len(keys))}
	// Folding each key twice saves holding all features twice.
	for _, key := range keys {
		listed, _ := x.listedFeatures(key)
		for _, feature := range listed {
			x.starts[feature&x.lowBits]++
		}
	}
	for i := range buckets {
		x.starts[i+1] += x.starts[i]
	}
	x.postings = make([]uint32, x.starts[buckets])
	for i, key := range keys {
		listed, weight := x.listedFeatures(key)
		x.scores[i].scale = uint16(math.MaxInt16 * 16 / root(uint32(weight+1)*256))
		for _, feature := range listed {
			start := &x.starts[feature&x.lowBits]
			*start--
			x.postings[*start] = feature&^x.lowBits | uint32(i)
		}
	}
	return x
}

// listedFeatures gives the features that a key is listed under, and the weight of all that it has.
func (x *Index) listedFeatures(key Key) (listed []uint32, weight int) {
	x.features.loadAll(&x.folded, key)
	lot := hashOf(x.folded.letters)
	listed = x.features.list[:0]
	for _, feature := range x.features.list {
		count := x.census.count(feature)
		weight += x.census.weight(count) >> 2
		if count <= postingsBudget || uint64(mix(lot^feature))*uint64(count)>>32 < commonSample {
			listed = append(listed, feature)
		}
	}
	return listed, weight
}
