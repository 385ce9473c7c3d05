// Package key is the key of a join as the user sees it: passes, each with pairs of columns that have a relation and rules.
package key

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Pair is one line of a key as the user sees it: with the rules that it follows. It may still lack a column.
type Pair struct {
	Left  string
	Is    Relation
	Right string
	// Second has, for a side with two columns, the end of its range or its longitude.
	Second [2]string
	Rules  []spec.Rule
}

// Of returns the columns of one side.
func (p Pair) Of(side spec.Side) []string {
	first := p.columns().Of(side)
	if p.Is.HasSecond(side) {
		return []string{first, p.Second[side]}
	}
	return []string{first}
}

func (p Pair) columns() spec.KeyPair { return spec.KeyPair{Left: p.Left, Right: p.Right} }

func (p Pair) twoEach() spec.TwoEach {
	return spec.TwoEach{Left: [2]string(p.Of(spec.Left)), Right: [2]string(p.Of(spec.Right))}
}

// IsCondition reports whether the pair is neither equal nor similar.
func (p Pair) IsCondition() bool { return p.Is != Equal && p.Is != Similar }

// IsHalf reports whether a column has yet to be chosen.
func (p Pair) IsHalf() bool {
	return slices.Contains(p.Of(spec.Left), "") || slices.Contains(p.Of(spec.Right), "")
}

func (p Pair) isUnnamed() bool { return p.columns() == spec.KeyPair{} && p.Second == [2]string{} }

// SetRelation changes what must hold within the pair, which keeps the columns and the rules that it can still use.
func (p *Pair) SetRelation(is Relation) {
	for _, side := range spec.Sides {
		if !is.HasSecond(side) {
			p.Second[side] = ""
		}
	}
	p.Is = is
	p.Rules = lists.Only(p.Rules, is.Takes)
}

// SetColumn sets the first column of one side.
func (p *Pair) SetColumn(side spec.Side, ref string) { *[2]*string{&p.Left, &p.Right}[side] = ref }

// SameColumn reports whether two names stand for one column of a heading, which may be nil.
func SameColumn(heading *engine.Heading, a, b string) bool {
	return a == b || heading.Index(a) >= 0 && heading.Index(a) == heading.Index(b)
}

// NamesLeft reports whether a left column is in one of the pairs.
func NamesLeft(pairs []Pair, left *engine.Heading, ref string) bool {
	return slices.ContainsFunc(pairs, func(pair Pair) bool { return SameColumn(left, pair.Left, ref) })
}
