//go:build js

package joinscreen

import (
	"strings"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// hints say why rows did not match, and what else may be wrong. They scroll, so that the grid keeps its room.
func (s *Screen) hints() ui.Node {
	r := &s.Outcome.Result.Report
	var notices []ui.Node
	for number, step := range r.Steps {
		prefix := ""
		if len(r.Steps) > 1 {
			prefix = s.Plan.Title(number) + ": "
		}
		for _, miss := range step.NearMisses {
			notices = append(notices, s.nearMiss(prefix, miss))
		}
		if len(step.Plan.Similar) > 0 && step.Similar.SoughtKeys > 0 {
			notices = append(notices, s.similarKeys(prefix, number, step.Similar))
		}
		if step.NoMatch != nil {
			notices = append(notices, s.noMatch(prefix, step.NoMatch))
		}
		if step.Reasons != nil {
			notices = append(notices, s.firstReason(prefix, number, &step))
		}
	}
	if len(r.Warnings)+len(r.Notes) > 0 {
		notices = append(notices, s.warnings(r))
	}
	return ui.If(notices != nil, func() ui.Node {
		return ui.El("div", "hints", notices...).Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", "Hints and warnings")
	})
}

// similarKeys leads to the review, and stands out while there are keys to check.
func (s *Screen) similarKeys(prefix string, number int, found *report.Similar) ui.Node {
	class := "notice"
	if found.UnsureKeys > 0 {
		class += " warn"
	}
	return ui.TestID(ui.El("div", class, ui.El("div", "row apart", ui.Say("p", "", prefix+strings.Join(found.Sentences(), " ")),
		ui.Button("small", "Review the keys", func() { s.OpenReview(number); s.reveal = "#review" }))), "similar-keys")
}

// firstReason explains one unmatched row, and leads to the others.
func (s *Screen) firstReason(prefix string, number int, step *report.Step) ui.Node {
	title := prefix + human.Count(step.Left.Unmatched, "left row") + " without a partner. "
	return ui.TestID(ui.El("div", "notice", ui.El("div", "row apart",
		ui.El("p", "", ui.Say("strong", "", title), ui.Text(step.Reasons[0].Sentence())),
		ui.If(step.Left.Unmatched > 1, func() ui.Node {
			return ui.Button("small", "See each, and why", func() { s.Pick(workspace.Count{Join: number, Side: spec.Left, Among: engine.Unmatched}) })
		}))), "reasons")
}

// reasonAtCursor explains the selected one of the unmatched rows.
func (s *Screen) reasonAtCursor() ui.Node {
	g, why := s.Outcome.ShownGrid(), "Select a row to see why it has no partner."
	if row := g.Row(max(g.Cursor.Row, 0)); row != nil {
		why = "Looking why…"
		if reason := s.Reason(row.Number); reason != nil {
			why = "Why row " + human.Number(row.Number+1) + " has no partner: " + reason.Why + "."
		}
	}
	return ui.TestID(ui.Say("p", "notice compact reason", why), "reason").Attr("role", "status")
}

func (s *Screen) remedy(remedy fault.Remedy) ui.Element {
	return ui.Button("primary small", remedy.Label, func() { s.Take(remedy) })
}

func paragraphs(texts []string) []ui.Node {
	return ui.Each(texts, func(_ int, text string) ui.Node { return ui.Say("p", "", text) })
}

func (s *Screen) warnings(r *report.Report) ui.Node {
	class := "notice"
	if len(r.Warnings) > 0 {
		class += " warn"
	}
	lines := ui.Each(r.Warnings, func(i int, warning string) ui.Node {
		return ui.El("div", "row apart", ui.Say("p", "", warning), remedies("small", r.Remedies[i], s.Take))
	})
	return ui.TestID(ui.El("div", class, append(lines, paragraphs(r.Notes)...)...), "warnings")
}

func keyText(side spec.Side, text string) ui.Node {
	return ui.Say("code", "key-text "+side.String(), human.Visible(human.Clip(text, 60)))
}

func (s *Screen) nearMiss(prefix string, miss report.NearMiss) ui.Node {
	take := s.remedy(miss.Remedy)
	if miss.Similar != nil {
		take = ui.Button("primary small", "Match and review them", func() { s.TakeAndReview(miss.Remedy); s.reveal = "#review" })
	}
	return ui.TestID(ui.El("div", "notice warn",
		ui.El("div", "row apart", ui.El("p", "", ui.Say("strong", "", prefix+"Near miss. "), ui.Text(miss.Sentence())),
			ui.TestID(take, "apply-rule")),
		ui.El("ul", "pairs", ui.Each(miss.Examples, func(_ int, pair report.Pair) ui.Node {
			return ui.El("li", "", keyText(spec.Left, pair.Left), ui.Text(" ≈ "), keyText(spec.Right, pair.Right))
		})...),
	), "near-miss")
}

func (s *Screen) noMatch(prefix string, none *report.NoMatch) ui.Node {
	keys := func(side spec.Side, keys []string) ui.Node {
		return ui.El("div", "row", append([]ui.Node{ui.Say("span", "", sideName(side)+" keys:")},
			ui.Each(keys, func(_ int, key string) ui.Node { return keyText(side, key) })...)...)
	}
	return ui.TestID(ui.El("div", "notice warn",
		ui.El("p", "", ui.Say("strong", "", prefix+"Nothing matched. "), ui.Text("This is what the two sides’ keys look like.")),
		keys(spec.Left, none.LeftKeys), keys(spec.Right, none.RightKeys),
		ui.If(none.Better != nil, func() ui.Node {
			return ui.El("div", "row apart", ui.Say("p", "", human.Quote(none.Better.Left)+" and "+human.Quote(none.Better.Right)+" do share values."),
				s.remedy(none.Remedy))
		}),
	), "no-match")
}
