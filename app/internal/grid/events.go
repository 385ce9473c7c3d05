package grid

import (
	"math"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
)

// listen puts all handlers on the box, as one on each cell would make every scroll bind hundreds.
func (v *View) listen(box ui.Element, g *Grid) ui.Element {
	ui.On(box, "scroll", func(e app.Event) {
		if target := e.Get("target"); v.scrolled == g {
			g.Scroll(target.Get("scrollTop").Float(), target.Get("scrollLeft").Int())
		}
	})
	ui.On(box, "wheel", func(e app.Event) {
		// A pixel of a long grid's scroll bar is many rows.
		if delta := e.Get("deltaY").Float(); g.Compressed() && math.Abs(delta) > math.Abs(e.Get("deltaX").Float()) && !e.Get("shiftKey").Bool() {
			e.PreventDefault()
			g.Go(g.First + int64(math.Copysign(math.Ceil(math.Abs(delta)/RowHeight), delta)))
		}
	})
	ui.On(box, "keydown", func(e app.Event) {
		if v.press(g, e) {
			e.PreventDefault()
		}
	})
	ui.On(box, "mousedown", func(e app.Event) {
		if at, ok := cellAt(e); ok && e.Get("button").Int() == 0 {
			g.Select(at, e.Get("shiftKey").Bool())
			v.dragging, v.News = true, ""
		}
	})
	if v.dragging {
		ui.On(box, "mouseover", func(e app.Event) {
			v.dragging = e.Get("buttons").Int() == 1
			if at, ok := cellAt(e); ok && v.dragging {
				g.Move(at, true)
			}
		})
	}
	return ui.On(box, "click", func(e app.Event) {
		v.dragging = false
		if at, ok := cellAt(e); ok && !e.Get("shiftKey").Bool() {
			g.Select(at, false)
			v.open(g)
		}
	})
}

func cellAt(e app.Event) (at Cell, ok bool) {
	element := e.Get("target").Call("closest", "[aria-colindex]")
	if !element.Truthy() {
		return at, false
	}
	column, _ := strconv.Atoi(element.Call("getAttribute", "aria-colindex").String())
	row, _ := strconv.ParseInt(element.Get("parentNode").Call("getAttribute", "aria-rowindex").String(), 10, 64)
	return Cell{row - 2, column - 2}, true
}

// open does what the cursor's cell is for: a header has a menu, and a row's number follows the row.
func (v *View) open(g *Grid) {
	switch at := g.Cursor; {
	case at.Row == HeaderRow && at.Column >= 0 && v.Menu != nil:
		v.Menu(g.Shown[at.Column], "#"+cursorID)
	case at.Column == NumberColumn && g.Row(at.Row) != nil && v.Follow != nil:
		v.Follow(g.Row(at.Row).Number)
	}
}

// press reports whether the key was the grid's.
func (v *View) press(g *Grid, e app.Event) bool {
	to, far := g.Cursor, e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()
	rows, columns := int64(1), 1
	if far {
		rows, columns = g.Len(), len(g.Shown)
	}
	switch key := e.Get("key").String(); {
	case e.Get("altKey").Bool(): // Alt and an arrow is Back or Forward.
		return false
	case key == "ArrowUp":
		to.Row -= rows
	case key == "ArrowDown":
		to.Row += rows
	case key == "ArrowLeft":
		to.Column -= columns
	case key == "ArrowRight":
		to.Column += columns
	case key == "PageUp":
		to.Row = max(to.Row-g.InView(), 0)
	case key == "PageDown":
		to.Row += g.InView()
	case key == "Home" && far:
		to = Cell{}
	case key == "End" && far:
		to = Cell{g.Len(), len(g.Shown)}
	case key == "Home":
		to.Column = 0
	case key == "End":
		to.Column = len(g.Shown)
	default:
		return v.command(g, key, far)
	}
	g.Move(to, e.Get("shiftKey").Bool())
	v.News = ""
	return true
}

func (v *View) command(g *Grid, key string, withControl bool) bool {
	switch {
	case key == "Enter" || key == " ":
		v.open(g)
	case key == "a" && withControl:
		g.SelectAll()
	case key == "c" && withControl:
		v.Copy(g)
	default:
		return false
	}
	return true
}

// Copy puts the selected cells on the clipboard.
func (v *View) Copy(g *Grid) {
	v.News = "Copying…"
	g.Copy(func(cells, news string) {
		v.News = news
		if news != TooMuchToCopy && !ui.Copy(cells) {
			v.News = "This browser has a clipboard only for pages that come by https."
		}
	})
}

// Settle fits a grid to its box, and moves the scroll bars after a jump that did not
// come from them. g is nil if none is drawn. It reports whether the grid must be drawn again.
func (v *View) Settle(g *Grid) (again bool) {
	box := ui.Document().Call("querySelector", ".grid")
	if g == nil || !box.Truthy() {
		v.scrolled = nil
		return false
	}
	drawnAt := g.Left
	if g == v.scrolled {
		// The event of the user's last scroll may still be on its way.
		g.scrollSideways(box.Get("scrollLeft").Int())
	}
	// The scroll range follows only with the next drawing.
	if g.Fit(int64(box.Get("clientHeight").Int()/RowHeight-1), box.Get("clientWidth").Int()) {
		return true
	}
	if g.TakeJump() || g != v.scrolled {
		box.Set("scrollTop", g.Offset())
		box.Set("scrollLeft", g.Left)
		v.scrolled = g
	}
	g.Left = box.Get("scrollLeft").Int()
	return g.Left != drawnAt
}
