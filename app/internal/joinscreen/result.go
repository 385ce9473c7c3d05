//go:build js

package joinscreen

import (
	"fmt"
	"slices"
	"strconv"

	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

func (s *Screen) resultView() ui.Node {
	class := "result"
	if !s.HasResult() {
		class += " outdated"
	}
	return ui.El("section", class,
		s.whileOutcome(func() ui.Node { return ui.If(s.HasResult() && s.Outcome.Picked == nil, s.hints) }),
		s.whileOutcome(s.gridTools),
		ui.El("div", "grid-room",
			s.whileOutcome(s.shownRows),
			ui.If(s.Run != nil, s.progress),
			ui.If(s.Run == nil && !s.HasResult() && !s.Plan.Waiting(), s.outdatedNotice)),
		s.whileOutcome(s.gridStatus),
	).ID("result").Attr("tabindex", -1).Attr("aria-label", "Result")
}

func (s *Screen) outdatedNotice() ui.Node {
	return ui.El("div", "card row floating", ui.Say("p", "", "These rows are from before the last change."),
		ui.Disabled(ui.Button("primary small", "Join again", s.Join), !s.Plan.Ready()),
		ui.Disabled(ui.Button("small", "Undo the change", s.Undo), !s.CanUndo()))
}

func (s *Screen) gridTools() ui.Node {
	o := s.Outcome
	g, last := o.ShownGrid(), len(s.Plan.Joins)-1
	return ui.El("div", "grid-tools",
		ui.If(o.Picked != nil, func() ui.Node {
			return ui.El("div", "row picked", ui.Button("small back", "Back to the result", o.Unpick), ui.Say("h2", "", s.countTitle(o.Picked.Count)))
		}),
		ui.If(g != nil, func() ui.Node { return ui.TestID(ui.SearchBox("Search all rows", g.Typed(), g.Search), "search") }),
		ui.If(g != nil, func() ui.Node { return s.rowCount(g) }),
		ui.If(g != nil && (o.Picked != nil || g.Sought() != "") && s.HasResult(), func() ui.Node {
			return ui.TestID(ui.Disabled(ui.Button("small", "Download these rows", s.DownloadShown), g.Searching() || g.Len() == 0), "download-unmatched")
		}),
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
		ui.If(g.Len() == 0, func() ui.Node { return ui.Say("p", "no-rows", nothing) }))
}

// dressGrid tells the grid what the steps make of its columns and rows.
func (s *Screen) dressGrid(g *grid.Grid) {
	o, v := s.Outcome, &s.rows
	v.Menu, v.Follow, v.Lacking = nil, nil, s.lacking
	v.IsMissing = func(column int, lacks []engine.StepSide) bool {
		from := g.Heading.Columns[column]
		return from.Index >= 0 && column != g.Key && slices.Contains(lacks, engine.StepSide{Step: len(o.Result.Report.Steps) - 1, Side: from.Side})
	}
	if picked := o.Picked; picked != nil {
		v.Header = func(int) (class, sorted string) { return picked.Side.String(), "" }
		return
	}
	v.Header = func(column int) (class, sorted string) { return s.headerLook(g.Heading.Columns[column]) }
	if !s.HasResult() {
		return
	}
	v.Menu = func(column int, at string) { s.openColumnMenu(g, column, at) }
	// The explorer waits for the first rows, which come first.
	if g.Row(g.First) != nil && s.exploring().FollowsRows() {
		v.Follow = func(row int64) {
			s.Show(workspace.HowView)
			s.exploring().FollowOutput(row)
			s.reveal = "#how-it-ran"
		}
	}
}

func (s *Screen) headerLook(column engine.Column) (class, sorted string) {
	last := s.Plan.Last()
	// One that is worked out has neither table's colour.
	if column.Index >= 0 {
		class = column.Side.String()
	}
	if at := last.Joined.Index(column.Ref); slices.ContainsFunc(last.Options.Where, func(test spec.Test) bool { return last.Joined.Index(test.Column) == at }) && at >= 0 {
		class += " filtered"
	}
	for _, key := range last.Options.Sort {
		if at := last.Final.Index(column.Ref); at >= 0 && last.Final.Index(key.Column) == at {
			sorted = map[bool]string{false: "ascending", true: "descending"}[key.Descending]
		}
	}
	return class, sorted
}

func (s *Screen) lacking(lacks []engine.StepSide) string {
	var names []string
	for _, lack := range lacks {
		names = append(names, s.Outcome.Step(lack.Step).Table(lack.Side).Name)
	}
	return "No partner in " + human.List(names)
}

func (s *Screen) gridStatus() ui.Node {
	g, report := s.Outcome.ShownGrid(), &s.Outcome.Result.Report
	if g == nil {
		return ui.El("div", "grid-status")
	}
	hasMarks := false
	for place := g.First; place < g.First+g.InView(); place++ {
		hasMarks = hasMarks || g.Row(place) != nil && len(g.Row(place).Lacks) > 0
	}
	return ui.El("div", "grid-status",
		ui.TestID(ui.Say("p", "", fmt.Sprintf("%s in %.2f s", human.Count(report.ResultRows, "row"), report.Seconds)), "result-rows"),
		ui.If(hasMarks, func() ui.Node { return ui.Say("p", "legend", "No partner") }),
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

func (s *Screen) exploring() *stage.Explorer {
	if s.explorer == nil {
		s.explorer = stage.NewExplorer(s.host, s.Outcome.Result)
	}
	return s.explorer
}

func (s *Screen) howView() ui.Node {
	return ui.El("section", "view stack", ui.Say("h2", "spoken", "How it ran"),
		ui.If(!s.HasResult(), func() ui.Node { return ui.Say("p", "notice compact", "This is the run from before the last change.") }),
		s.whileOutcome(func() ui.Node { return ui.El("div", "card", s.exploring().Render()) }),
	).ID("how-it-ran").Attr("tabindex", -1).Attr("aria-label", "How it ran")
}
