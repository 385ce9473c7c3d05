package workspace

import (
	"context"

	"mrjoin/joincore/engine"
)

// The grid's measures, in pixels where not in rows. The style sheet has the same row height.
const (
	RowHeight   = 32
	VisibleRows = 12
	// maxHeight is well under the tallest element that browsers can scroll.
	maxHeight = 8_000_000
	// margin is how many rows are fetched on either side of those shown.
	margin = 60
)

// Grid is a window on a result's rows. It holds only those near the ones shown.
type Grid struct {
	// Keep picks and orders the columns.
	Keep []int
	// First is the top row shown.
	First int64

	workspace *Workspace
	result    *engine.Result
	// rows are those from the one numbered from.
	rows     [][]string
	from     int64
	fetching bool
	jumped   bool
}

func newGrid(w *Workspace, result *engine.Result) *Grid {
	g := &Grid{workspace: w, result: result}
	g.keepAll()
	g.fetch()
	return g
}

func (g *Grid) keepAll() {
	g.Keep = make([]int, len(g.result.Columns))
	for i := range g.Keep {
		g.Keep[i] = i
	}
}

// Len is the number of rows.
func (g *Grid) Len() int64 { return g.result.Report.ResultRows }

// Shown is how many rows are in view.
func (g *Grid) Shown() int64 { return min(g.Len(), VisibleRows) }

// Columns lists the kept columns.
func (g *Grid) Columns() []engine.Column { return g.result.Kept(g.Keep) }

// Row returns all cells of a row, or nil while it is being fetched.
func (g *Grid) Row(number int64) []string {
	if i := number - g.from; i >= 0 && i < int64(len(g.rows)) {
		return g.rows[i]
	}
	return nil
}

// Waiting reports whether the first rows are still on their way.
func (g *Grid) Waiting() bool { return g.fetching && g.rows == nil }

// Travel is how far the grid scrolls. For many rows, a pixel stands for more than its share.
func (g *Grid) Travel() int64 { return min((g.Len()-g.Shown())*RowHeight, maxHeight) }

// Scroll moves to a scroll position.
func (g *Grid) Scroll(top float64) {
	if g.Travel() == 0 || int64(top+0.5) == g.Offset() {
		return
	}
	g.Go(int64(top/float64(g.Travel())*float64(g.Len()-g.Shown()) + 0.5))
	g.jumped = false
}

// Go puts a row at the top, or as near as it can be.
func (g *Grid) Go(row int64) {
	g.First, g.jumped = max(min(row, g.Len()-g.Shown()), 0), true
	g.fetch()
}

// TakeJump reports, once, that Go has moved away from the scroll position.
func (g *Grid) TakeJump() (jumped bool) {
	jumped, g.jumped = g.jumped, false
	return jumped
}

// Compressed reports whether the scroll range is shorter than the rows are.
func (g *Grid) Compressed() bool { return g.Travel() == maxHeight }

// Offset is the scroll position for the top row.
func (g *Grid) Offset() int64 {
	return int64(float64(g.First)/float64(max(g.Len()-g.Shown(), 1))*float64(g.Travel()) + 0.5)
}

// fetch keeps one request under way at most, so that a fast scroll leaves no queue.
func (g *Grid) fetch() {
	if g.fetching || g.Len() == 0 || g.Row(g.First) != nil && g.Row(g.First+g.Shown()-1) != nil {
		return
	}
	g.fetching = true
	from, outcome := max(g.First-margin, 0), g.workspace.Outcome
	count := int(g.First-from) + VisibleRows + margin
	g.workspace.host.Background(func() func() {
		rows, err := g.result.Rows(context.Background(), from, count)
		return func() {
			g.fetching = false
			if err == nil {
				g.rows, g.from = rows, from
				g.fetch()
			} else if now := g.workspace.Outcome; now != nil && (now == outcome || now.Grid == g) {
				g.workspace.Fail(err)
			}
		}
	})
}
