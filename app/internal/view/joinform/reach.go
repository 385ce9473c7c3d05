//go:build js

package joinform

import (
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// reach has the details of a condition.
func (f passForm) reach(pair key.Pair, i int) ui.Node {
	pass, values := f.pass(), f.join().KindOf(pair)
	byDay := slices.Contains(pair.Rules, spec.Date)
	limitsSum := pair.Is.SeeksNearest() && key.Has(pass.Pairs, key.AddsUp)
	check := func(isOffered bool, option, label string) ui.Node {
		return ui.If(isOffered, func() ui.Node { return ui.TestID(f.own().Named(option).Check(label), option) })
	}
	meaning := meaningOf(pair, values)
	return ui.El("div", "row reach",
		ui.If(meaning != "" && !limitsSum, func() ui.Node { return ui.Say("p", "fine", meaning) }),
		ui.If(pair.Is.SeeksNearest(), func() ui.Node { return f.distance(values) }),
		ui.If(pair.Is == key.NearestPlace, func() ui.Node { return f.distance(report.Places) }),
		check(pair.Is.SeeksNearest() && (!limitsSum || pass.ExcludeEqual), "exclude-equal", withoutEqual(pair.Is, values)),
		check(pair.Is.HasRanges(), "exclude-high", "Leave the upper end out"),
		check(pair.Is == key.Contains, "each-key", "Each key in the text, not just the longest"),
		ui.If(pair.Is.Takes(spec.Date) && pair.Is.ReadsValues() && (values == report.Instants || byDay), func() ui.Node {
			return ui.Check("Ignore the time of day", byDay, func(on bool) {
				f.editPair(i, func(p *key.Pair) { p.Rules = key.WithRule(nil, spec.Date, on) })
			})
		}),
		ui.If(pair.Is == key.AddsUp && slices.Contains(key.RelationsFor(pass.Pairs, -1), key.Nearest), func() ui.Node {
			return ui.Button("quiet small flush", "Only rows of a nearby date…", func() {
				f.setKey(append(slices.Clone(f.pass().Pairs), key.Pair{Is: key.Nearest}))
			})
		}))
}

// meaningOf explains the relations whose few words cannot say it all.
func meaningOf(pair key.Pair, values report.ValueKind) string {
	switch {
	case pair.Is == key.Latest && values == report.Instants:
		return "Such as the rate in force on that date: the latest " + human.Quote(pair.Right) + " on or before it."
	case pair.Is == key.AddsUp:
		return "Two to six rows of either table that add up to one row of the other."
	}
	return ""
}

func withoutEqual(is key.Relation, values report.ValueKind) string {
	switch {
	case is == key.Nearest || values == report.Amounts || values == report.Addresses:
		return "Skip a row whose value is exactly equal"
	case is == key.Latest:
		return "The one before, never an equal one"
	}
	return "The one after, never an equal one"
}
