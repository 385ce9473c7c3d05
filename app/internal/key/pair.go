// Package key is the key of a join as the user sees it: pairs of columns, each with what must hold between them and with its rules.
package key

import (
	"slices"

	"mrjoin/app/internal/lists"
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

// directionOption leaves the default unsaid.
func directionOption(is Relation) spec.Direction {
	if is == Latest {
		return ""
	}
	return directions[is]
}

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

// Layout is what the page knows of a condition or of similar pairs beside the options.
type Layout struct {
	// PairsBelow keeps it on the line where it was chosen.
	PairsBelow int `json:",omitempty"`
	// Unnamed is its relation while it has no column, which the options cannot say.
	Unnamed Relation `json:",omitempty"`
	// Similar has the lines on which similar pairs were chosen.
	Similar []int `json:",omitempty"`
	// Turned is the range that the key had before its tables were swapped.
	Turned spec.Range `json:",omitzero"`
}

// SameColumn reports whether two names stand for one column of a heading, which may be nil.
func SameColumn(heading *engine.Heading, a, b string) bool {
	return a == b || heading.Index(a) >= 0 && heading.Index(a) == heading.Index(b)
}

// Of reads the key in some options. left may be nil.
func Of(o *spec.Options, line Layout, left *engine.Heading) []Pair {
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
		own := slices.IndexFunc(o.Rules, func(given spec.PairRules) bool { return SameColumn(left, given.Column, pair.Left) })
		if own >= 0 {
			pair.Rules = o.Rules[own].Rules
		} else if !pair.Is.ReadsValues() {
			pair.Rules = lists.Only(o.Keys, pair.Is.Takes)
		}
	}
	return pairs
}

func conditionOf(o *spec.Options, line Layout) Pair {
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

// Set is the inverse of Of. What only the old key needed goes with it.
func Set(o *spec.Options, line *Layout, pairs []Pair, left *engine.Heading) {
	old, before := Of(o, *line, left), *o
	Drop(o)
	*line = Layout{}
	for i, pair := range pairs {
		columns := spec.KeyPair{Left: pair.Left, Right: pair.Right}
		switch {
		case pair.Is == Equal:
			o.On = append(o.On, columns)
			continue
		case pair.Is == Similar:
			o.Similar = append(o.Similar, columns)
			o.Confidence = before.Confidence
			line.Similar = append(line.Similar, i)
			continue
		case pair.Left+pair.Right+pair.High == "":
			line.Unnamed = pair.Is
		case pair.Is == Between:
			o.Between = spec.Range{Value: pair.Left, Low: pair.Right, High: pair.High}
			o.ExcludeHigh = before.ExcludeHigh
		case pair.Is == Contains:
			o.Contains = columns
		default:
			o.Nearest = columns
			o.Within = before.Within
			o.Direction = directionOption(pair.Is)
		}
		line.PairsBelow = len(pairs) - 1 - i
	}
	o.Rules = lists.Only(o.Rules, func(given spec.PairRules) bool {
		return o.How == spec.Compare && !NamesLeft(slices.Concat(old, pairs), left, given.Column)
	})
	SetRules(o, pairs, left)
	dropCombinedOf(o, old, pairs)
}

// Options names those that the pairs stand for.
var Options = []string{"on", "nearest", "direction", "within", "between", "exclude-high", "contains", "similar"}

// Drop takes the key out of some options, and leaves its rules.
func Drop(o *spec.Options) {
	for _, option := range spec.AllOptions {
		if slices.Contains(Options, option.Name) || option.Name == "confidence" {
			option.Copy(o, &spec.Options{})
		}
	}
}

// NamesLeft reports whether a left column is in one of the pairs.
func NamesLeft(pairs []Pair, left *engine.Heading, ref string) bool {
	return slices.ContainsFunc(pairs, func(pair Pair) bool { return SameColumn(left, pair.Left, ref) })
}

// SetRules adds those of some pairs. Rules that they all share become those for all keys.
func SetRules(o *spec.Options, pairs []Pair, left *engine.Heading) {
	textual := lists.Only(pairs, func(pair Pair) bool { return !pair.Is.ReadsValues() })
	areShared := len(textual) > 0 && !slices.ContainsFunc(textual, func(pair Pair) bool { return !slices.Equal(pair.Rules, textual[0].Rules) })
	o.Keys = nil
	if areShared {
		o.Keys = textual[0].Rules
	}
	var done []Pair
	for _, pair := range pairs {
		if len(pair.Rules) > 0 && pair.Left != "" && (pair.Is.ReadsValues() || !areShared) && !NamesLeft(done, left, pair.Left) {
			o.Rules = append(o.Rules, spec.PairRules{Column: pair.Left, Rules: pair.Rules})
			done = append(done, pair)
		}
	}
}

// dropCombinedOf lets a combined column go with the last pair that named it.
func dropCombinedOf(o *spec.Options, old, now []Pair) {
	for side, combinations := range []*[]spec.Combination{&o.LeftCombine, &o.RightCombine} {
		*combinations = lists.Only(*combinations, func(c spec.Combination) bool {
			names := func(pair Pair) bool { return slices.Contains(pair.Of(spec.Side(side)), c.Name) }
			return slices.ContainsFunc(now, names) || !slices.ContainsFunc(old, names)
		})
	}
}

// WithRule switches a rule on or off. One that it cannot stand beside gives way.
func WithRule(rules []spec.Rule, rule spec.Rule, on bool) []spec.Rule {
	rules = lists.Only(rules, func(other spec.Rule) bool { return other != rule && (!on || !rule.Excludes(other)) })
	if on {
		rules = append(rules, rule)
	}
	return rules
}
