//go:build js

package joinscreen

import (
	"slices"
	"strconv"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

var ruleLabels = choicesOf[spec.Rule]("ignore-case", "Ignore upper and lower case", "ignore-accents", "Ignore accents: é is e",
	"collapse-space", "Ignore extra inner spaces", "ignore-punctuation", "Ignore punctuation, spaces", "digits", "Only digits, as of a phone",
	"number", "As numbers: 007 is 7 is 7.0", "amount", "As amounts: $1,200 is 1200", "date", "As dates, however written",
	"instant", "As dates with their time", "exact", "Exactly, byte for byte")

func (s *Screen) pairRules(pair workspace.Pair, i int) ui.Node {
	number, summary := s.Editing, "How keys compare"
	if len(pair.Rules) > 0 {
		summary += ": " + workspace.RulesInWords(pair.Rules)
	}
	return ui.Details(summary, s.rules(number, pair, func(rules []spec.Rule) { s.EditPair(number, i, func(p *workspace.Pair) { p.Rules = rules }) }))
}

// rules lets the user choose how two columns compare, and shows what that makes of their cells.
func (s *Screen) rules(number int, pair workspace.Pair, set func([]spec.Rule)) ui.Node {
	checks := ui.Each(ruleLabels, func(_ int, rule ui.Choice[spec.Rule]) ui.Node {
		return ui.If(pair.Is.Takes(rule.Value), func() ui.Node {
			return ui.Check(rule.Label, slices.Contains(pair.Rules, rule.Value), func(on bool) { set(workspace.WithRule(pair.Rules, rule.Value, on)) })
		})
	})
	checks = append(checks, ui.If(pair.Is.Takes(spec.Last(1)), func() ui.Node { return lastCharacters(pair.Rules, set) }))
	return ui.El("div", "stack tight", ui.El("div", "checks", checks...),
		ui.TestID(ui.El("div", "samples", s.samples(number, pair, spec.Left), s.samples(number, pair, spec.Right)), "samples"),
		ui.Say("p", "fine", "Rules change only a hidden copy. Spaces around a cell are ignored, unless it is compared exactly."))
}

func lastCharacters(rules []spec.Rule, set func([]spec.Rule)) ui.Node {
	current, text := spec.Rule(""), ""
	if i := slices.IndexFunc(rules, func(rule spec.Rule) bool { return rule.Characters() > 0 }); i >= 0 {
		current, text = rules[i], strconv.Itoa(rules[i].Characters())
	}
	box := ui.Input("number", text, func(text string) {
		if count, _ := strconv.Atoi(text); count > 0 {
			set(workspace.WithRule(rules, spec.Last(count), true))
		} else {
			set(workspace.WithRule(rules, current, false))
		}
	}).Attr("min", 1).Attr("placeholder", "all")
	return ui.El("label", "check last", ui.Text("Only last"), box, ui.Text("characters"))
}

func (s *Screen) samples(number int, pair workspace.Pair, side spec.Side) ui.Node {
	rows := ui.Each(s.Samples(number, side, pair.Of(side)[0], pair.Rules), func(_ int, sample workspace.Sample) ui.Node {
		var forms []ui.Node
		for i, form := range sample.Forms {
			if i > 0 {
				forms = append(forms, ui.Text(" or "))
			}
			if form == "" {
				forms = append(forms, ui.Say("span", "fine", "a blank"))
			} else {
				forms = append(forms, keyText(side, form))
			}
		}
		return ui.El("tr", "", ui.Say("td", "", human.Visible(human.Clip(sample.Cell, 60))), ui.El("td", "", forms...))
	})
	head := ui.El("tr", "", ui.Say("th", "", sideName(side)+" cell").Attr("scope", "col"), ui.Say("th", "", "Compared as").Attr("scope", "col"))
	return ui.If(len(rows) > 0, func() ui.Node {
		return ui.El("table", side.String(), ui.El("thead", "", head), ui.El("tbody", "", rows...))
	})
}

// keyOptions has the choices that hold for all pairs.
func (s *Screen) keyOptions() ui.Node {
	number, planned := s.Editing, s.edited()
	reads := func(rules ...spec.Rule) bool {
		has := func(rule spec.Rule) bool { return slices.Contains(rules, rule) }
		return slices.ContainsFunc(planned.Pairs, func(pair workspace.Pair) bool { return pair.Is.ReadsValues() || slices.ContainsFunc(pair.Rules, has) })
	}
	return ui.Details("Blank, repeated and unclear keys",
		ui.Check("Let blank keys match each other", planned.Options.MatchBlank, func(on bool) { s.Choose(number, func(o *spec.Options) { o.MatchBlank = on }) }),
		ui.El("div", "fields",
			s.option("blank-keys").text("Words that mean blank", "Such as NULL,NA"),
			s.option("expect").list("Stop if a key repeats", "", "Never", "m:1", "On the right (m:1)", "1:m", "On the left (1:m)", "1:1", "On either side (1:1)"),
			ui.If(reads(spec.Date, spec.Instant), func() ui.Node {
				return s.option("date-order").list("If 03/02/2025 is unclear", "", "Ask me", "dmy", "Day first", "mdy", "Month first")
			}),
			ui.If(reads(spec.Amount), func() ui.Node {
				return s.option("decimal").list("If 1,200 is unclear", "", "Ask me", "point", "Decimals follow a point", "comma", "Decimals follow a comma")
			})),
		ui.If(!slices.ContainsFunc(planned.Pairs, workspace.Pair.IsCondition), func() ui.Node {
			return ui.El("div", "row", s.loadPairsButton(number).Class("flush"), ui.Say("span", "fine", "A file that says which keys are the same, or are not."))
		}),
	)
}
