package key

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// RelationsFor lists those that one pair can have beside the others.
func RelationsFor(pairs []Pair, index int) []Relation {
	others := lists.Without(pairs, index)
	switch {
	case slices.ContainsFunc(others, Pair.IsCondition):
		return []Relation{Equal}
	case slices.ContainsFunc(others, func(pair Pair) bool { return pair.Is == Similar }):
		return []Relation{Equal, Similar}
	}
	return Relations
}

// Edited returns the pairs with one changed, which may be a new one.
func Edited(pairs []Pair, index int, edit func(*Pair)) []Pair {
	pairs = slices.Clone(pairs)
	if index >= len(pairs) {
		index = len(pairs)
		pairs = append(pairs, Pair{})
	}
	edit(&pairs[index])
	return pairs
}

// SetRelation changes what must hold within the pair, which keeps the rules that it can still follow.
func (p *Pair) SetRelation(is Relation) {
	if is != Between {
		p.High = ""
	}
	p.Is = is
	p.Rules = lists.Only(p.Rules, is.Takes)
}

// SetColumn sets the pair's left column or its first right one.
func (p *Pair) SetColumn(side spec.Side, ref string) { *[2]*string{&p.Left, &p.Right}[side] = ref }

// WithColumn gives a column to the first pair that lacks one on its side, or else to the last pair.
func WithColumn(pairs []Pair, side spec.Side, ref string) []Pair {
	having := func(ref string) int {
		return slices.IndexFunc(pairs, func(pair Pair) bool { return slices.Contains(pair.Of(side), ref) })
	}
	if having(ref) >= 0 {
		return pairs
	}
	index := having("")
	if index < 0 {
		index = max(len(pairs)-1, 0)
	}
	return Edited(pairs, index, func(pair *Pair) {
		if side == spec.Right && pair.Is == Between && pair.Right != "" && pair.High == "" {
			pair.High = ref
		} else {
			pair.SetColumn(side, ref)
		}
	})
}

var opposites = map[spec.Direction]spec.Direction{"": spec.After, spec.Before: spec.After, spec.After: "", spec.Either: spec.Either}

// Turn makes the key say the same of swapped tables. left is the table that was on the left, and may be nil.
// Only a right table can hold ranges, so the layout keeps a range's upper end until the tables are swapped back.
func Turn(o *spec.Options, line *Layout, left *engine.Heading) {
	pairs := Of(o, *line, left)
	o.On = lists.Changed(o.On, TurnPair)
	o.Similar = lists.Changed(o.Similar, TurnPair)
	TurnPair(&o.Contains)
	TurnPair(&o.Nearest)
	if o.Condition().Kind == spec.NearestValue {
		o.Direction = opposites[o.Direction]
	}
	before := o.Between
	o.Between = spec.Range{Value: before.Low, Low: before.Value, High: line.Turned.High}
	line.Turned = before
	o.Rules = lists.Changed(o.Rules, func(given *spec.PairRules) {
		if i := slices.IndexFunc(pairs, func(pair Pair) bool { return SameColumn(left, pair.Left, given.Column) }); i >= 0 {
			given.Column = pairs[i].Right
		}
	})
}

// TurnPair has two columns change sides.
func TurnPair(pair *spec.KeyPair) { pair.Left, pair.Right = pair.Right, pair.Left }
