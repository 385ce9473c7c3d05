package key

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/spec"
)

// Relation is what must hold between the columns of a pair.
type Relation int

// The relations. Beside its Equal pairs, a pass has any number of Similar ones, or one of the others: its condition.
// Only AddsUp may have a second, which seeks the nearest and says which rows are in reach.
const (
	Equal Relation = iota
	Latest
	Earliest
	Nearest
	Between
	Contains
	Similar
	Overlaps
	NearestPlace
	AddsUp
)

// Relations lists them as they are offered.
var Relations = []Relation{Equal, Similar, Latest, Earliest, Nearest, Between, Overlaps, NearestPlace, Contains, AddsUp}

var directions = map[Relation]spec.Direction{Latest: spec.Before, Earliest: spec.After, Nearest: spec.Either}

// directionOption leaves the default unsaid.
func directionOption(is Relation) spec.Direction {
	if is == Latest {
		return ""
	}
	return directions[is]
}

// SeeksNearest reports whether the relation picks the closest value.
func (r Relation) SeeksNearest() bool { return directions[r] != "" }

// HasRanges reports whether each right row is a range.
func (r Relation) HasRanges() bool { return r == Between || r == Overlaps }

// HasSecond reports whether a side has two columns.
func (r Relation) HasSecond(side spec.Side) bool {
	return r == Overlaps || r == NearestPlace || r == Between && side == spec.Right
}

// ReadsValues reports whether the relation reads amounts or instants by itself, and so follows no rules for text.
func (r Relation) ReadsValues() bool { return r != Equal && r != Similar && r != Contains }

// Takes reports whether a pair with this relation can follow a rule.
func (r Relation) Takes(rule spec.Rule) bool {
	if r.ReadsValues() {
		return rule == spec.Date && (r.SeeksNearest() || r.HasRanges())
	}
	return r != Contains || !rule.IsForWholeCells()
}

func (r Relation) goesWith(other Relation) bool {
	return r == Equal || other == Equal || r == Similar && other == Similar ||
		r == AddsUp && other.SeeksNearest() || other == AddsUp && r.SeeksNearest()
}

// RelationsFor lists those that one pair can have beside the others.
func RelationsFor(pairs []Pair, index int) []Relation {
	others := lists.Without(pairs, index)
	return lists.Only(Relations, func(is Relation) bool {
		return !slices.ContainsFunc(others, func(other Pair) bool { return !is.goesWith(other.Is) })
	})
}

// Has reports whether one of the pairs has a relation.
func Has(pairs []Pair, is Relation) bool {
	return slices.ContainsFunc(pairs, func(pair Pair) bool { return pair.Is == is })
}
