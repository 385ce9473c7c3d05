//go:build js

package joinscreen

import (
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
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
	// rows is the title of the rows behind it.
	rows string
}

var figures = []figure{
	{"Matched", engine.Matched, func(t *report.Table) int64 { return t.Matched }, "Matched rows"},
	{"Unmatched", engine.Unmatched, func(t *report.Table) int64 { return t.Unmatched }, "Unmatched rows"},
	{"Blank keys", engine.BlankKeys, func(t *report.Table) int64 { return t.BlankKeys }, "Rows with a blank key"},
	{"Repeated keys", engine.RepeatedKeys, func(t *report.Table) int64 { return t.RepeatedKeys }, "Rows with a repeated key"},
}

// matchReport has a join's counts. Each opens its rows.
func (s *Screen) matchReport(number int) ui.Node {
	step := s.Outcome.Step(number)
	line := func(label string, cell func(spec.Side, *report.Table) ui.Node) ui.Node {
		return ui.El("tr", "", ui.Say("th", "", label).Attr("scope", "row"),
			ui.El("td", "", cell(spec.Left, &step.Left)), ui.El("td", "", cell(spec.Right, &step.Right)))
	}
	head := func(side spec.Side) ui.Node {
		t := step.Table(side)
		return ui.El("th", side.String(), ui.Text(sideName(side)), shareBar(float64(t.Matched)/float64(max(t.Rows, 1)))).Attr("scope", "col").Attr("title", t.Name)
	}
	lines := []ui.Node{line("Rows", func(_ spec.Side, t *report.Table) ui.Node { return plainCount(t.Rows) })}
	for _, f := range figures {
		lines = append(lines, line(f.label, func(side spec.Side, t *report.Table) ui.Node {
			count, picked := workspace.Count{Join: number, Side: side, Among: f.among}, s.Outcome.Picked
			return countButton(f.of(t), f.label+" "+side.String(), func() { s.Pick(count); s.reveal = "#result" }).
				Attr("data-open", picked != nil && picked.Count == count)
		}))
		if f.among == engine.Matched && step.Similar != nil {
			lines = append(lines, s.inexactLines(number)...)
		}
	}
	if step.Left.FilteredRows+step.Right.FilteredRows > 0 {
		lines = append(lines, line("Filtered out first", func(_ spec.Side, t *report.Table) ui.Node { return plainCount(t.FilteredRows) }))
	}
	if step.Left.SkippedRows+step.Right.SkippedRows > 0 {
		lines = append(lines, line("Set aside", func(side spec.Side, t *report.Table) ui.Node {
			return countButton(t.SkippedRows, "Save the "+side.String()+" rows set aside", func() { s.DownloadSetAside(number, side) })
		}))
	}
	table := ui.El("table", "match-report", ui.El("thead", "", ui.El("tr", "", ui.El("td", ""), head(spec.Left), head(spec.Right))), ui.El("tbody", "", lines...))
	if len(s.Plan.Joins) == 1 {
		return ui.TestID(table, "report")
	}
	// Several reports would push the other steps out of sight.
	return ui.TestID(ui.Details(human.Number(step.Left.Matched)+" of "+human.Number(step.Left.Rows)+" matched", table), "report")
}

// inexactLines count those of the matched left rows whose keys are not equal.
func (s *Screen) inexactLines(number int) (lines []ui.Node) {
	step := s.Outcome.Step(number)
	add := func(label string, count ui.Node) {
		lines = append(lines, ui.El("tr", "part", ui.Say("th", "", label).Attr("scope", "row"), ui.El("td", "", count), ui.El("td", "")))
	}
	if len(step.Plan.Similar) > 0 {
		add("by similarity", countButton(step.Similar.Rows, "Matched by similarity", func() { s.OpenReview(number) }))
	}
	if step.Similar.ConfirmedRows > 0 {
		add("by a verdict", plainCount(step.Similar.ConfirmedRows))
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

func (s *Screen) countTitle(count workspace.Count) string {
	for _, f := range figures {
		if f.among == count.Among {
			return f.rows + " in " + s.Outcome.Step(count.Join).Table(count.Side).Name
		}
	}
	return ""
}
