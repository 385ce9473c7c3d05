//go:build js

package reviewing

import (
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
)

// notices tell of verdicts that are not followed or that a reload would lose. The run's warnings stand here too, as files are saved from here.
func (v *View) notices() ui.Node {
	var notices []ui.Node
	warn := func(buttons ui.Node, text ...ui.Node) {
		notices = append(notices, ui.El("div", "notice warn compact", ui.El("p", "", text...), buttons).Attr("role", "status"))
	}
	for _, line := range v.step().VerdictLines() {
		if line.Paused != "" {
			warn(kit.Offers(v.bench, line.Offers), ui.Say("span", "struck", line.Text+"."), ui.Text(" "+line.Paused))
		}
	}
	if count := v.bench.Reviews.AtRisk(v.bench.Document()); count > 0 {
		warn(ui.El("div", "row", ui.Button("small", "Save them", v.savePairs)),
			ui.Text(human.Count(count, "verdict")+" would be too many to outlast a reload. Save them first."))
	}
	if outcome := v.bench.Runs.Outcome; v.bench.Runs.HasRows() && len(outcome.Result.Report.Warnings) > 0 {
		take := func(remedy fault.Remedy) { v.bench.Take(remedy, outcome.Job.Stages[remedy.Step]) }
		notices = append(notices, ui.El("div", "notice warn compact", kit.Warnings(&outcome.Result.Report, take)...))
	}
	return ui.TestID(ui.El("div", "review-notices", notices...), "review-notices")
}

func (v *View) savePairs() { v.bench.Reviews.SavePairs(v.bench.Plan, v.step(), v.bench.Downloads) }
