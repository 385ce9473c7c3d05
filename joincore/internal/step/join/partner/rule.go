// Package partner holds right rows in memory and finds a left row's partners among them:
// by an equal key, or by a condition. No way compares a left row with every right one.
package partner

import (
	"cmp"
	"time"

	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Rule says which right rows are a left row's partners.
type Rule struct {
	// Key is the right table's.
	Key  *keys.Spec
	Seed uint64
	// Match is MatchFirst also where any one partner will do.
	Match spec.Match
	Reach
}

// Kind is that of the condition, or "".
func (r *Rule) Kind() spec.ConditionKind {
	if r.Key.Tail == nil {
		return ""
	}
	return r.Key.Tail.Kind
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
	case spec.InText:
		more = size / 2
	}
	return index.Footprint(size, records) + more
}

// Reach says where the nearest value may lie.
type Reach struct {
	Direction spec.Direction `json:",omitempty"`
	Within    spec.Distance  `json:",omitempty"`
}

// Ruler is a Reach at work on sort keys.
type Ruler struct {
	Direction   spec.Direction
	AreInstants bool
	// Limit is in the unit of keys.Distance.
	Limit     value.Amount
	IsLimited bool
}

// Ruler prepares the reach of a nearest condition.
func (r *Rule) Ruler() Ruler {
	number, unit := r.Within.Parts()
	ruler := Ruler{Direction: r.Direction, AreInstants: r.Key.Tail.HoldsInstants(), IsLimited: number != ""}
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
