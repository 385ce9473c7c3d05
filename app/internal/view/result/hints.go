package result

import (
	"cmp"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/workbench"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// hints say why rows did not match, and what else may be wrong. They scroll, so that the grid keeps its room.
func (v *View) hints() ui.Node {
	r := &v.outcome().Result.Report
	var notices []ui.Node
	if picked := v.bench.Document().Goal; picked.InDoubt && !picked.IsAdjusted {
		notices = append(notices, v.doubtfulSetUp())
	}
	for stage, step := range r.Steps {
		join, prefix := v.outcome().Job.Stages[stage].Step, ""
		if step.HasJoin() && len(v.outcome().Job.Tables) > 2 {
			prefix = "In the join with " + v.bench.Plan.Step(join).Right.Title() + ": "
		}
		for _, miss := range step.NearMisses {
			notices = append(notices, v.nearMiss(prefix, miss))
		}
		if step.Similar != nil && step.Similar.SoughtKeys > 0 && v.bench.Plan.Step(join).HasReview() {
			notices = append(notices, v.similarKeys(prefix, join, step.Similar))
		}
		if step.NoMatch != nil {
			notices = append(notices, v.noMatch(prefix, step.NoMatch))
		}
		if v.bench.Goal() != nil {
			notices = append(notices, sums(step.Passes)...)
		}
		isReconciled := step.Plan.PairsOff && step.Compare == nil
		if step.Reasons != nil || isReconciled && step.Left.Unmatched+step.Right.Unmatched > 0 {
			notices = append(notices, v.leftovers(prefix, join, &step))
		}
	}
	if len(r.Warnings)+len(r.Notes) > 0 {
		notices = append(notices, v.warnings(r))
	}
	return ui.If(notices != nil, func() ui.Node {
		return ui.El("div", "hints", notices...).Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", "Hints and warnings")
	})
}

// similarKeys leads to the review, and stands out while there are keys to check.
func (v *View) similarKeys(prefix string, join document.ID, found *report.Similar) ui.Node {
	class := "notice"
	if found.UnsureKeys > 0 {
		class += " warn"
	}
	return ui.TestID(ui.El("div", class, ui.El("div", "row apart", ui.El("p", "", ui.Text(prefix+similarInWords(found)+" "), kit.HelpLink("Help", topic.Review)),
		ui.Button("small", "Review the matches", func() {
			v.bench.OpenReview(join)
			ui.FocusSoon("#review")
		}))), "similar-keys")
}

func similarInWords(found *report.Similar) string {
	lines := []string{"Names with no exact match: " + human.Number(found.SoughtKeys) + ".", "Matched to a similar name: " + human.Number(found.Keys) + "."}
	if found.ConfirmedKeys > 0 {
		lines = append(lines, "Matched by your own choice: "+human.Number(found.ConfirmedKeys)+".")
	}
	if found.UnsureKeys > 0 {
		lines = append(lines, "Unmatched until you check them: "+human.Number(found.UnsureKeys)+".")
	}
	return strings.Join(lines, " ")
}

// leftovers explains the first unmatched row, and leads to the others. Where rows are paired off, the right ones count as well.
func (v *View) leftovers(prefix string, join document.ID, step *report.Step) ui.Node {
	sides := lists.Only(spec.Sides[:], func(side spec.Side) bool {
		return step.Table(side).Unmatched > 0 && (side == spec.Left || step.Plan.PairsOff)
	})
	counts := lists.InWords(sides, " and ", func(side spec.Side) string {
		return human.Count(step.Table(side).Unmatched, v.owner(join, side)+" row")
	})
	var first string
	if step.Reasons != nil && len(sides) == 1 {
		first = step.Reasons[0].Sentence()
	}
	buttons := ui.Each(sides, func(_ int, side spec.Side) ui.Node {
		label := "See each, and why"
		if len(sides) > 1 {
			label = "See the " + v.owner(join, side) + " ones, and why"
		}
		return ui.Button("small", label, func() { v.bench.Pick(runner.Count{Join: join, Side: side, Among: engine.Explained}) })
	})
	return ui.TestID(ui.El("div", "notice", ui.El("div", "row apart",
		ui.El("p", "", ui.Say("strong", "", prefix+counts+" without a partner. "), ui.Text(first+" "), kit.HelpLink("Help", topic.Reasons)),
		ui.El("div", "row", buttons...))), "reasons")
}

// sums asks for a look at them where the user has not chosen that pass, as a few wrong entries can add up by chance.
func sums(passes []report.Pass) (notices []ui.Node) {
	for i, pass := range passes {
		if condition := pass.Plan.Condition; condition != nil && condition.Kind == spec.AddsUp && pass.Left.Matched > 0 {
			text := human.Count(pass.Left.Matched+pass.Right.Matched, "row") + " were matched as one entry against the sum of several. Please look them over: they have " +
				human.Number(i+1) + " in the column match_pass."
			notices = append(notices, ui.Say("p", "notice warn compact", text))
		}
	}
	return notices
}

// owner says whose the rows of one side are.
func (v *View) owner(join document.ID, side spec.Side) string {
	if picked := v.bench.Goal(); picked != nil && join == v.bench.Document().Joins()[0].ID {
		return cmp.Or(picked.Owners[side], side.String())
	}
	return side.String()
}

// doubtfulSetUp repeats above the rows that the steps of a picked job need a look.
func (v *View) doubtfulSetUp() ui.Node {
	check := ui.Button("small", "Check the columns", func() { v.bench.Show(workbench.TablesView) })
	return ui.El("div", "notice warn", ui.El("div", "row apart", ui.Say("p", "", v.bench.Document().Goal.Says), check))
}

func (v *View) take(remedy fault.Remedy) { v.bench.Take(remedy, v.outcome().Job.Stages[remedy.Step]) }

func (v *View) remedy(remedy fault.Remedy) ui.Element {
	return ui.Button("primary small", remedy.Label, func() { v.take(remedy) })
}

func (v *View) warnings(r *report.Report) ui.Node {
	class := "notice"
	if len(r.Warnings) > 0 {
		class += " warn"
	}
	return ui.TestID(ui.El("div", class, append(kit.Warnings(r, v.take), kit.Paragraphs(r.Notes)...)...), "warnings")
}

func (v *View) nearMiss(prefix string, miss report.NearMiss) ui.Node {
	take := v.remedy(miss.Remedy)
	if miss.Similar != nil {
		take = ui.Button("primary small", "Match and review them", func() {
			v.bench.TakeAndReview(miss.Remedy, v.outcome().Job.Stages[miss.Remedy.Step])
			ui.FocusSoon("#review")
		})
	}
	return ui.TestID(ui.El("div", "notice warn",
		ui.El("div", "row apart", ui.El("p", "", ui.Say("strong", "", prefix+"Near miss. "), ui.Text(miss.Sentence()+" "), kit.HelpLink("Help", topic.NearMisses)),
			ui.TestID(take, "apply-rule")),
		ui.El("ul", "pairs", ui.Each(miss.Examples, func(_ int, pair report.Pair) ui.Node {
			return ui.El("li", "", kit.KeyText(spec.Left, pair.Left), ui.Text(" ≈ "), kit.KeyText(spec.Right, pair.Right))
		})...),
	), "near-miss")
}

func (v *View) noMatch(prefix string, none *report.NoMatch) ui.Node {
	keys := func(side spec.Side, keys []string) ui.Node {
		return ui.El("div", "row", append([]ui.Node{ui.Say("span", "", kit.SideName(side)+" keys:")},
			ui.Each(keys, func(_ int, key string) ui.Node { return kit.KeyText(side, key) })...)...)
	}
	return ui.TestID(ui.El("div", "notice warn",
		ui.El("p", "", ui.Say("strong", "", prefix+"Nothing matched. "), ui.Text("This is what the two sides’ keys look like. "), kit.HelpLink("Help", topic.NothingMatch)),
		keys(spec.Left, none.LeftKeys), keys(spec.Right, none.RightKeys),
		ui.If(none.Blank != "", func() ui.Node {
			return ui.El("div", "row apart", ui.Say("p", "", none.Blank), ui.If(none.Better == nil && none.Remedy.Label != "", func() ui.Node { return v.remedy(none.Remedy) }))
		}),
		ui.If(none.Better != nil, func() ui.Node {
			return ui.El("div", "row apart", ui.Say("p", "", human.Quote(none.Better.Left)+" and "+human.Quote(none.Better.Right)+" do share values."),
				v.remedy(none.Remedy))
		}),
	), "no-match")
}
