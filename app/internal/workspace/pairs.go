package workspace

import (
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Relation is what must hold between the columns of a pair.
type Relation int

// The relations. Beside its Equal pairs, a join has any number of Similar ones, or one of the others: its condition.
const (
	Equal Relation = iota
	Latest
	Earliest
	Nearest
	Between
	Contains
	Similar
)

// Relations lists them as they are offered.
var Relations = []Relation{Equal, Similar, Latest, Earliest, Nearest, Between, Contains}

var directions = map[Relation]spec.Direction{Latest: spec.Before, Earliest: spec.After, Nearest: spec.Either}

// SeeksNearest reports whether the relation picks the closest value.
func (r Relation) SeeksNearest() bool { return directions[r] != "" }

// ReadsValues reports whether the relation reads amounts or instants by itself, and so follows no rules for text.
func (r Relation) ReadsValues() bool { return r.SeeksNearest() || r == Between }

// Takes reports whether a pair with this relation can follow a rule.
func (r Relation) Takes(rule spec.Rule) bool {
	if r.ReadsValues() {
		return rule == spec.Date
	}
	return r != Contains || !rule.IsForWholeCells()
}

// Pair is one line of a key as the user sees it: with the rules that it follows. It may still lack a column.
type Pair struct {
	Left string
	Is   Relation
	// High is the upper end of a range, whose lower one is Right.
	Right, High string
	Rules       []spec.Rule
}

// Of returns the columns of one side.
func (p Pair) Of(side spec.Side) []string {
	switch {
	case side == spec.Left:
		return []string{p.Left}
	case p.Is == Between:
		return []string{p.Right, p.High}
	}
	return []string{p.Right}
}

// IsCondition reports whether the pair is neither equal nor similar.
func (p Pair) IsCondition() bool { return p.Is != Equal && p.Is != Similar }

// IsHalf reports whether a column has yet to be chosen.
func (p Pair) IsHalf() bool { return p.Left == "" || slices.Contains(p.Of(spec.Right), "") }

// conditionLine is what the page knows of a condition or of similar pairs beside the options.
type conditionLine struct {
	// PairsBelow keeps it on the line where it was chosen.
	PairsBelow int `json:",omitempty"`
	// Unnamed is its relation while it has no column, which the options cannot say.
	Unnamed Relation `json:",omitempty"`
	// Similar has the lines on which similar pairs were chosen.
	Similar []int `json:",omitempty"`
}

func sameColumn(heading *engine.Heading, a, b string) bool {
	return a == b || heading.Index(a) >= 0 && heading.Index(a) == heading.Index(b)
}

// pairsOf reads the key in some options. left may be nil.
func pairsOf(o *spec.Options, line conditionLine, left *engine.Heading) []Pair {
	var pairs []Pair
	for _, pair := range o.On {
		pairs = append(pairs, Pair{Left: pair.Left, Right: pair.Right})
	}
	for i, pair := range o.Similar {
		at := len(pairs)
		if len(line.Similar) == len(o.Similar) {
			at = min(at, line.Similar[i])
		}
		pairs = slices.Insert(pairs, at, Pair{Left: pair.Left, Is: Similar, Right: pair.Right})
	}
	if condition := conditionOf(o, line); condition.Is != Equal {
		pairs = slices.Insert(pairs, max(len(pairs)-line.PairsBelow, 0), condition)
	}
	for i := range pairs {
		pair := &pairs[i]
		own := slices.IndexFunc(o.Rules, func(given spec.PairRules) bool { return sameColumn(left, given.Column, pair.Left) })
		if own >= 0 {
			pair.Rules = o.Rules[own].Rules
		} else if !pair.Is.ReadsValues() {
			pair.Rules = only(o.Keys, pair.Is.Takes)
		}
	}
	return pairs
}

func conditionOf(o *spec.Options, line conditionLine) Pair {
	switch o.Condition().Kind {
	case spec.InRange:
		return Pair{Left: o.Between.Value, Is: Between, Right: o.Between.Low, High: o.Between.High}
	case spec.InText:
		return Pair{Left: o.Contains.Left, Is: Contains, Right: o.Contains.Right}
	case spec.NearestValue:
		is := map[spec.Direction]Relation{"": Latest, spec.Before: Latest, spec.After: Earliest, spec.Either: Nearest}[o.Direction]
		return Pair{Left: o.Nearest.Left, Is: is, Right: o.Nearest.Right}
	}
	return Pair{Is: line.Unnamed}
}

// setPairs is the inverse of pairsOf. What only the old key needed goes with it.
func (j *join) setPairs(pairs []Pair, left *engine.Heading) {
	old, within, excludeHigh, confidence := pairsOf(&j.Options, j.Line, left), j.Within, j.ExcludeHigh, j.Confidence
	dropKey(&j.Options)
	j.Line = conditionLine{}
	for i, pair := range pairs {
		columns := spec.KeyPair{Left: pair.Left, Right: pair.Right}
		switch {
		case pair.Is == Equal:
			j.On = append(j.On, columns)
			continue
		case pair.Is == Similar:
			j.Similar, j.Confidence, j.Line.Similar = append(j.Similar, columns), confidence, append(j.Line.Similar, i)
			continue
		case pair.Left+pair.Right+pair.High == "":
			j.Line.Unnamed = pair.Is
		case pair.Is == Between:
			j.Between, j.ExcludeHigh = spec.Range{Value: pair.Left, Low: pair.Right, High: pair.High}, excludeHigh
		case pair.Is == Contains:
			j.Contains = columns
		case pair.Is == Latest:
			j.Nearest, j.Within = columns, within
		default:
			j.Nearest, j.Within, j.Direction = columns, within, directions[pair.Is]
		}
		j.Line.PairsBelow = len(pairs) - 1 - i
	}
	j.Rules = only(j.Rules, func(given spec.PairRules) bool {
		return j.How == spec.Compare && !namesLeft(slices.Concat(old, pairs), left, given.Column)
	})
	j.setRules(pairs, left)
	j.dropCombinedOf(old, pairs)
}

func dropKey(o *spec.Options) {
	o.On, o.Nearest, o.Between, o.Contains = nil, spec.KeyPair{}, spec.Range{}, spec.KeyPair{}
	o.Direction, o.Within, o.ExcludeHigh, o.Similar, o.Confidence = "", "", false, nil, ""
}

func namesLeft(pairs []Pair, left *engine.Heading, ref string) bool {
	return slices.ContainsFunc(pairs, func(pair Pair) bool { return sameColumn(left, pair.Left, ref) })
}

// setRules writes rules that all pairs share as those for all keys, which every release can read.
func (j *join) setRules(pairs []Pair, left *engine.Heading) {
	textual := only(pairs, func(pair Pair) bool { return !pair.Is.ReadsValues() })
	areShared := len(textual) > 0 && !slices.ContainsFunc(textual, func(pair Pair) bool { return !slices.Equal(pair.Rules, textual[0].Rules) })
	j.Keys = nil
	if areShared {
		j.Keys = textual[0].Rules
	}
	var done []Pair
	for _, pair := range pairs {
		if len(pair.Rules) > 0 && pair.Left != "" && (pair.Is.ReadsValues() || !areShared) && !namesLeft(done, left, pair.Left) {
			j.Rules, done = append(j.Rules, spec.PairRules{Column: pair.Left, Rules: pair.Rules}), append(done, pair)
		}
	}
}

// dropCombinedOf lets a combined column go with the last pair that named it.
func (j *join) dropCombinedOf(old, now []Pair) {
	for side, combinations := range []*[]spec.Combination{&j.LeftCombine, &j.RightCombine} {
		*combinations = only(*combinations, func(c spec.Combination) bool {
			names := func(pair Pair) bool { return slices.Contains(pair.Of(spec.Side(side)), c.Name) }
			return slices.ContainsFunc(now, names) || !slices.ContainsFunc(old, names)
		})
	}
}

// WithRule switches a rule on or off. One that it cannot stand beside gives way.
func WithRule(rules []spec.Rule, rule spec.Rule, on bool) []spec.Rule {
	rules = only(rules, func(other spec.Rule) bool { return other != rule && (!on || !rule.Excludes(other)) })
	if on {
		rules = append(rules, rule)
	}
	return rules
}
