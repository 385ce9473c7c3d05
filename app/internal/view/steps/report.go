package steps

import (
	"slices"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// figure is a line of the match report.
type figure struct {
	label string
	among engine.Among
	of    func(*report.Table) int64
	// isOfKey says that it counts the keys of one pass, so a join with several has no such figure.
	isOfKey bool
}

var figures = []figure{
	{"Matched", engine.Matched, func(t *report.Table) int64 { return t.Matched }, false},
	{"Unmatched", engine.Explained, func(t *report.Table) int64 { return t.Unmatched }, false},
	{"Blank keys", engine.BlankKeys, func(t *report.Table) int64 { return t.BlankKeys }, true},
	{"Repeated keys", engine.RepeatedKeys, func(t *report.Table) int64 { return t.RepeatedKeys }, true},
}

// matchReport has a join's counts. Each opens its rows.
func (l list) matchReport(join *plan.Step) ui.Node {
	step, o := l.reportOf(join), l.bench.Runs.Outcome
	if step == nil || join.Right == nil {
		return ui.Text("")
	}
	line := func(label string, cell func(spec.Side, *report.Table) ui.Node) ui.Node {
		return ui.El("tr", "", ui.Say("th", "", label).Attr("scope", "row"),
			ui.El("td", "", cell(spec.Left, &step.Left)), ui.El("td", "", cell(spec.Right, &step.Right)))
	}
	head := func(side spec.Side) ui.Node {
		t := step.Table(side)
		return ui.El("th", side.String(), ui.Text(kit.SideName(side)), kit.ShareBar(float64(t.Matched)/float64(max(t.Rows, 1)))).Attr("scope", "col").Attr("title", t.Name)
	}
	lines := []ui.Node{line("Rows", func(_ spec.Side, t *report.Table) ui.Node { return plainCount(t.Rows) })}
	for _, f := range figures {
		if f.isOfKey && step.Passes != nil {
			continue
		}
		lines = append(lines, line(f.label, func(side spec.Side, t *report.Table) ui.Node {
			if f.among == engine.RepeatedKeys && side == spec.Left && step.Plan.Condition != nil {
				return ui.Say("span", "count soft", "–").Attr("title", "Not counted under a condition")
			}
			count := runner.Count{Join: join.ID, Side: side, Among: f.among}
			return countButton(f.of(t), f.label+" "+side.String(), func() {
				l.bench.Pick(count)
				ui.FocusSoon("#result")
			}).Attr("data-open", o.Picked != nil && o.Picked.Count == count)
		}))
		if f.among == engine.Matched {
			lines = slices.Concat(lines, passLines(join, step), l.inexactLines(join, step))
		}
	}
	if step.Left.SkippedRows+step.Right.SkippedRows > 0 {
		lines = append(lines, line("Set aside", func(side spec.Side, _ *report.Table) ui.Node { return l.setAside(o.Job.StageOf(join.ID), side) }))
	}
	table := ui.El("table", "match-report", ui.El("thead", "", ui.El("tr", "", ui.El("td", ""), head(spec.Left), head(spec.Right))), ui.El("tbody", "", lines...))
	if len(o.Job.Tables) == 2 {
		return ui.TestID(ui.El("div", "", table, amounts(step)), "report")
	}
	// Several reports would push the other steps out of sight.
	summary := human.Number(step.Left.Matched) + " of " + human.Number(step.Left.Rows) + " matched"
	return ui.TestID(ui.Details(summary, table, amounts(step)), "report")
}

// setAside saves the rows of a table that did not fit its columns.
func (l list) setAside(stage int, side spec.Side) ui.Node {
	o := l.bench.Runs.Outcome
	return countButton(o.Result.Report.Steps[stage].Table(side).SkippedRows, "Save the "+side.String()+" rows set aside", func() {
		l.bench.Downloads.SetAside(l.bench.Plan, o, stage, side)
	})
}

// setAsideOf has that for a table which a step other than a join has read.
func (l list) setAsideOf(place document.ID) ui.Node {
	o := l.bench.Runs.Outcome
	stage := slices.IndexFunc(o.Job.Stages, func(stage document.Stage) bool { return stage.Places[spec.Left] == place })
	return ui.If(l.bench.Runs.HasRows() && stage >= 0 && o.Result.Report.Steps[stage].Left.SkippedRows > 0, func() ui.Node {
		return ui.El("p", "effect", ui.Text("Rows set aside: "), l.setAside(stage, spec.Left))
	})
}

// partLine counts some of the matched rows.
func partLine(label string, left, right ui.Node) ui.Element {
	return ui.El("tr", "part", ui.Say("th", "", label).Attr("scope", "row"), ui.El("td", "", left), ui.El("td", "", right))
}

func passLines(join *plan.Step, step *report.Step) []ui.Node {
	return ui.Each(step.Passes, func(i int, pass report.Pass) ui.Node {
		line := partLine("in pass "+human.Number(i+1), plainCount(pass.Left.Matched), plainCount(pass.Right.Matched))
		return line.Attr("title", join.Key.Passes[i].Sentence())
	})
}

// inexactLines count those of the matched left rows whose keys are not equal.
func (l list) inexactLines(join *plan.Step, step *report.Step) (lines []ui.Node) {
	if step.Similar == nil {
		return nil
	}
	if join.HasReview() {
		count := countButton(step.Similar.Rows, "Matched by similarity", func() { l.bench.OpenReview(join.ID) })
		lines = append(lines, partLine("by similarity", count, ui.Text("")))
	}
	if step.Similar.ConfirmedRows > 0 {
		lines = append(lines, partLine("by a verdict", plainCount(step.Similar.ConfirmedRows), ui.Text("")))
	}
	return lines
}

func plainCount(n int64) ui.Element { return ui.Say("span", "count", human.Number(n)) }

func countButton(n int64, label string, open func()) ui.Element {
	if n == 0 {
		return plainCount(n).Class("soft")
	}
	return ui.Button("count", human.Number(n), open).Attr("aria-label", label+": "+human.Number(n)).Attr("title", label)
}
