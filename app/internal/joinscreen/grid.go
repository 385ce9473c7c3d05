//go:build js

package joinscreen

import (
	"fmt"
	"math"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

// gridColumns is how many columns are drawn. Downloads have them all.
const gridColumns = 120

func (s *Screen) shownGrid() *workspace.Grid {
	switch {
	case s.Outcome == nil:
		return nil
	case s.view.unmatched != nil:
		return s.Outcome.Unmatched[*s.view.unmatched]
	}
	return s.Outcome.Grid
}

// grid draws only the rows in view. They stick to the top of a box that scrolls over an empty stretch.
func (s *Screen) grid(g *workspace.Grid) ui.Node {
	if g.Len() == 0 {
		return ui.Say("p", "fine", "There are no rows.")
	}
	columns := g.Columns()
	names, keep := engine.Names(columns), g.Keep[:min(len(g.Keep), gridColumns)]
	numberWidth := len(human.Number(g.Len())) + 4
	total := numberWidth
	head := []ui.Node{ui.Style(headerCell("number", "Row"), fmt.Sprintf("width:%dch", numberWidth))}
	for i, column := range keep {
		class := columns[i].Side.String()
		switch {
		case s.view.unmatched != nil:
			class = s.view.unmatched.String()
		case columns[i].Index < 0:
			class = "" // It is worked out, so it has neither table's colour.
		}
		width := min(max(len(names[i]), s.width(g, column), 4), 36) + 4
		head, total = append(head, ui.Style(headerCell(class, names[i]), fmt.Sprintf("width:%dch", width))), total+width
	}
	var rows []ui.Node
	for number := g.First; number < g.First+g.Shown(); number++ {
		rows = append(rows, s.gridRow(g, number, keep))
	}
	box := ui.El("div", "sheet grid",
		ui.Style(ui.El("table", "", ui.El("thead", "", ui.El("tr", "", head...)), ui.El("tbody", "", rows...)), fmt.Sprintf("width:%dch", total)).
			Attr("aria-rowcount", strconv.FormatInt(g.Len()+1, 10)),
		ui.Style(ui.El("div", ""), fmt.Sprintf("height:%dpx", g.Travel())),
	).Attr("tabindex", 0).Attr("role", "group").Attr("aria-label", "Rows")
	ui.Style(ui.TestID(box, "grid"), fmt.Sprintf("--rows:%d", g.Shown()+1))

	position := fmt.Sprintf("Rows %s to %s of %s", human.Number(g.First+1), human.Number(g.First+g.Shown()), human.Number(g.Len()))
	if len(keep) < len(g.Keep) {
		position += fmt.Sprintf(", and the first %d of %s", len(keep), human.Count(len(g.Keep), "column"))
	}
	if s.canFollowRows() {
		position += ". Pick a row’s number to follow its way."
	}
	return ui.El("div", "stack tight", scrolling(box, g), ui.El("div", "row apart", ui.Say("p", "fine", position),
		ui.If(g.Travel() > 0, func() ui.Node {
			return ui.El("label", "go-to fine", ui.Text("Go to row"), ui.Input("number", "", func(value string) {
				if row, err := strconv.ParseInt(value, 10, 64); err == nil {
					g.Go(row - 1)
				}
			}).Attr("min", 1))
		})))
}

func (s *Screen) canFollowRows() bool {
	return s.view.unmatched == nil && s.view.explorer.FollowsRows()
}

// width is a column's longest text among the first rows shown. It is measured once, so that columns stand still.
func (s *Screen) width(g *workspace.Grid, column int) int {
	if first := g.Row(g.First); s.view.widths[g] == nil && first != nil {
		widths := make([]int, len(first))
		for number := g.First; g.Row(number) != nil; number++ {
			for i, cell := range g.Row(number) {
				widths[i] = max(widths[i], len(cell))
			}
		}
		s.view.widths[g] = widths
	}
	if widths := s.view.widths[g]; widths != nil {
		return widths[column]
	}
	return 0
}

func (s *Screen) gridRow(g *workspace.Grid, number int64, keep []int) ui.Node {
	label := ui.Text(human.Number(number + 1))
	if s.canFollowRows() {
		label = ui.Button("quiet", human.Number(number+1), func() {
			s.view.explorer.FollowOutput(number)
			s.reveal = "#how-it-ran"
		}).Attr("aria-label", "Follow row "+human.Number(number+1))
	}
	cells, row := []ui.Node{ui.El("th", "number", label).Attr("scope", "row")}, g.Row(number)
	for _, column := range keep {
		cell := ui.El("td", "")
		if row != nil {
			cell.Body(ui.Text(human.Clip(row[column], 120)))
			if len(row[column]) > 30 {
				cell.Attr("title", human.Clip(row[column], 1000))
			}
		}
		cells = append(cells, cell)
	}
	return ui.El("tr", "", cells...).Attr("aria-rowindex", strconv.FormatInt(number+2, 10))
}

// scrolling moves by rows for the wheel and the keys, since a pixel of a long grid's scroll bar is many rows.
func scrolling(box ui.Element, g *workspace.Grid) ui.Element {
	ui.On(box, "scroll", func(e app.Event) { g.Scroll(e.Get("target").Get("scrollTop").Float()) })
	move := func(e app.Event, rows int64) {
		was := g.First
		g.Go(was + rows)
		if g.First != was {
			e.PreventDefault()
		}
	}
	ui.On(box, "keydown", func(e app.Event) {
		move(e, map[string]int64{"ArrowDown": 1, "ArrowUp": -1, "PageDown": g.Shown(), "PageUp": -g.Shown(), "End": g.Len(), "Home": -g.Len()}[e.Get("key").String()])
	})
	return ui.On(box, "wheel", func(e app.Event) {
		if delta := e.Get("deltaY").Float(); g.Compressed() && math.Abs(delta) > math.Abs(e.Get("deltaX").Float()) && !e.Get("shiftKey").Bool() {
			move(e, int64(math.Copysign(math.Ceil(math.Abs(delta)/workspace.RowHeight), delta)))
		}
	})
}

// settleGrid fits the box to its scroll bars, and moves them after a jump that did not come from them.
func (s *Screen) settleGrid() {
	box := ui.Document().Call("querySelector", ".grid")
	g := s.shownGrid()
	if g == nil || !box.Truthy() {
		return
	}
	// A sideways scroll bar must not cover the last row.
	box.Get("style").Call("setProperty", "--bar", strconv.Itoa(box.Get("offsetHeight").Int()-box.Get("clientHeight").Int()-2)+"px")
	if g.TakeJump() || g != s.view.scrolled {
		box.Set("scrollTop", g.Offset())
		s.view.scrolled = g
	}
}
