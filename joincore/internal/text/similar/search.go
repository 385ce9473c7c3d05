package similar

import (
	"math"
	"math/bits"
	"slices"
)

// Shortlist is the most candidates that a search gives.
const Shortlist = 16

// Candidate is a reference key with its rough likeness to a query.
type Candidate struct {
	Row   uint32
	rough uint32
}

// sharesRare is set in the rough likeness of a key that has one of the query's rarest features.
const sharesRare = 1 << 31

func (c Candidate) isAhead(of Candidate) bool {
	return c.rough > of.rough || c.rough == of.rough && c.Row < of.Row
}

// Search adds the piece's candidates to a shortlist. It is not safe for concurrent use.
func (x *Index) Search(s *Search) {
	x.collect(s, s.rare, s.bonus, sharesRare)
	// What is found now ranks below all that shares a rare feature, so a list that is full of those may skip it.
	if s.floor() < sharesRare {
		x.collect(s, s.common, bonus{}, 0)
	}
}

// LeaveOut is for a query that is itself among the keys. That shows how alike a key can be, so those that lie far behind go too.
func (s *Search) LeaveOut(own uint32) {
	at := slices.IndexFunc(s.Shortlist, func(c Candidate) bool { return c.Row == own })
	if at < 0 {
		return
	}
	const farBehind = 6
	least := s.Shortlist[at].rough &^ sharesRare / farBehind
	s.Shortlist = slices.DeleteFunc(s.Shortlist, func(c Candidate) bool { return c.Row == own || c.rough&^sharesRare < least })
}

// floor is the least likeness that may still get on the shortlist.
func (s *Search) floor() uint32 {
	if len(s.Shortlist) < Shortlist {
		return 0
	}
	return s.Shortlist[Shortlist-1].rough
}

// collect offers the keys that have any of the features, and clears their scores again.
func (x *Index) collect(s *Search, features []sought, extra bonus, rank uint32) {
	scores, floor := x.scores, s.floor()
	for _, i := range x.visit(features) {
		own := &scores[i]
		shared := uint32(own.shared) + extra.weight*uint32(bits.OnesCount32(own.marks&extra.marks))
		own.shared = 0
		if rough := rank | min(shared, math.MaxUint16)*uint32(own.scale); rough >= floor {
			s.offer(Candidate{x.rows[i], rough})
			floor = s.floor()
		}
	}
}

func (s *Search) offer(c Candidate) {
	isListed := func(listed Candidate) bool { return listed.Row == c.Row }
	switch {
	case c.rough < sharesRare && slices.ContainsFunc(s.Shortlist, isListed):
		return
	case len(s.Shortlist) < Shortlist:
		s.Shortlist = append(s.Shortlist, c)
	case !c.isAhead(s.Shortlist[Shortlist-1]):
		return
	}
	list := s.Shortlist
	at := len(list) - 1
	for ; at > 0 && c.isAhead(list[at-1]); at-- {
		list[at] = list[at-1]
	}
	list[at] = c
}

// visit adds the weight of each feature to the scores of its keys, and gives those keys.
func (x *Index) visit(features []sought) []uint32 {
	x.buckets = x.buckets[:0]
	for _, s := range features {
		at := s.feature & x.lowBits
		x.buckets = append(x.buckets, x.postings[x.starts[at]:x.starts[at+1]])
	}
	if len(x.visited) <= len(x.rows) {
		x.visited = make([]uint32, len(x.rows)+1)
	}
	n := 0
	for i, s := range features {
		n = x.visitBucket(x.buckets[i], s.feature, s.weight, n)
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
