//go:build js

package joinscreen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

func (s *Screen) keyChoice() ui.Node {
	number, planned := s.Editing, s.edited()
	pairs := planned.Pairs
	if len(pairs) == 0 {
		pairs = []workspace.Pair{{}}
	}
	return ui.El("div", "stack tight",
		ui.TestID(ui.El("div", "stack tight", ui.Each(pairs, func(i int, _ workspace.Pair) ui.Node { return s.keyPair(pairs, i) })...), "key"),
		s.keyRates(),
		ui.If(planned.Key.InDoubt(), func() ui.Node { return keyDoubt(&planned.Key, func() { s.SetKey(number, pairs) }) }),
		ui.El("div", "row", ui.Button("quiet small flush", "Add another column", func() { s.SetKey(number, append(slices.Clone(pairs), workspace.Pair{})) })),
		s.keyOptions(),
	)
}

// columnList picks one of a heading's columns. ref may name none of them.
func columnList(heading *engine.Heading, columns []engine.Column, ref string, choose func(ref string)) ui.Element {
	current, choices := listedColumns(heading, columns, ref)
	return ui.Select(current, choices, choose)
}

func listedColumns(heading *engine.Heading, columns []engine.Column, ref string) (current string, choices []textChoice) {
	switch found := heading.Index(ref); {
	case found >= 0:
		ref = heading.Columns[found].Ref
	case ref == "":
		choices = []textChoice{{Label: "Choose a column…"}}
	case heading != nil:
		choices = []textChoice{{Value: ref, Label: "Choose a column for " + human.Quote(ref) + "…"}}
	}
	return ref, append(choices, columnChoices(columns)...)
}

func columnChoices(columns []engine.Column) []textChoice {
	choices := make([]textChoice, len(columns))
	for i, column := range columns {
		choices[i] = textChoice{Value: column.Ref, Label: columnName(column)}
		if column.Ref != column.Name && column.Name != "column_"+column.Ref {
			choices[i].Label += fmt.Sprintf(" (column %d)", i+1)
		}
	}
	return choices
}

// keyRates says how well the key is likely to do, and offers the runners-up.
func (s *Screen) keyRates() ui.Node {
	number, planned := s.Editing, s.edited()
	keys, pending := s.RatedKeys()
	if keys == nil {
		remark := "Choose a column on each side, here or by a click on its header."
		switch {
		case s.Plan.Waiting():
			remark = "Looking for the key…"
		case len(planned.Pairs) == 0:
			remark = "No columns share a name or values, so the choice is yours. Click a header on each side."
		}
		return ui.El("div", "stack tight", ui.Say("p", "fine rate", remark).Attr("role", "status"))
	}
	remark, share := "", 0.0
	if planned.Key.Suggested {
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
	matchesNothing := func(key workspace.RatedKey) bool { return key.Rate != nil && key.Rate.Share == 0 }
	others := ui.Each(slices.DeleteFunc(slices.Clone(keys[1:]), matchesNothing), func(_ int, key workspace.RatedKey) ui.Node {
		button := ui.Button("small", "", func() { s.TakeKey(number, key.Pairs) })
		return button.Body(ui.Text("Use "+workspace.KeyInWords(key.Pairs)), ui.If(key.Rate != nil, func() ui.Node {
			return ui.Say("span", "fine", " "+percent(key.Rate.Share))
		}))
	})
	return ui.El("div", "stack tight",
		ui.TestID(ui.Say("p", class, remark).Attr("role", "status"), "match-rate"),
		ui.If(planned.IsPlain(), func() ui.Node { return shareBar(share) }),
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

func shareBar(share float64) ui.Node {
	return ui.El("div", "share", ui.Style(ui.El("span", ""), fmt.Sprintf("width:%.1f%%", 100*share)))
}

// keyDoubt says why the suggested key needs a look, until it is confirmed.
func keyDoubt(key *workspace.Key, confirm func()) ui.Node {
	best, why := key.Candidates[0], ""
	switch {
	case best.Doubt != "":
		why = "These columns may be no key: " + best.Doubt + "."
	case len(key.Candidates) > 1 && key.Candidates[1].Score >= 0.7*best.Score:
		why = "Other columns fit about as well."
	}
	why = cmp.Or(why, "These columns have little in common.")
	return ui.TestID(ui.El("div", "notice warn compact", ui.El("div", "row apart",
		ui.El("p", "", ui.Say("strong", "", "Please check the key. "), ui.Text(why)),
		ui.Button("small", "This key is right", confirm))), "key-doubt")
}
