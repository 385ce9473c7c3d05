package key

import (
	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Pass is one try of a join at the rows that are still unmatched. Beside its own options it has the join's others, to be read only.
type Pass struct {
	spec.Options
	Layout Layout
}

// PassesOf takes a join apart. The last passes may lack their layouts.
func PassesOf(join *spec.Options, layouts []Layout) []Pass {
	passes := lists.Map(join.Passes(), func(options spec.Options) Pass { return Pass{Options: options} })
	for i := range min(len(passes), len(layouts)) {
		passes[i].Layout = layouts[i]
	}
	return passes
}

// SetPasses is the inverse of PassesOf. It needs one pass at least.
func SetPasses(join *spec.Options, passes []Pass) []Layout {
	for _, option := range spec.AllOptions {
		if option.ForPass {
			option.Copy(join, &passes[0].Options)
		}
	}
	join.Or = lists.Map(passes[1:], func(pass Pass) spec.Options { return pass.OnlyPass() })
	return lists.Map(passes, func(pass Pass) Layout { return pass.Layout })
}

// TurnPasses makes each pass say the same of swapped tables. left is the table that was on the left, and may be nil.
func TurnPasses(join *spec.Options, layouts []Layout, left *engine.Heading) []Layout {
	return SetPasses(join, lists.Changed(PassesOf(join, layouts), func(pass *Pass) { pass.turn(left) }))
}

var opposites = map[spec.Direction]spec.Direction{"": spec.After, spec.Before: spec.After, spec.After: "", spec.Either: spec.Either}

// turn has the layout keep a range's upper end until the tables are swapped back, as only a right table can hold ranges.
func (p *Pass) turn(left *engine.Heading) {
	p.turnRules(left)
	p.On = lists.Changed(p.On, TurnPair)
	p.Similar = lists.Changed(p.Similar, TurnPair)
	TurnPair(&p.Contains)
	TurnPair(&p.Nearest)
	TurnPair(&p.AddsUp)
	if p.Nearest != (spec.KeyPair{}) {
		p.Direction = opposites[p.Direction]
	}
	p.Overlaps = spec.TwoEach{Left: p.Overlaps.Right, Right: p.Overlaps.Left}
	p.NearestPlace = spec.TwoEach{Left: p.NearestPlace.Right, Right: p.NearestPlace.Left}
	before := p.Between
	p.Between = spec.Range{Value: before.Low, Low: before.Value, High: p.Layout.Turned.High}
	p.Layout.Turned = before
	p.Layout.Lines = lists.Map(p.Layout.Lines, Relation.turned)
}

func (r Relation) turned() Relation {
	switch r {
	case Latest:
		return Earliest
	case Earliest:
		return Latest
	}
	return r
}

func (p *Pass) turnRules(left *engine.Heading) {
	pairs := p.Pairs(left)
	p.Rules = lists.Changed(p.Rules, func(given *spec.PairRules) {
		for _, pair := range pairs {
			if SameColumn(left, pair.Left, given.Column) {
				given.Column = pair.Right
				return
			}
		}
	})
}

// TurnPair has two columns change sides.
func TurnPair(pair *spec.KeyPair) { pair.Left, pair.Right = pair.Right, pair.Left }
