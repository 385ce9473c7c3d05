// Package grid is a window on a result's rows, in plain Go: which rows and
// columns are in view, the search, and the selection. It holds only the rows
// near those in view. All its methods are for the page's loop.
package grid

import (
	"context"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/engine"
)

// The grid's measures, in pixels where not in rows. The style sheet has the same row height.
const (
	RowHeight = 28
	// maxHeight is well under the tallest element that browsers can scroll.
	maxHeight = 8_000_000
	// margin is how many rows are fetched on either side of those in view.
	margin = 60
	// fetchCells bounds that margin for a table of thousands of columns.
	fetchCells = 40_000
)

// Grid shows a result, which it does not own.
type Grid struct {
	Heading *engine.Heading
	// Kept picks and orders the columns, and Shown is those less the ones that are folded into another.
	Kept, Shown []int
	// Key is the column that stays in view, or -1.
	Key      int
	Unfolded bool
	// Sentences lists the columns that are there to be read to their end, however wide that makes them.
	Sentences []int
	// First is the top row in view, and Left how far the columns are scrolled.
	First int64
	Left  int
	Selection

	host   *host.Host
	result *engine.RowSet
	fail   func(error)
	// room is how many rows fit, and width how many pixels.
	room  int64
	width int
	// rows are those from the one numbered from.
	rows     []engine.Row
	from     int64
	fetching host.Errand
	copying  host.Errand
	search   search
	measures []measure
	// newOf has the new version of each folded column.
	newOf map[int]int
	// jumped and jumpedSideways say that the scroll bars have yet to follow.
	jumped, jumpedSideways bool
	// opening has the columns that stay in view while the grid finds its size, until the user moves.
	opening []int
	// warned says that fail has been told of marks that cannot be had.
	warned bool
}

// New returns a grid without columns: see Show. fail is told of rows that cannot be read or marked.
func New(h *host.Host, result *engine.RowSet, fail func(error)) *Grid {
	g := &Grid{Heading: result.Heading(), host: h, result: result, fail: fail, room: 30, width: 1600}
	g.fetch()
	return g
}

// Show picks the columns. A search is made again, as it looks only in those.
func (g *Grid) Show(columns []int, key int) {
	g.Kept = columns
	g.Key = key
	g.opening = nil
	g.fold()
	if len(g.rows) > 0 {
		g.measure(g.rows)
	}
	g.keepSelectionInside()
	if g.search.text != "" {
		g.startSearch()
	}
}

// Succeed takes over the search, the size and the place among the columns of the grid that this one replaces.
func (g *Grid) Succeed(old *Grid) {
	g.Left = old.Left
	g.jumpedSideways = true
	g.Unfold(old.Unfolded)
	g.Fit(old.room, old.width)
	g.Select(Cell{Row: min(old.Cursor.Row, 0), Column: old.Cursor.Column}, false)
	g.Search(old.search.typed)
}

// Close stops the grid's work.
func (g *Grid) Close() {
	g.endSearch()
	g.fetching.Stop()
}

// Fit says how many rows and how many pixels across there is room for. It reports whether that is news.
func (g *Grid) Fit(rows int64, width int) bool {
	rows = max(rows, 1)
	if rows == g.room && width == g.width {
		return false
	}
	g.room, g.width = rows, width
	g.Go(g.First)
	g.keepOpeningInView()
	return true
}

// Total is the number of rows without a search.
func (g *Grid) Total() int64 { return g.result.Count }

// Len is the number of rows that the grid has. During a search, they are the hits so far.
func (g *Grid) Len() int64 {
	switch {
	case g.search.text == "":
		return g.Total()
	case g.search.found != nil:
		return g.search.found.Count
	}
	return int64(len(g.rows))
}

// InView is how many rows are in view.
func (g *Grid) InView() int64 { return min(g.Len(), g.room) }

// Row returns one of the grid's rows, or nil while it is being fetched.
func (g *Grid) Row(place int64) *engine.Row {
	if i := place - g.from; i >= 0 && i < int64(len(g.rows)) {
		return &g.rows[i]
	}
	return nil
}

// Travel is how far the grid scrolls. For many rows, a pixel stands for more than its share.
func (g *Grid) Travel() int64 { return min((g.Len()-g.InView())*RowHeight, maxHeight) }

// Compressed reports whether the scroll range is shorter than the rows are.
func (g *Grid) Compressed() bool { return g.Travel() == maxHeight }

// Offset is the scroll position for the top row.
func (g *Grid) Offset() int64 {
	return int64(float64(g.First)/float64(max(g.Len()-g.InView(), 1))*float64(g.Travel()) + 0.5)
}

// Scroll follows the scroll bars, unless they have yet to follow a jump.
func (g *Grid) Scroll(top float64, left int) {
	g.scrollSideways(left)
	if !g.jumped && g.Travel() > 0 && int64(top+0.5) != g.Offset() {
		g.Go(int64(top/float64(g.Travel())*float64(g.Len()-g.InView()) + 0.5))
		g.jumped = false
	}
}

func (g *Grid) scrollSideways(left int) {
	if !g.jumpedSideways && left != g.Left {
		g.Left = left
		g.opening = nil
	}
}

// Go puts a row at the top, or as near as it can be.
func (g *Grid) Go(row int64) {
	g.First, g.jumped = max(min(row, g.Len()-g.InView()), 0), true
	g.fetch()
}

// TakeJump reports, once, that the grid has moved away from its scroll bars.
func (g *Grid) TakeJump() (jumped bool) {
	jumped = g.jumped || g.jumpedSideways
	g.jumped = false
	g.jumpedSideways = false
	return jumped
}

type reader func(ctx context.Context, first int64, count int) ([]engine.Row, error)

func (g *Grid) reader() reader {
	if found := g.search.found; found != nil {
		return found.Window
	}
	return g.result.Window
}

// fetch keeps one request under way at most, so that a fast scroll leaves no queue.
func (g *Grid) fetch() {
	// The row below those in view shows in part.
	hasRows := g.Row(g.First) != nil && g.Row(min(g.First+g.InView(), g.Len()-1)) != nil
	if g.fetching.Busy() || g.Searching() || g.Len() == 0 || hasRows {
		return
	}
	spare := int64(min(margin, fetchCells/len(g.Heading.Columns)))
	from, read := max(g.First-spare, 0), g.reader()
	count := int(g.First - from + g.room + 1 + spare)
	g.fetching.Start(g.host, func(ctx context.Context) (keep, drop func()) {
		rows, err := read(ctx, from, count)
		return func() {
			if err != nil {
				g.fail(err)
				return
			}
			g.take(rows, from)
			g.fetch()
		}, nil
	})
}

func (g *Grid) take(rows []engine.Row, from int64) {
	g.rows, g.from = rows, from
	if len(rows) > 0 {
		g.measure(rows)
		g.keepOpeningInView()
	}
	for _, row := range rows {
		if row.Unmarked != nil && !g.warned {
			g.warned = true
			g.fail(row.Unmarked)
		}
	}
}
