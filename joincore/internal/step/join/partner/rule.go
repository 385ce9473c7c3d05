// Package partner holds right rows in memory and finds a left row's partners among them, by an equal key or by a
// condition. It never compares a left row with every right row.
//
// A key under a condition has two pieces (see keys.Tail): the equal parts, which must be the same on both sides,
// and the tail, which the condition reads. A group is the right rows that have the same whole key. A row is named
// by the offset of its record in the index's arena, and offset 0 means no row.
//
// The nearest value is found by binary search among the right values. A range is found by the same search among
// the ranges' ends, and an interval tree lists the ranges that hold one value. An overlap takes two such searches.
// The nearest place is found in a k-d tree, and keys inside a text are found with the help of a Bloom filter.
package partner

import (
	"bytes"
	"cmp"
	"time"

	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/text/globe"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Rule says which right rows are a left row's partners.
type Rule struct {
	// Key describes the right table's key.
	Key  *keys.Spec
	Seed uint64
	// Match says which of several partners are used. With AnyWillDo, as in a semi join, it is MatchFirst only to
	// save work, so the other partners still count as matched.
	Match     spec.Match
	AnyWillDo bool `json:",omitempty"`
	// StreamsLeftRows swaps the sides of a ReverseLookup: it holds right keys, and Key describes the left table's.
	StreamsLeftRows bool `json:",omitempty"`
	Reach
}

// Kind returns the kind of the condition, or "" if keys only have to be equal.
func (r *Rule) Kind() spec.ConditionKind {
	if r.Key.Tail == nil {
		return ""
	}
	return r.Key.Tail.Kind
}

// Chooses reports whether one of several partners with different keys is taken, so that the others stay unmatched.
func (r *Rule) Chooses() bool {
	return (r.Match == spec.MatchFirst || r.Match == spec.MatchLast) && !r.AnyWillDo
}

// LeavesUnused reports whether a right row that Match passes over stays unmatched even if a row with the same key
// is used.
func (r *Rule) LeavesUnused() bool { return r.Kind().HasRanges() && r.Chooses() }

// Prefers reports whether MatchFirst or MatchLast takes the right row at position rather than the one at other.
// Positions are any numbers that rise in file order.
func (r *Rule) Prefers(position, other uint32) bool {
	return (position < other) == (r.Match == spec.MatchFirst)
}

// Used returns which of a key's n right rows are used: from first up to but not including last.
func (r *Rule) Used(n int64) (first, last int64) {
	switch r.Match {
	case spec.MatchLast:
		return n - 1, n
	case spec.MatchFirst:
		return 0, 1
	}
	return 0, n
}

// Footprint estimates the memory of a Table and its counters, given the records' size in bytes and their number.
func (r *Rule) Footprint(size, records int64) int64 {
	var more int64
	switch r.Kind() {
	case spec.NearestValue:
		more = 56 * records
	case spec.InRange:
		more = 136 * records
	case spec.Overlapping:
		more = 208 * records
	case spec.NearestPlace:
		more = (40 + globe.SiteSize) * records
	case spec.InText:
		more = size / 2
	}
	return index.Footprint(size, records) + more
}

// Reach says in which direction and how far from a left value its partners may lie.
type Reach struct {
	ExcludeEqual bool           `json:",omitempty"`
	EachKey      bool           `json:",omitempty"`
	Direction    spec.Direction `json:",omitempty"`
	Within       spec.Distance  `json:",omitempty"`
}

// Chord returns the greatest distance between two places, as a straight line through the globe.
func (r *Reach) Chord() float64 {
	if kilometres, ok := r.Within.Kilometres(); ok {
		return globe.Chord(kilometres)
	}
	return globe.Anywhere
}

// Ruler measures distances between sort keys, and checks them against a Reach whose limit it has parsed once.
type Ruler struct {
	Direction    spec.Direction
	ExcludeEqual bool
	AreInstants  bool
	// Limit is in the unit of keys.Distance.
	Limit     value.Amount
	IsLimited bool
}

// Ruler returns the ruler for the rule's condition.
func (r *Rule) Ruler() Ruler {
	number, unit := r.Within.Parts()
	ruler := Ruler{Direction: r.Direction, ExcludeEqual: r.ExcludeEqual, AreInstants: r.Key.Tail.HoldsInstants(), IsLimited: number != ""}
	if ruler.IsLimited {
		limit := value.ParsePlain([]byte(number)).Times(value.Seconds(cmp.Or(unit, time.Second)))
		// Dropping trailing zeros makes comparisons with the limit cheaper.
		ruler.Limit = value.ParsePlain(limit.AppendShortest(nil))
	}
	return ruler
}

// Distance returns how far high lies above low.
func (r *Ruler) Distance(low, high []byte) value.Amount {
	return keys.Distance(low, high, r.AreInstants)
}

// Reaches reports whether a distance is within the limit.
func (r *Ruler) Reaches(distance value.Amount) bool {
	return !r.IsLimited || distance.Compare(r.Limit) <= 0
}

// Locate returns 0 if a right value is in reach of a left one, -1 if it lies too low and 1 if it lies too high.
// Under spec.Either it ignores ExcludeEqual, as an equal value is then neither too low nor too high.
func (r *Ruler) Locate(left, right []byte) int {
	switch order := bytes.Compare(right, left); {
	case order < 0 && (r.Direction == spec.After || r.IsLimited && !r.Reaches(r.Distance(right, left))):
		return -1
	case order > 0 && (r.Direction == spec.Before || r.IsLimited && !r.Reaches(r.Distance(left, right))):
		return 1
	case order == 0 && r.ExcludeEqual && r.Direction == spec.After:
		return -1
	case order == 0 && r.ExcludeEqual && r.Direction == spec.Before:
		return 1
	}
	return 0
}

// Choice says which of the two right values around a left one is its partner.
type Choice int

// The choices.
const (
	Neither Choice = iota
	Lower
	Higher
)

// Choose picks between lower, the greatest right value at or below the left one, and higher, the least above it.
// Either may be nil. A tie goes to lower.
func (r *Ruler) Choose(lower, left, higher []byte) Choice {
	if string(lower) == string(left) {
		return Lower
	}
	hasLower := lower != nil && r.Direction != spec.After
	hasHigher := higher != nil && r.Direction != spec.Before
	var down, up value.Amount
	if hasLower && (hasHigher || r.IsLimited) {
		down = r.Distance(lower, left)
	}
	if hasHigher && (hasLower || r.IsLimited) {
		up = r.Distance(left, higher)
	}
	switch {
	case hasLower && r.Reaches(down) && (!hasHigher || down.Compare(up) <= 0):
		return Lower
	case hasHigher && r.Reaches(up):
		return Higher
	}
	return Neither
}
