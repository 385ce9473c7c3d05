// Package partner holds right rows in memory and finds a left row's partners among them:
// by an equal key, or by a condition. No way compares a left row with every right one.
//
// A nearest value is a binary search among its key's values. A range is the same search among the ranges' ends,
// and a tree lists the ranges over one value. An overlap is two such searches. A place is looked up in a k-d tree,
// and a text passes a Sieve first.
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
	// Key is the right table's.
	Key  *keys.Spec
	Seed uint64
	// Match is MatchFirst also where AnyWillDo, as in a semi join. The others then still count as matched.
	Match     spec.Match
	AnyWillDo bool `json:",omitempty"`
	// SeesLeftRows turns a Watch round once more: it holds right keys, and Key is the left table's.
	SeesLeftRows bool `json:",omitempty"`
	Reach
}

// Kind is that of the condition, or "".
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

// LeavesUnused reports whether only the rows that Match uses count as matched, also among those of one key.
func (r *Rule) LeavesUnused() bool { return r.Kind().HasRanges() && r.Chooses() }

// Prefers reports whether the first or the last match takes the right row at one place rather than that at another.
func (r *Rule) Prefers(place, other uint32) bool {
	return (place < other) == (r.Match == spec.MatchFirst)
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

// Footprint is the memory that a Table of such records takes, with its counters.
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

// Reach says where partners may lie.
type Reach struct {
	ExcludeEqual bool           `json:",omitempty"`
	EachKey      bool           `json:",omitempty"`
	Direction    spec.Direction `json:",omitempty"`
	Within       spec.Distance  `json:",omitempty"`
}

// Chord is the limit between places.
func (r *Reach) Chord() float64 {
	if kilometres, ok := r.Within.Kilometres(); ok {
		return globe.Chord(kilometres)
	}
	return globe.Anywhere
}

// Ruler is a Reach at work on sort keys.
type Ruler struct {
	Direction    spec.Direction
	ExcludeEqual bool
	AreInstants  bool
	// Limit is in the unit of keys.Distance.
	Limit     value.Amount
	IsLimited bool
}

// Ruler prepares the reach of a nearest condition.
func (r *Rule) Ruler() Ruler {
	number, unit := r.Within.Parts()
	ruler := Ruler{Direction: r.Direction, ExcludeEqual: r.ExcludeEqual, AreInstants: r.Key.Tail.HoldsInstants(), IsLimited: number != ""}
	if ruler.IsLimited {
		limit := value.ParsePlain([]byte(number)).Times(value.Seconds(cmp.Or(unit, time.Second)))
		// Without needless places, it compares sooner.
		ruler.Limit = value.ParsePlain(limit.AppendShortest(nil))
	}
	return ruler
}

// Distance is how far high lies above low.
func (r *Ruler) Distance(low, high []byte) value.Amount {
	return keys.Distance(low, high, r.AreInstants)
}

// Reaches reports whether a distance is within the limit.
func (r *Ruler) Reaches(distance value.Amount) bool {
	return !r.IsLimited || distance.Compare(r.Limit) <= 0
}

// Place returns 0 if a right value is in reach of a left one, and otherwise -1 if it lies too low and 1 if too high.
// Under Either it does not mind ExcludeEqual.
func (r *Ruler) Place(left, right []byte) int {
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

// Neighbour is one of the two right values around a left one.
type Neighbour int

// The neighbours.
const (
	Neither Neighbour = iota
	Lower
	Higher
)

// Choose picks between the greatest right value that is at or below a left one, and the least above it. Either may be nil.
func (r *Ruler) Choose(lower, left, higher []byte) Neighbour {
	if string(lower) == string(left) {
		return Lower
	}
	hasLower, hasHigher := lower != nil && r.Direction != spec.After, higher != nil && r.Direction != spec.Before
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
