package result

import (
	"fmt"
	"strconv"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/runner"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// hiddenOfPicked says which columns the rows behind a count lack, or have only on request.
func (v *View) hiddenOfPicked() ui.Node {
	picked := v.outcome().Picked
	class, text, label := "notice", "Hidden as in the result, and left out of the download: ", "Show hidden columns"
	if picked.Revealed {
		class, text, label = "notice warn", "Hidden in the result, but shown here and in the download: ", "Hide them again"
	}
	reveal := !picked.Revealed
	row := ui.El("div", "row apart", ui.Say("p", "", text+picked.Hidden+"."), ui.Button("small", label, func() { picked.Reveal(reveal) }))
	return ui.TestID(ui.El("div", class+" compact hidden-columns", row), "hidden-columns").Attr("role", "status")
}

func (v *View) gridTools() ui.Node {
	o := v.outcome()
	g := o.ShownGrid()
	hasColumns := g != nil && len(g.Kept) > 0
	return ui.El("div", "grid-tools",
		ui.If(o.Picked != nil, func() ui.Node {
			return ui.El("div", "row picked", ui.Button("small back", "Back to the result", o.Unpick), ui.Say("h2", "", countTitle(o)))
		}),
		ui.If(hasColumns, func() ui.Node { return ui.TestID(ui.SearchBox("Search all rows", g.Typed(), g.Search), "search") }),
		ui.If(g != nil, func() ui.Node { return v.rowCount(g) }),
		ui.If(g != nil && (o.Picked != nil || g.Sought() != "" || v.bench.At != document.Point{}) && v.bench.Runs.HasRows(), func() ui.Node {
			const noRows = "There are no rows to save yet"
			hasNone := !hasColumns || g.Searching() || g.Len() == 0
			download := ui.Button("small", "Download these rows", func() { v.saving.Shown("") })
			return ui.El("div", "row", ui.TestID(ui.OffIf(download, hasNone, noRows), "download-unmatched"),
				ui.OffIf(ui.Button("quiet small opens", "Other formats", v.saving.OpenFormatsOfShown), hasNone, noRows))
		}),
		ui.If(g != nil && g.CanFold(), func() ui.Node { return ui.Check("Old and new in columns of their own", g.Unfolded, g.Unfold) }),
		ui.If(o.Picked == nil, func() ui.Node {
			pick := ui.Button("quiet small opens end", "Columns", func() { v.forms.Add(v.bench.Rows(), spec.KeepStep) })
			return ui.OffIf(pick, v.bench.Rows().Unhidden().Heading() == nil, "The columns are not known yet")
		}),
	)
}

// rowCount has no number while that could still change.
func (v *View) rowCount(g *grid.Grid) ui.Node {
	text := human.Count(g.Total(), "row")
	switch {
	case !v.bench.Runs.HasRows():
		text = ""
	case g.Searching():
		text = "Counting…"
	case g.Sought() != "":
		text = human.Number(g.Len()) + " of " + text
	}
	return ui.TestID(ui.Say("p", "row-count", text).Attr("role", "status"), "shown-rows")
}

func (v *View) shownRows() ui.Node {
	g := v.outcome().ShownGrid()
	if g == nil {
		return ui.Say("p", "no-rows", "Finding the rows…").Attr("role", "status")
	}
	if len(g.Kept) == 0 {
		return ui.Say("p", "no-rows", "All columns of these rows are hidden.")
	}
	v.dressGrid(g)
	nothing := "There are no rows."
	switch {
	case g.Searching():
		nothing = "Searching…"
	case g.Sought() != "":
		nothing = "No row holds " + human.Quote(g.Sought()) + " in the columns that are shown."
	}
	return ui.El("div", "grid-frame",
		ui.While(func() bool { return v.outcome().ShownGrid() == g }, func() ui.Node { return v.rows.Render(g) }),
		ui.If(g.Len() == 0, func() ui.Node { return ui.Say("p", "no-rows", nothing) }),
	).Attr("aria-disabled", strconv.FormatBool(!v.bench.Runs.HasRows()))
}

func (v *View) gridStatus() ui.Node {
	g, report := v.outcome().ShownGrid(), &v.outcome().Result.Report
	if g == nil {
		return ui.El("div", "grid-status")
	}
	hasMarks, hasSimilar := false, false
	for place := g.First; place < g.First+g.InView(); place++ {
		hasMarks = hasMarks || g.Row(place) != nil && len(g.Row(place).Lacks) > 0
		hasSimilar = hasSimilar || g.Row(place) != nil && v.rows.IsSimilar(g.Row(place))
	}
	return ui.El("div", "grid-status",
		ui.TestID(ui.Say("p", "", fmt.Sprintf("Result: %s in %.2f s", human.Count(report.ResultRows, "row"), report.Seconds)), "result-rows"),
		ui.If(hasMarks && report.Compare == nil, func() ui.Node { return ui.Say("p", "legend", "No partner") }),
		ui.If(hasSimilar, func() ui.Node { return ui.Say("p", "legend similar", grid.Similarly) }),
		ui.If(g.IsBlock(), func() ui.Node { return ui.Button("quiet small", "Copy the cells", func() { v.rows.Copy(g) }) }),
		ui.Say("p", "news", v.rows.News).Attr("role", "status"),
		ui.If(g.Travel() > 0 && g.Sought() == "", func() ui.Node {
			return ui.El("label", "go-to", ui.Text("Go to row"), ui.Input("number", "", func(value string) {
				if row, err := strconv.ParseInt(value, 10, 64); err == nil {
					g.Go(row - 1)
					g.Select(grid.Cell{Row: max(row-1, 0), Column: g.Cursor.Column}, false)
				}
			}).Attr("min", 1))
		}))
}

var countedRows = map[engine.Among]string{engine.Matched: "Matched rows", engine.Explained: "Unmatched rows",
	engine.BlankKeys: "Rows with a blank key", engine.RepeatedKeys: "Rows with a repeated key"}

func countTitle(o *runner.Outcome) string {
	return countedRows[o.Picked.Among] + " in " + o.Step(o.Picked.Join).Table(o.Picked.Side).Name
}
