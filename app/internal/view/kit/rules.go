package kit

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/spec"
)

var ruleLabels = ChoicesOf[spec.Rule]("ignore-case", "Ignore upper and lower case", "ignore-accents", "Ignore accents: é is e",
	"collapse-space", "Ignore extra inner spaces", "ignore-punctuation", "Ignore punctuation, spaces", "digits", "Only digits, as of a phone",
	"number", "As numbers: 007 is 7 is 7.0", "amount", "As amounts: $1,200 is 1200", "date", "As dates, however written",
	"instant", "As dates with their time", "exact", "Exactly, byte for byte")

// RuleChecks has a box for each rule that a relation can follow.
func RuleChecks(is key.Relation, rules []spec.Rule, set func([]spec.Rule)) ui.Node {
	checks := ui.Each(ruleLabels, func(_ int, rule ui.Choice[spec.Rule]) ui.Node {
		return ui.If(is.Takes(rule.Value), func() ui.Node {
			return ui.Check(rule.Label, slices.Contains(rules, rule.Value), func(on bool) { set(key.WithRule(rules, rule.Value, on)) })
		})
	})
	checks = append(checks, ui.If(is.Takes(spec.Last(1)), func() ui.Node { return lastCharacters(rules, set) }))
	return ui.El("div", "checks", checks...)
}

func lastCharacters(rules []spec.Rule, set func([]spec.Rule)) ui.Node {
	current, text := spec.Rule(""), ""
	if i := slices.IndexFunc(rules, func(rule spec.Rule) bool { return rule.Characters() > 0 }); i >= 0 {
		current, text = rules[i], strconv.Itoa(rules[i].Characters())
	}
	box := ui.Input("number", text, func(text string) {
		if count, _ := strconv.Atoi(text); count > 0 {
			set(key.WithRule(rules, spec.Last(count), true))
		} else {
			set(key.WithRule(rules, current, false))
		}
	}).Attr("min", 1).Attr("placeholder", "all")
	return ui.El("label", "check last", ui.Text("Only last"), box, ui.Text("characters"))
}
