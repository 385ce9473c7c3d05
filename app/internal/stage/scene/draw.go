package scene

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/app/internal/stage/picture"
)

// PickAttribute holds, on each chip, the indexes of the rows that it stands for.
const PickAttribute = "data-rows"

// Picture draws the scene.
func (s *Scene) Picture() picture.Picture {
	var shapes []picture.Shape
	for _, p := range s.panels {
		shapes = append(shapes, drawPanel(p))
	}
	for _, r := range s.ribbons {
		shapes = append(shapes, s.drawRibbon(r))
	}
	for _, b := range s.bars {
		shapes = append(shapes, s.drawBar(b))
	}
	for _, w := range s.wires {
		shapes = append(shapes, s.drawWire(w))
	}
	shapes = append(shapes, s.labels...)
	for _, c := range s.chips {
		shapes = append(shapes, s.drawChip(c))
	}
	width, origin := s.columns[len(s.columns)-1].Right(), picture.Point{X: 1}
	if s.view.Narrow {
		width, origin.X = 2*narrowColumn+narrowGap, 1-s.columns[s.pan].X
	}
	camera := picture.Placed(origin, shapes...)
	camera.Class = "glides"
	return picture.Picture{Width: width + 2, Height: s.height + 2, Label: s.frame.Sentence, Shapes: []picture.Shape{camera}}
}

func drawPanel(p panel) picture.Shape {
	frame := picture.Rect(p.Box, 8, picture.Sunk).Stroked(picture.Line, 1)
	if p.busy {
		frame = picture.Rect(p.Box, 8, picture.Sunk).Stroked(picture.Accent, 1.5)
	}
	const inset = padding + 2
	note, room := "", p.W-3*inset
	for _, note = range p.notes {
		if picture.Title.Width(p.title)+picture.Note.Width(note) <= room {
			break
		}
	}
	title := picture.Title.Fit(p.title, room-picture.Note.Width(note))
	return picture.Group(frame, picture.Title.Write(p.X+inset, p.Y+17, picture.Ink, title),
		picture.Note.Write(p.Right()-inset, p.Y+17, picture.Soft, note).Ending()).ShownIf(!p.hidden)
}

// followed reports whether rows lie on the way that is followed. A result row
// does if it holds all the followed rows, and an input row if it is one.
func (s *Scene) followed(rows []int) bool {
	among := func(some, all []int) bool {
		return len(some) > 0 && !slices.ContainsFunc(some, func(i int) bool { return !slices.Contains(all, i) })
	}
	return among(rows, s.view.Followed) || among(s.view.Followed, rows)
}

func (s *Scene) drawWire(w wire) picture.Shape {
	width, opacity := 1.25, 0.45
	if following := len(s.view.Followed) > 0; s.followed(w.rows) || w.lit && !following {
		width, opacity = 2.25, 1
	} else if following {
		opacity = 0.12
	}
	from, to := picture.Point{X: w.from.Right(), Y: w.from.Y + chipHeight/2}, picture.Point{X: w.to.X, Y: w.to.Y + chipHeight/2}
	return picture.Curve(from, to, picture.KeyPaint(w.key), width).With("stroke-opacity", opacity).ShownIf(!w.hidden)
}

// legible leaves out most cells of a wide row, as a few letters of each would tell nothing.
func (c *chip) legible(room int) (cells []string) {
	const leastWidth = 50
	if c.telling == nil || len(c.cells)*leastWidth <= room || picture.Data.Width(strings.Join(c.cells, c.separator)) <= room {
		return c.cells
	}
	for i, cell := range c.cells {
		if slices.Contains(c.telling, i) {
			cells = append(cells, cell)
		} else if slices.Contains(c.telling, i-1) {
			cells = append(cells, "…")
		}
	}
	return cells
}

// drawChip gives right rows round ends, so that the sides differ without colour.
func (s *Scene) drawChip(c chip) picture.Shape {
	if len(s.view.Followed) > 0 {
		c.lit = s.followed(c.rows)
		c.spent = !c.lit
	}
	box, radius := picture.Box{W: c.W, H: c.H}, 3
	if c.round {
		radius = chipHeight / 2
	}
	paint := picture.KeyPaint(c.key)
	edge, ink, width, tint := paint, picture.Ink, 1.0, 0.13
	if c.lit {
		width, tint = 2.25, 0.26
	} else if c.spent {
		edge, ink, tint = picture.Line, picture.Soft, 0
	}
	badge := ""
	if c.badge != "" {
		badge = "→" + c.badge
	}
	// Narrower letters hide less than an ellipsis does.
	room := c.W - textStart - textEnd - picture.Data.Width(badge)
	text := picture.Data.Write(textStart, 14, ink, picture.Data.FitCells(c.legible(room*4/3), c.separator, room*4/3))
	if picture.Data.Width(text.Text) > room {
		text = text.With("textLength", room, "lengthAdjust", "spacingAndGlyphs")
	}
	shape := picture.Placed(picture.Point{X: c.X, Y: c.Y},
		picture.Tip(strings.Join(c.cells, c.separator)),
		picture.Rect(box, radius, picture.Card),
		picture.Rect(box, radius, paint).With("fill-opacity", tint).Stroked(edge, width),
		picture.KeyMark(c.key, picture.Point{X: 11, Y: chipHeight / 2}),
		text,
		picture.Data.Write(c.W-textEnd, 14, ink, badge).Ending().With("font-weight", 700))
	shape.Class = "chip glides"
	return shape.With(PickAttribute, strings.Trim(fmt.Sprint(c.rows), "[]")).ShownIf(!c.hidden)
}
