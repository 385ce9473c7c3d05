//go:build js

package joinscreen

import (
	"fmt"
	"strconv"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
)

func (s *Screen) resultView() ui.Node {
	class := "result"
	if !s.HasResult() {
		class += " outdated"
	}
	return ui.El("section", class,
		s.whileOutcome(func() ui.Node { return ui.If(s.HasResult() && s.Outcome.Picked == nil, s.hints) }),
		s.whileOutcome(s.changeCounts),
		s.whileOutcome(s.gridTools),
		s.whileOutcome(func() ui.Node {
			return ui.If(s.Outcome.Picked != nil && s.Outcome.Picked.Hidden != "", s.hiddenOfPicked)
		}),
		s.whileOutcome(func() ui.Node { return ui.If(s.Outcome.HasReasons(), s.reasonAtCursor) }),
		ui.El("div", "grid-room",
			s.whileOutcome(s.shownRows),
			ui.If(s.Run != nil, s.progress),
			ui.If(s.Run == nil && !s.AwaitsAnswer() && !s.HasResult() && !s.Plan.Waiting(), s.outdatedNotice)),
		s.whileOutcome(s.gridStatus),
	).ID("result").Attr("tabindex", -1).Attr("aria-label", "Result")
}

func (s *Screen) outdatedNotice() ui.Node {
	return ui.El("div", "card row floating", ui.Say("p", "", "These rows are from before the last change."),
		ui.Disabled(ui.Button("primary small", "Join again", s.Join), !s.Plan.Ready()),
		ui.Disabled(ui.Button("small", "Undo the change", s.Undo), !s.CanUndo()))
}

// hiddenOfPicked says which columns the rows behind a count lack, or have only on request.
func (s *Screen) hiddenOfPicked() ui.Node {
	picked := s.Outcome.Picked
	class, text, label := "notice", "Hidden as in the result, and left out of the download: ", "Show hidden columns"
	if picked.Revealed {
		class, text, label = "notice warn", "Hidden in the result, but shown here and in the download: ", "Hide them again"
	}
	reveal := !picked.Revealed
	row := ui.El("div", "row apart", ui.Say("p", "", text+picked.Hidden+"."), ui.Button("small", label, func() { s.Reveal(reveal) }))
	return ui.TestID(ui.El("div", class+" compact hidden-columns", row), "hidden-columns").Attr("role", "status")
}

func (s *Screen) gridTools() ui.Node {
	o := s.Outcome
	g, last := o.ShownGrid(), len(s.Plan.Joins)-1
	hasColumns := g != nil && len(g.Kept) > 0
	return ui.El("div", "grid-tools",
		ui.If(o.Picked != nil, func() ui.Node {
			return ui.El("div", "row picked", ui.Button("small back", "Back to the result", o.Unpick), ui.Say("h2", "", s.countTitle(o.Picked.Count)))
		}),
		ui.If(hasColumns, func() ui.Node { return ui.TestID(ui.SearchBox("Search all rows", g.Typed(), g.Search), "search") }),
		ui.If(g != nil, func() ui.Node { return s.rowCount(g) }),
		ui.If(g != nil && (o.Picked != nil || g.Sought() != "") && s.HasResult(), func() ui.Node {
			hasNone := !hasColumns || g.Searching() || g.Len() == 0
			download := ui.Button("small", "Download these rows", func() { s.DownloadShown("") })
			return ui.El("div", "row", ui.TestID(ui.Disabled(download, hasNone), "download-unmatched"),
				ui.Disabled(ui.Button("quiet small opens", "Other formats", s.openFormatsOfShown), hasNone))
		}),
		ui.If(g != nil && g.CanFold(), func() ui.Node { return ui.Check("Old and new in columns of their own", g.Unfolded, g.Unfold) }),
		ui.If(o.Picked == nil, func() ui.Node {
			return ui.Disabled(ui.Button("quiet small opens end", "Columns", func() { s.openColumns(last) }), s.Plan.Last().Final == nil)
		}),
	)
}

// rowCount has no number while that could still change.
func (s *Screen) rowCount(g *grid.Grid) ui.Node {
	text := human.Count(g.Total(), "row")
	switch {
	case !s.HasResult():
		text = ""
	case g.Searching():
		text = "Counting…"
	case g.Sought() != "":
		text = human.Number(g.Len()) + " of " + text
	}
	return ui.TestID(ui.Say("p", "row-count", text).Attr("role", "status"), "shown-rows")
}

func (s *Screen) shownRows() ui.Node {
	g := s.Outcome.ShownGrid()
	if g == nil {
		return ui.Say("p", "no-rows", "Finding the rows…").Attr("role", "status")
	}
	if len(g.Kept) == 0 {
		return ui.Say("p", "no-rows", "All columns of these rows are hidden.")
	}
	s.dressGrid(g)
	nothing := "There are no rows."
	switch {
	case g.Searching():
		nothing = "Searching…"
	case g.Sought() != "":
		nothing = "No row holds " + human.Quote(g.Sought()) + " in the columns that are shown."
	}
	return ui.El("div", "grid-frame",
		ui.While(func() bool { return s.Outcome.ShownGrid() == g }, func() ui.Node { return s.rows.Render(g) }),
		ui.If(g.Len() == 0, func() ui.Node { return ui.Say("p", "no-rows", nothing) }),
	).Attr("aria-disabled", strconv.FormatBool(!s.HasResult()))
}

func (s *Screen) gridStatus() ui.Node {
	g, report := s.Outcome.ShownGrid(), &s.Outcome.Result.Report
	if g == nil {
		return ui.El("div", "grid-status")
	}
	hasMarks, hasSimilar := false, false
	for place := g.First; place < g.First+g.InView(); place++ {
		hasMarks = hasMarks || g.Row(place) != nil && len(g.Row(place).Lacks) > 0
		hasSimilar = hasSimilar || g.Row(place) != nil && s.rows.IsSimilar(g.Row(place))
	}
	return ui.El("div", "grid-status",
		ui.TestID(ui.Say("p", "", fmt.Sprintf("Result: %s in %.2f s", human.Count(report.ResultRows, "row"), report.Seconds)), "result-rows"),
		ui.If(hasMarks && report.Compare == nil, func() ui.Node { return ui.Say("p", "legend", "No partner") }),
		ui.If(hasSimilar, func() ui.Node { return ui.Say("p", "legend similar", grid.Similarly) }),
		ui.If(g.IsBlock(), func() ui.Node { return ui.Button("quiet small", "Copy the cells", func() { s.rows.Copy(g) }) }),
		ui.Say("p", "news", s.rows.News).Attr("role", "status"),
		ui.If(g.Travel() > 0 && g.Sought() == "", func() ui.Node {
			return ui.El("label", "go-to", ui.Text("Go to row"), ui.Input("number", "", func(value string) {
				if row, err := strconv.ParseInt(value, 10, 64); err == nil {
					g.Go(row - 1)
					g.Select(grid.Cell{Row: max(row-1, 0), Column: g.Cursor.Column}, false)
				}
			}).Attr("min", 1))
		}))
}
