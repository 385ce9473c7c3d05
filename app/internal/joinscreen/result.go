//go:build js

package joinscreen

import (
	"fmt"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (s *Screen) result() ui.Node {
	r, afterJoin := &s.Outcome.Result.Report, s.Outcome.Step().AfterJoin()
	format := func(label string, format spec.Format) ui.Node {
		return ui.TestID(ui.Button("small", label, func() { s.Download(format) }), "download-"+string(format))
	}
	return ui.El("section", "card stack",
		ui.El("div", "row apart",
			ui.El("div", "result-head", ui.TestID(ui.Say("h2", "", human.Count(r.ResultRows, "row")+" in the result"), "result-rows"),
				ui.TestID(ui.Say("p", "fine", fmt.Sprintf("Done in %.2f s. %s", r.Seconds, r.Plan.Sentence())), "plan")),
			ui.TestID(ui.Button("primary large", "Download CSV", func() { s.Download(spec.CSV) }), "download")),
		ui.El("div", "row", ui.Say("span", "fine", "Or save as"),
			format("Excel workbook", spec.XLSX), format("CSV for Excel", spec.ExcelCSV), format("TSV", spec.TSV), format("Hadoop parts", spec.Hadoop),
			ui.TestID(ui.Button("quiet small chain", "Join this with another table →", func() { s.Chain(); s.reveal = `[data-testid="right-file"]` }), "chain")),
		ui.If(len(s.Outcome.DownloadWarnings) > 0, func() ui.Node {
			return ui.El("div", "notice warn", paragraphs(s.Outcome.DownloadWarnings)...).Attr("role", "status")
		}),
		ui.TestID(ui.El("div", "match-report", s.sideReport(spec.Left), s.sideReport(spec.Right)), "report"),
		ui.If(r.NoMatch != nil, func() ui.Node { return s.noMatch(r.NoMatch) }),
		ui.If(len(r.NearMisses) > 0, func() ui.Node { return ui.El("div", "stack tight", ui.Each(r.NearMisses, s.nearMiss)...) }),
		ui.If(len(r.Warnings)+len(r.Notes) > 0, func() ui.Node { return s.warnings(r) }),
		ui.If(len(afterJoin) > 0, func() ui.Node {
			lines := append([]ui.Node{ui.Say("strong", "", "After the join")}, paragraphs(afterJoin)...)
			return ui.TestID(ui.El("div", "notice after-join", lines...), "after-join")
		}),
		ui.If(s.view.explorer != nil, s.rows),
		ui.If(s.view.explorer == nil, func() ui.Node { return ui.El("div", "rows-to-come") }),
		ui.If(s.Activity != nil, s.exporting),
	).Attr("id", "result").Attr("tabindex", -1)
}

func (s *Screen) sideReport(side spec.Side) ui.Node {
	t := s.Outcome.Result.Report.Table(side)
	figure := func(label string, n int64) ui.Node {
		return ui.El("div", "", ui.Say("dt", "fine", label), ui.Say("dd", "", human.Number(n)))
	}
	share := 100 * float64(t.Matched) / float64(max(t.Rows, 1))
	return ui.El("div", "side-report "+side.String(),
		ui.El("h3", "", ui.Say("span", "side-tag", sideName(side)), ui.Text(" "+t.Name+" "), ui.Say("span", "fine", human.Count(t.Rows, "row"))),
		ui.El("div", "share", ui.Style(ui.El("span", ""), fmt.Sprintf("width:%.1f%%", share))),
		ui.El("dl", "", figure("Matched", t.Matched), figure("Unmatched", t.Unmatched), figure("Blank keys", t.BlankKeys), figure("Repeated keys", t.RepeatedKeys)),
		ui.If(t.FilteredRows > 0, func() ui.Node {
			return ui.Say("p", "fine", "Not counted: "+human.Count(t.FilteredRows, "row")+" filtered out before the join.")
		}),
		ui.If(t.SkippedRows > 0, func() ui.Node {
			return ui.El("div", "row", ui.Button("small", "Save the "+human.Count(t.SkippedRows, "row")+" set aside", func() { s.DownloadSkipped(side) }))
		}),
	)
}

// rows shows the result, or one side's unmatched rows.
func (s *Screen) rows() ui.Node {
	shown := s.view.unmatched
	tab := func(label string, current bool, open func()) ui.Element {
		return ui.Button("quiet small", label, open).Attr("aria-pressed", current)
	}
	tabs := []ui.Node{tab("Result", shown == nil, func() { s.view.unmatched = nil })}
	for _, side := range spec.Sides {
		count := s.Outcome.Result.Report.Table(side).Unmatched
		tabs = append(tabs, ui.Disabled(tab("Unmatched "+side.String()+" ("+human.Number(count)+")", shown != nil && *shown == side, func() {
			s.view.unmatched = &side
			s.FindUnmatched(side)
		}), count == 0))
	}
	grid := s.shownGrid()
	return ui.El("div", "stack tight",
		ui.El("div", "row apart", ui.El("div", "row", tabs...),
			ui.If(shown != nil && grid != nil, func() ui.Node {
				return ui.TestID(ui.Button("small", "Download these rows", func() { s.DownloadUnmatched(*shown) }), "download-unmatched")
			})),
		ui.If(grid != nil, func() ui.Node { return s.grid(grid) }),
		ui.If(shown == nil && s.Outcome.CanArrange(), s.columnChoice),
	)
}
