//go:build js

package joinscreen

import (
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func paragraphs(texts []string) []ui.Node {
	return ui.Each(texts, func(_ int, text string) ui.Node { return ui.Say("p", "", text) })
}

func (s *Screen) warnings(r *report.Report) ui.Node {
	class := "notice"
	if len(r.Warnings) > 0 {
		class += " warn"
	}
	lines := ui.Each(r.Warnings, func(i int, warning string) ui.Node {
		return ui.El("div", "row apart", ui.Say("p", "", warning), s.remedies("small", r.Remedies[i]))
	})
	return ui.TestID(ui.El("div", class, append(lines, paragraphs(r.Notes)...)...), "warnings")
}

func keyText(side spec.Side, text string) ui.Node {
	return ui.Say("code", "key-text "+side.String(), human.Visible(human.Clip(text, 60)))
}

func (s *Screen) nearMiss(_ int, miss report.NearMiss) ui.Node {
	return ui.TestID(ui.El("div", "notice warn",
		ui.El("div", "row apart", ui.El("p", "", ui.Say("strong", "", "Near miss. "), ui.Text(miss.Sentence())),
			ui.TestID(s.remedy("primary", miss.Remedy), "apply-rule")),
		ui.El("ul", "pairs", ui.Each(miss.Examples, func(_ int, pair report.Pair) ui.Node {
			return ui.El("li", "", keyText(spec.Left, pair.Left), ui.Text(" ≈ "), keyText(spec.Right, pair.Right))
		})...),
	), "near-miss")
}

func (s *Screen) noMatch(none *report.NoMatch) ui.Node {
	keys := func(side spec.Side, keys []string) ui.Node {
		return ui.El("div", "row", append([]ui.Node{ui.Say("span", "", sideName(side)+" keys:")},
			ui.Each(keys, func(_ int, key string) ui.Node { return keyText(side, key) })...)...)
	}
	return ui.TestID(ui.El("div", "notice warn",
		ui.El("p", "", ui.Say("strong", "", "Nothing matched. "), ui.Text("This is what the two sides’ keys look like.")),
		keys(spec.Left, none.LeftKeys), keys(spec.Right, none.RightKeys),
		ui.If(none.Better != nil, func() ui.Node {
			return ui.El("div", "row apart", ui.Say("p", "", human.Quote(none.Better.Left)+" and "+human.Quote(none.Better.Right)+" do share values."),
				s.remedy("primary", none.Remedy))
		}),
	), "no-match")
}
