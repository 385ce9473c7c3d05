package key

import (
	"cmp"
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Layout is what the page knows of a pass beside its options.
type Layout struct {
	// Lines has the relation of each pair, which keeps it on the line where it was chosen.
	Lines []Relation `json:",omitempty"`
	// Blank has the conditions that have no column yet, which the options cannot say.
	Blank []Relation `json:",omitempty"`
	// Confidence is the one that was chosen, while no pair is similar.
	Confidence spec.Confidence `json:",omitempty"`
	// Turned is the range that the key had before its tables were swapped.
	Turned spec.Range `json:",omitzero"`
}

// arrange leaves the pairs as they are if they are no longer those of its lines.
func (l Layout) arrange(pairs []Pair) []Pair {
	var arranged []Pair
	rest := pairs
	for _, is := range l.Lines {
		at := slices.IndexFunc(rest, func(pair Pair) bool { return pair.Is == is })
		if at < 0 {
			return pairs
		}
		arranged = append(arranged, rest[at])
		rest = lists.Without(rest, at)
	}
	return append(arranged, rest...)
}

// Pairs reads the key in the options. left may be nil.
func (p *Pass) Pairs(left *engine.Heading) []Pair {
	pairs := p.namedPairs()
	for _, is := range p.Layout.Blank {
		if slices.Contains(RelationsFor(pairs, -1), is) {
			pairs = append(pairs, Pair{Is: is})
		}
	}
	for i := range pairs {
		pair := &pairs[i]
		own := slices.IndexFunc(p.Rules, func(given spec.PairRules) bool { return SameColumn(left, given.Column, pair.Left) })
		if own >= 0 {
			pair.Rules = p.Rules[own].Rules
		} else if !pair.Is.ReadsValues() {
			pair.Rules = lists.Only(p.Keys, pair.Is.Takes)
		}
	}
	return p.Layout.arrange(pairs)
}

var seeking = map[spec.Direction]Relation{"": Latest, spec.Before: Latest, spec.After: Earliest, spec.Either: Nearest}

func (p *Pass) namedPairs() (pairs []Pair) {
	for _, columns := range p.On {
		pairs = append(pairs, pairOf(Equal, columns))
	}
	for _, columns := range p.Similar {
		pairs = append(pairs, pairOf(Similar, columns))
	}
	conditions := []Pair{
		pairOf(AddsUp, p.AddsUp),
		pairOf(seeking[p.Direction], p.Nearest),
		pairOf(Contains, p.Contains),
		{Left: p.Between.Value, Is: Between, Right: p.Between.Low, Second: [2]string{spec.Right: p.Between.High}},
		pairOfTwo(Overlaps, p.Overlaps),
		pairOfTwo(NearestPlace, p.NearestPlace),
	}
	return append(pairs, slices.DeleteFunc(conditions, Pair.isUnnamed)...)
}

func pairOf(is Relation, columns spec.KeyPair) Pair {
	return Pair{Left: columns.Left, Is: is, Right: columns.Right}
}

func pairOfTwo(is Relation, columns spec.TwoEach) Pair {
	return Pair{Left: columns.Left[0], Is: is, Right: columns.Right[0], Second: [2]string{columns.Left[1], columns.Right[1]}}
}

// SetPairs is the inverse of Pairs. What only the old key needed goes with it.
func (p *Pass) SetPairs(pairs []Pair, left *engine.Heading) {
	old := p.Pairs(left)
	before := p.Options
	before.Confidence = cmp.Or(p.Confidence, p.Layout.Confidence)
	Drop(&p.Options)
	p.Layout = Layout{Lines: lists.Map(pairs, func(pair Pair) Relation { return pair.Is })}
	for _, pair := range pairs {
		p.add(pair, &before)
	}
	if p.Similar == nil {
		p.Layout.Confidence = before.Confidence
	}
	p.Rules = lists.Only(p.Rules, func(given spec.PairRules) bool {
		return p.How == spec.Compare && !NamesLeft(slices.Concat(old, pairs), left, given.Column)
	})
	SetRules(&p.Options, pairs, left)
}

// add takes over the details that its relation had before.
func (p *Pass) add(pair Pair, before *spec.Options) {
	// A distance between places is none between values, nor the reverse.
	wasPlace := before.NearestPlace != spec.TwoEach{}
	switch {
	case pair.Is == Equal:
		p.On = append(p.On, pair.columns())
	case pair.Is == Similar:
		p.Similar = append(p.Similar, pair.columns())
		p.Confidence = before.Confidence
	case pair.isUnnamed():
		p.Layout.Blank = append(p.Layout.Blank, pair.Is)
	case pair.Is == Between:
		p.Between = spec.Range{Value: pair.Left, Low: pair.Right, High: pair.Second[spec.Right]}
		p.ExcludeHigh = before.ExcludeHigh
	case pair.Is == Overlaps:
		p.Overlaps = pair.twoEach()
		p.ExcludeHigh = before.ExcludeHigh
	case pair.Is == Contains:
		p.Contains = pair.columns()
		p.EachKey = before.EachKey
	case pair.Is == AddsUp:
		p.AddsUp = pair.columns()
	case pair.Is == NearestPlace:
		p.NearestPlace = pair.twoEach()
		if wasPlace {
			p.Within = before.Within
		}
	default:
		p.Nearest = pair.columns()
		p.Direction = directionOption(pair.Is)
		p.ExcludeEqual = before.ExcludeEqual
		if !wasPlace {
			p.Within = before.Within
		}
	}
}

// Options names those that the pairs stand for.
var Options = []string{"on", "nearest", "direction", "within", "exclude-equal", "between", "overlaps", "exclude-high", "nearest-place",
	"contains", "each-key", "adds-up", "similar"}

// Drop takes the key out of some options, and leaves its rules.
func Drop(o *spec.Options) {
	for _, option := range spec.AllOptions {
		if slices.Contains(Options, option.Name) || option.Name == "confidence" {
			option.Copy(o, &spec.Options{})
		}
	}
}

// DropCombined lets a combined column go with the last pair that named it.
func DropCombined(o *spec.Options, old, now []Pair) {
	for side, combinations := range []*[]spec.Combination{&o.LeftCombine, &o.RightCombine} {
		*combinations = lists.Only(*combinations, func(c spec.Combination) bool {
			names := func(pair Pair) bool { return slices.Contains(pair.Of(spec.Side(side)), c.Name) }
			return slices.ContainsFunc(now, names) || !slices.ContainsFunc(old, names)
		})
	}
}
