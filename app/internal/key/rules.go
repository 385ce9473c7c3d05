package key

import (
	"slices"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// SetRules adds those of some pairs. Rules that they all share become those for all keys.
func SetRules(o *spec.Options, pairs []Pair, left *engine.Heading) {
	textual := lists.Only(pairs, func(pair Pair) bool { return !pair.Is.ReadsValues() })
	differs := func(pair Pair) bool { return !slices.Equal(pair.Rules, textual[0].Rules) }
	areShared := len(textual) > 0 && !slices.ContainsFunc(textual, differs)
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

// WithRule switches a rule on or off. One that it cannot stand beside gives way.
func WithRule(rules []spec.Rule, rule spec.Rule, on bool) []spec.Rule {
	rules = lists.Only(rules, func(other spec.Rule) bool { return other != rule && (!on || !rule.Excludes(other)) })
	if on {
		rules = append(rules, rule)
	}
	return rules
}
