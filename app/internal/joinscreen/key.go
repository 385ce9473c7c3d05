//go:build js

package joinscreen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var rules = choicesOf[spec.Rule]("ignore-case", "Ignore upper and lower case", "collapse-space", "Ignore differences in inner spaces",
	"number", "As numbers: 007 is 7 is 7.0", "date", "As dates: 31/01/2025 is 2025-01-31", "exact", "Exactly, byte for byte")

func (s *Screen) keyChoice() ui.Node {
	pairs := s.Options.On
	if len(pairs) == 0 {
		pairs = []spec.KeyPair{{}}
	}
	summary := "How keys compare"
	if len(s.Options.Keys) > 0 {
		summary += ": " + strings.ReplaceAll(spec.JoinRules(s.Options.Keys), ",", ", ")
	}
	return ui.El("div", "stack tight",
		ui.TestID(ui.El("div", "stack tight", ui.Each(pairs, func(i int, _ spec.KeyPair) ui.Node { return s.keyPair(pairs, i) })...), "key"),
		ui.While(func() bool { return s.KeyTrouble() != nil }, s.keyTrouble),
		ui.El("div", "row apart",
			ui.Say("p", "fine", s.keyRemark()).Attr("role", "status"),
			ui.Button("quiet small", "Add another column", func() { s.SetKey(append(slices.Clone(pairs), spec.KeyPair{})) })),
		ui.If(s.KeyInDoubt(), s.keyDoubt),
		ui.Details(summary,
			ui.Say("p", "fine", "Spaces around a key and the two spellings of an accent are ignored already. Your cells are never changed."),
			ui.El("div", "checks", append(ui.Each(rules, func(_ int, rule ui.Choice[spec.Rule]) ui.Node {
				return ui.Check(rule.Label, slices.Contains(s.Options.Keys, rule.Value), func(on bool) { s.SetRule(rule.Value, on) })
			}), ui.Check("Let blank keys match each other", s.Options.MatchBlank, func(on bool) { s.Options.MatchBlank = on }))...),
			ui.El("div", "fields",
				bound("Stop if a key repeats", &s.Options.Expect, "", "Never", "m:1", "On the right (m:1)", "1:m", "On the left (1:m)", "1:1", "On either side (1:1)"),
				ui.If(slices.Contains(s.Options.Keys, spec.Date), func() ui.Node {
					return bound("If 03/02/2025 is unclear", &s.Options.DateOrder, "", "Ask me", "dmy", "Day first", "mdy", "Month first")
				})),
		),
	)
}

// bound is a labelled list that sets an option. Its first choice is the default.
func bound[T ~string](label string, option *T, pairs ...string) ui.Node {
	choices, current := choicesOf[T](pairs...), *option
	if !slices.ContainsFunc(choices, func(c ui.Choice[T]) bool { return c.Value == current }) {
		current = choices[0].Value
	}
	return ui.Field(label, ui.Select(current, choices, func(value T) { *option = value }))
}

func (s *Screen) keyPair(pairs []spec.KeyPair, i int) ui.Node {
	column := func(side spec.Side) ui.Node {
		slot, ref := &s.Slots[side], pairs[i].Of(side)
		var choices []textChoice
		switch found := slot.Column(ref); {
		case s.IsCombined(side, ref):
			choices = []textChoice{{Value: ref, Label: human.Clip(ref, 80) + " (combined)"}}
		case found >= 0:
			ref = slot.Preview.Columns[found].Ref
		case ref == "":
			choices = []textChoice{{Label: "Choose a column…"}}
		default:
			choices = []textChoice{{Value: ref, Label: "Choose a column for " + human.Quote(ref) + "…"}}
		}
		for _, c := range slot.Preview.Columns {
			label := c.Name
			if c.Ref != c.Name && slot.Preview.HasHeader {
				label = fmt.Sprintf("%s (column %d)", c.Name, c.Index+1)
			}
			choices = append(choices, textChoice{Value: c.Ref, Label: human.Clip(label, 80)})
		}
		return ui.Field(sideName(side)+": "+human.Clip(slot.Table.Name, 40), ui.Select(ref, choices, func(ref string) {
			changed := slices.Clone(pairs)
			*[2]*string{&changed[i].Left, &changed[i].Right}[side] = ref
			s.SetKey(changed)
		})).Class(side.String())
	}
	return ui.El("div", "key-pair", column(spec.Left), ui.Say("span", "equals", "="), column(spec.Right),
		ui.If(len(pairs) > 1, func() ui.Node {
			return ui.Button("quiet", "✕", func() { s.SetKey(slices.Delete(slices.Clone(pairs), i, i+1)) }).Attr("aria-label", "Remove this pair of columns")
		}))
}

func (s *Screen) keyTrouble() ui.Node {
	failure := s.KeyTrouble()
	return ui.TestID(ui.El("div", "notice warn compact",
		ui.El("div", "row apart", ui.Say("p", "", failure.Message()), s.remedies("small", failure.Remedies))), "key-trouble").Attr("role", "status")
}

func (s *Screen) keyRemark() string {
	switch {
	case s.Suggesting():
		return "Looking for the key…"
	case s.BothRead() && len(s.Options.On) == 0:
		return "No columns share a name or values, so the choice is yours."
	case !s.Suggested || len(s.Candidates) == 0:
		return ""
	}
	best := s.Candidates[0]
	var reasons []string
	if best.SameName {
		reasons = append(reasons, "the names agree")
	}
	if best.Overlap >= 0.2 {
		reasons = append(reasons, fmt.Sprintf("%.0f%% of the sampled left values are on the right too", 100*best.Overlap))
	}
	return "Suggested because " + cmp.Or(strings.Join(reasons, " and "), "no pair fits better") + "."
}

// keyDoubt says why the suggested key needs a look, and offers its rivals.
func (s *Screen) keyDoubt() ui.Node {
	best := s.Candidates[0]
	rivals := slices.DeleteFunc(slices.Clone(s.Candidates[1:]), func(c report.Candidate) bool { return c.Score < 0.7*best.Score })
	why := "These columns have little in common."
	switch {
	case best.Doubt != "":
		why = "These columns may be no key: " + best.Doubt + "."
	case len(rivals) > 0:
		why = "Other columns fit about as well."
	}
	buttons := ui.Each(rivals, func(_ int, c report.Candidate) ui.Node {
		return ui.Button("small", "Use "+human.Clip(c.Pair.Left, 30)+" = "+human.Clip(c.Pair.Right, 30), func() { s.SetKey([]spec.KeyPair{c.Pair}) })
	})
	return ui.TestID(ui.El("div", "notice warn compact", ui.El("div", "row apart",
		ui.El("p", "", ui.Say("strong", "", "Please check the key. "), ui.Text(why)), ui.El("div", "row", buttons...))), "key-doubt")
}
