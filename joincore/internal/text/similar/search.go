package similar

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Shortlist is the most candidates that a search gives.
const Shortlist = 16

// Candidate is a reference key with its rough likeness to a query.
type Candidate struct {
	Key   Key
	Rough uint32
}

// sharesRare is set in Rough for a key that has one of the query's rarest features.
const sharesRare = 1 << 31

func byLikeness(a, b Candidate) int {
	if a.Rough != b.Rough {
		return cmp.Compare(b.Rough, a.Rough)
	}
	return slices.Compare(a.Key, b.Key)
}

// Best merges the shortlists of several pieces into one, in place.
func Best(all []Candidate) []Candidate {
	slices.SortFunc(all, byLikeness)
	return all[:min(len(all), Shortlist)]
}

// Search overwrites dst with the shortlist for a query, best first. It is not safe for concurrent use.
func (x *Index) Search(query Key, dst []Candidate) []Candidate {
	rare, common := x.splitByRarity(query)
	dst = x.collect(rare, x.bonusFor(common), sharesRare, dst[:0])
	// What is found now ranks below all that any piece found so far, so a full list may skip it.
	if len(dst) < Shortlist {
		dst = x.collect(common, bonus{}, 0, dst)
	}
	return dst
}

// splitByRarity gives the query's features that fit the budget, and the rest, each with its count in the upper half.
func (x *Index) splitByRarity(query Key) (rare, common []uint64) {
	x.features.loadAll(&x.folded, query)
	x.byRarity = x.byRarity[:0]
	x.counts = x.census.counts(x.counts, x.features.list)
	for i, feature := range x.features.list {
		if count := x.counts[i]; count > 0 {
			x.byRarity = append(x.byRarity, uint64(count)<<32|uint64(feature))
		}
	}
	slices.Sort(x.byRarity)
	spent := uint64(0)
	for i, counted := range x.byRarity {
		spent += counted >> 32
		if spent > postingsBudget {
			return x.byRarity[:i], x.byRarity[i:]
		}
	}
	return x.byRarity, nil
}

// bonus stands in for the common features, whose keys are too many to visit. A key that is
// visited anyway gets the weight for each of the marks that it has.
type bonus struct{ marks, weight uint32 }

func (x *Index) bonusFor(common []uint64) (b bonus) {
	if len(common) == 0 {
		return b
	}
	for i := range x.folded.words {
		if x.census.count(wordFeature(&x.folded.words[i])) >= int(common[0]>>32) {
			b.marks |= x.folded.mark(i)
		}
	}
	for _, counted := range common {
		b.weight += x.weight(counted)
	}
	// Some of those features belong to rare words.
	b.weight /= uint32(bits.OnesCount32(b.marks) + 1)
	return b
}

// weight counts quarters of a bit, so that sums fit a score.
func (x *Index) weight(counted uint64) uint32 {
	return uint32(x.census.weight(int(counted>>32))>>2 + 1)
}

// collect adds to the shortlist the best of the keys that have any of the features.
func (x *Index) collect(features []uint64, extra bonus, rank uint32, shortlist []Candidate) []Candidate {
	earlier := len(shortlist)
	for _, leader := range x.takeLeaders(x.visit(features), extra) {
		c := Candidate{x.keys[uint32(leader)], rank | uint32(leader>>32)}
		if !slices.ContainsFunc(shortlist[:earlier], func(listed Candidate) bool { return slices.Equal(listed.Key, c.Key) }) {
			shortlist = insert(shortlist, c)
		}
	}
	return shortlist
}

// takeLeaders clears the scores of the visited keys. It gives those that may reach the shortlist,
// each with its likeness in the upper half, without a look at their text, which is far off in memory.
func (x *Index) takeLeaders(visited []uint32, extra bonus) []uint64 {
	// The lowest comes first.
	var best [Shortlist]uint32
	scores, leaders := x.scores, x.leaders[:0]
	for _, i := range visited {
		s := &scores[i]
		rough := min(uint32(s.shared)+extra.weight*uint32(bits.OnesCount32(s.marks&extra.marks)), math.MaxUint16) * uint32(s.scale)
		s.shared = 0
		if rough < best[0] {
			continue
		}
		at := 0
		for ; at+1 < Shortlist && best[at+1] < rough; at++ {
			best[at] = best[at+1]
		}
		best[at], leaders = rough, append(leaders, uint64(rough)<<32|uint64(i))
	}
	x.leaders = leaders
	return slices.DeleteFunc(leaders, func(leader uint64) bool { return uint32(leader>>32) < best[0] })
}

// visit adds the weight of each feature to the scores of its keys, and gives those keys.
func (x *Index) visit(features []uint64) []uint32 {
	x.buckets = x.buckets[:0]
	room := 0
	for _, counted := range features {
		at := uint32(counted) & x.lowBits
		x.buckets = append(x.buckets, x.postings[x.starts[at]:x.starts[at+1]])
		room += int(x.starts[at+1] - x.starts[at])
	}
	room = min(room, len(x.keys)) + 1
	if room > len(x.visited) {
		x.visited = make([]uint32, min(2*room, len(x.keys)+1))
	}
	n := 0
	for i, counted := range features {
		n = x.visitBucket(x.buckets[i], uint32(counted), x.weight(counted), n)
	}
	return x.visited[:n]
}

func (x *Index) visitBucket(bucket []uint32, feature, weight uint32, n int) int {
	scores, lowBits, visited := x.scores, x.lowBits, x.visited
	for _, posting := range bucket {
		if posting^feature <= lowBits {
			s := &scores[posting&lowBits]
			visited[n] = posting & lowBits
			n += oneIf(s.shared == 0)
			s.shared = uint16(min(uint32(s.shared)+weight, math.MaxUint16))
		}
	}
	return n
}

func insert(shortlist []Candidate, c Candidate) []Candidate {
	if len(shortlist) < Shortlist {
		shortlist = append(shortlist, c)
	} else if byLikeness(c, shortlist[Shortlist-1]) >= 0 {
		return shortlist
	}
	at := len(shortlist) - 1
	for ; at > 0 && byLikeness(c, shortlist[at-1]) < 0; at-- {
		shortlist[at] = shortlist[at-1]
	}
	shortlist[at] = c
	return shortlist
}
