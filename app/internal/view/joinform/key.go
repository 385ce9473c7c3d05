//go:build js

package joinform

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/app/internal/key"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/human"
)

func (f *Form) keyChoice() ui.Node {
	further := ui.If(f.join().HasPasses(), func() ui.Node {
		remark := ui.Say("p", "fine", "Each pass tries only the left rows that are still unmatched. Its count shows once you join.")
		return ui.El("div", "stack tight", ui.El("div", "row", f.addPassButton()), ui.TestID(remark, "match-rate"))
	})
	return ui.El("div", "stack tight", ui.El("div", "stack tight", f.eachPass(passForm.render)...), further, f.keyOptions())
}

func (f passForm) turnedRange() ui.Node {
	turned := f.pass().Layout.Turned
	return ui.Say("p", "notice compact", "A range must be in the right table. Choose its ends there, or swap back to have "+
		human.Quote(turned.Low)+" to "+human.Quote(turned.High)+" again.")
}

// keyRates says how well the key is likely to do, and offers the runners-up.
func (f *Form) keyRates() ui.Node {
	join := f.join()
	keys, pending := f.bench.Estimates.Keys(join)
	if keys == nil {
		remark := "Choose a column on each side, here or by a click on its header."
		switch {
		case f.bench.Plan.Waiting():
			remark = "Looking for the key…"
		case len(join.Key.Pairs()) == 0:
			remark = "No columns share a name or values, so the choice is yours. Click a header on each side."
		}
		return ui.El("div", "stack tight", ui.Say("p", "fine rate", remark).Attr("role", "status"))
	}
	remark, share := "", 0.0
	if join.Key.Suggested {
		remark = "Suggested. "
	}
	switch rate := keys[0].Rate; {
	case rate != nil:
		remark, share = remark+rateInWords(rate.Share, rate.Exact), rate.Share
	case pending:
		remark += "Looking how many rows match…"
	default:
		remark += "How many rows match shows once you join."
	}
	class := "fine rate"
	if keys[0].Rate != nil && share == 0 {
		class, remark = class+" doubt", remark+" Are these the right columns?"
	}
	matchesNothing := func(rated runner.RatedKey) bool { return rated.Rate != nil && rated.Rate.Share == 0 }
	others := ui.Each(slices.DeleteFunc(slices.Clone(keys[1:]), matchesNothing), func(_ int, rated runner.RatedKey) ui.Node {
		button := ui.Button("small", "", func() { f.bench.Change(f.join().FirstPass().TakeKey(rated.Pairs)) })
		return button.Body(ui.Text("Use "+key.InWords(rated.Pairs)), ui.If(rated.Rate != nil, func() ui.Node {
			return ui.Say("span", "fine", " "+percent(rated.Rate.Share))
		}))
	})
	return ui.El("div", "stack tight",
		ui.TestID(ui.Say("p", class, remark).Attr("role", "status"), "match-rate"),
		ui.If(keys[0].Rate != nil || pending, func() ui.Node { return kit.ShareBar(share) }),
		ui.If(len(others) > 0, func() ui.Node { return ui.TestID(ui.El("div", "row", others...), "runners-up") }))
}

func rateInWords(share float64, isExact bool) string {
	figure, ending := percent(share), "."
	if !isExact {
		ending = ", by a sample of the whole table."
		if isBound := strings.Contains(figure, " "); !isBound {
			figure = "about " + figure
		}
	}
	return strings.ToUpper(figure[:1]) + figure[1:] + " of the left rows match" + ending
}

// percent never rounds to all or to none.
func percent(share float64) string {
	switch {
	case share > 0 && share < 0.01:
		return "under 1%"
	case share < 1 && share > 0.99:
		return "over 99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

// keyDoubt says why the suggested key needs a look, until it is confirmed.
func keyDoubt(guessed *plan.Key, confirm func()) ui.Node {
	candidates, why := guessed.Candidates, "These columns have little in common."
	switch {
	case guessed.Lost != nil:
		why = "It stands in for " + lists.InWords(guessed.Lost, " and ", func(pair key.Pair) string { return pair.Left + " with " + pair.Right }) +
			", as a table lacks one of those columns."
	case len(candidates) == 0:
	case candidates[0].Doubt != "":
		why = "These columns may be no key: " + candidates[0].Doubt + "."
	case len(candidates) > 1 && candidates[1].Score >= 0.7*candidates[0].Score:
		why = "Other columns fit about as well."
	}
	return ui.TestID(ui.El("div", "notice warn compact", ui.El("div", "row apart",
		ui.El("p", "", ui.Say("strong", "", "Please check the key. "), ui.Text(why)),
		ui.Button("small", "This key is right", confirm))), "key-doubt")
}
