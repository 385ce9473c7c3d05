//go:build js

package joinform

import (
	"mrjoin/app/internal/key"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (f *Form) comparison() plan.Comparison { return plan.Comparison{Step: f.join()} }

func wholeRows() ui.Node {
	return ui.TestID(ui.Say("p", "notice compact", "No column is clearly the key, so whole rows are compared: a changed row counts as "+
		"removed and added. To see what changed in a row, choose the columns that tell rows apart."), "whole-rows")
}

// comparedColumns chooses which columns a comparison looks at, and how.
func (f *Form) comparedColumns() ui.Node {
	join := f.comparison()
	both := join.Columns()
	items := ui.Each(both[:min(len(both), kit.MostListed)], func(_ int, columns spec.KeyPair) ui.Node {
		ref, isIgnored := columns.Left, join.Ignores(columns.Left)
		rules := ui.Button("quiet small opens", key.RulesInWords(join.RulesOf(ref)), func() { f.openComparedRules(columns) })
		return ui.El("li", "row apart", ui.Check(human.Clip(ref, 60), !isIgnored, func(on bool) { f.bench.Change(f.comparison().SetIgnored(ref, !on)) }),
			ui.OffIf(rules.Attr("title", "How "+ref+" is compared"), isIgnored, "This column is not compared"))
	})
	tolerance := f.options().Named("tolerance").Text("Amounts may differ by", "Nothing, or such as 0.005")
	return ui.Details("Which columns are compared, and how", ui.El("div", "fields", tolerance),
		ui.If(both == nil, func() ui.Node {
			return ui.Say("p", "fine", "Beside the key, no column has the same name in both tables.")
		}),
		ui.TestID(ui.El("ul", "compared", items...), "compared"),
		ui.If(len(both) > len(items), func() ui.Node {
			return ui.Say("p", "fine", human.Count(len(both)-len(items), "more column")+" are compared too.")
		}))
}

func (f *Form) openComparedRules(columns spec.KeyPair) {
	f.panel.Open("How "+human.Clip(columns.Left, 40)+" is compared", panel.PressedButton, func() ui.Node {
		pair := key.Pair{Left: columns.Left, Right: columns.Right, Rules: f.comparison().RulesOf(columns.Left)}
		return f.rules(pair, func(rules []spec.Rule) { f.bench.Change(f.comparison().SetRules(columns.Left, rules)) })
	})
}
