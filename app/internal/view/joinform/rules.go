//go:build js

package joinform

import (
	"slices"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (f passForm) pairRules(pair key.Pair, i int) ui.Node {
	summary := "How keys compare"
	if len(pair.Rules) > 0 {
		summary += ": " + key.RulesInWords(pair.Rules)
	}
	return ui.Details(summary, f.rules(pair, func(rules []spec.Rule) { f.editPair(i, func(p *key.Pair) { p.Rules = rules }) }))
}

// rules lets the user choose how two columns compare, and shows what that makes of their cells.
func (f *Form) rules(pair key.Pair, set func([]spec.Rule)) ui.Node {
	return ui.El("div", "stack tight", kit.RuleChecks(pair.Is, pair.Rules, set),
		ui.TestID(ui.El("div", "samples", f.samples(pair, spec.Left), f.samples(pair, spec.Right)), "samples"),
		ui.El("p", "fine", ui.Text("Your cells stay as they are. Spaces around a cell are ignored, unless it is compared exactly. "), kit.HelpLink("More on rules", topic.KeyRules)))
}

func (f *Form) samples(pair key.Pair, side spec.Side) ui.Node {
	rows := ui.Each(f.join().Samples(side, pair.Of(side)[0], pair.Rules), func(_ int, sample plan.Sample) ui.Node {
		var forms []ui.Node
		for i, form := range sample.Forms {
			if i > 0 {
				forms = append(forms, ui.Text(" or "))
			}
			if form == "" {
				forms = append(forms, ui.Say("span", "fine", "a blank"))
			} else {
				forms = append(forms, kit.KeyText(side, form))
			}
		}
		return ui.El("tr", "", ui.Say("td", "", human.Visible(human.Clip(sample.Cell, 60))), ui.El("td", "", forms...))
	})
	head := ui.El("tr", "", ui.Say("th", "", kit.SideName(side)+" cell").Attr("scope", "col"), ui.Say("th", "", "Compared as").Attr("scope", "col"))
	return ui.If(len(rows) > 0, func() ui.Node {
		return ui.El("table", side.String(), ui.El("thead", "", head), ui.El("tbody", "", rows...))
	})
}

// ownOptions has the confidence only of a pass without a review, where it is set otherwise.
func (f passForm) ownOptions() ui.Node {
	pass := f.pass()
	return ui.El("div", "stack tight",
		// In a comparison they always do.
		ui.If(pass.How != spec.Compare, func() ui.Node {
			return f.own().Named("match-blank").Check(pass.Of("Let blank keys match each other"))
		}),
		ui.If(len(pass.Similar) > 0 && pass != f.join().Judged(), func() ui.Node {
			return f.own().Named("confidence").Text(pass.Of("Take similar keys from a score of"), engine.DefaultConfidence.String())
		}))
}

// keyOptions has the choices that hold for all pairs.
func (f *Form) keyOptions() ui.Node {
	join, options := f.join(), f.options()
	reads := func(rules ...spec.Rule) bool {
		has := func(rule spec.Rule) bool { return slices.Contains(rules, rule) }
		return slices.ContainsFunc(join.Key.Pairs(), func(pair key.Pair) bool {
			return pair.Is.ReadsValues() || slices.ContainsFunc(pair.Rules, has)
		})
	}
	return ui.Details("Blank, repeated and unclear keys",
		ui.El("div", "stack tight", f.eachPass(passForm.ownOptions)...),
		ui.El("div", "fields",
			options.BlankWords(),
			options.Named("expect").List("Stop if a key repeats", "", "Never", "m:1", "On the right", "1:m", "On the left", "1:1", "On either side"),
			ui.If(reads(spec.Date, spec.Instant), options.DateOrder),
			ui.If(reads(spec.Amount), options.Decimal)),
		ui.If(!slices.ContainsFunc(join.Judged().Pairs, key.Pair.IsCondition), func() ui.Node {
			return ui.El("div", "row", f.files.PairsButton(join.ID).Class("flush"), ui.Say("span", "fine", "A file that says which keys are the same, or are not."))
		}),
	)
}
