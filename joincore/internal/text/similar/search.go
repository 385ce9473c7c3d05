package similar

import (
	"cmp"
	"math"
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
	dst = x.collect(rare, sharesRare, dst[:0])
	// What is found now ranks below all that any piece found so far, so a full list may skip it.
	if len(dst) < Shortlist {
		dst = x.collect(common, 0, dst)
	}
	return dst
}

// splitByRarity gives the query's features that fit the budget, and the rest, each with its count in the upper half.
func (x *Index) splitByRarity(query Key) (rare, common []uint64) {
	x.features.loadAll(&x.folded, query)
	x.byRarity = x.byRarity[:0]
	for _, feature := range x.features.list {
		if count := x.census.count(feature); count > 0 {
			x.byRarity = append(x.byRarity, uint64(count)<<32|uint64(feature))
		}
	}
	slices.Sort(x.byRarity)
	spent := uint64(0)
	for i, counted := range x.byRarity {
		if spent += counted >> 32; spent > postingsBudget {
			return x.byRarity[:i], x.byRarity[i:]
		}
	}
	return x.byRarity, nil
}

// collect adds to the shortlist the best of the keys that have any of the features.
func (x *Index) collect(features []uint64, rank uint32, shortlist []Candidate) []Candidate {
	scores, lowBits, visited := x.scores, x.lowBits, x.visited[:0]
	for _, counted := range features {
		feature, weight := uint32(counted), uint32(x.census.weight(int(counted>>32))>>2+1)
		bucket := feature & lowBits
		for _, posting := range x.postings[x.starts[bucket]:x.starts[bucket+1]] {
			if posting^feature > lowBits {
				continue
			}
			s := &scores[posting&lowBits]
			if s.shared == 0 {
				visited = append(visited, posting&lowBits)
			}
			s.shared = uint16(min(uint32(s.shared)+weight, math.MaxUint16))
		}
	}
	earlier, least := len(shortlist), uint32(0)
	for _, i := range visited {
		rough := rank | uint32(scores[i].shared)*uint32(scores[i].scale)
		scores[i].shared = 0
		if rough < least || slices.ContainsFunc(shortlist[:earlier], func(c Candidate) bool { return slices.Equal(c.Key, x.keys[i]) }) {
			continue
		}
		if shortlist = insert(shortlist, Candidate{x.keys[i], rough}); len(shortlist) == Shortlist {
			least = shortlist[Shortlist-1].Rough
		}
	}
	x.visited = visited
	return shortlist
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
