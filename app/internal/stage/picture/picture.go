// Package picture describes a drawing as plain values, so that one layout
// serves the page, the saved SVG file and the tests.
package picture

import (
	"fmt"
	"slices"
)

// Picture is a drawing in its own units, which are pixels at its natural size.
type Picture struct {
	Width, Height int
	// Label says in words what it shows.
	Label  string
	Shapes []Shape
}

// Shape is an SVG element.
type Shape struct {
	Tag, Class string
	// Attributes alternate names and values. A Paint is resolved when it is drawn.
	Attributes []any
	Text       string
	Children   []Shape
	// At moves a group. The page lets the browser glide it there.
	At *Point
	// Hidden shapes keep their place on the page, so that they can fade in.
	Hidden bool
}

// Point is a place in a picture.
type Point struct{ X, Y int }

// Box is an upright rectangle.
type Box struct{ X, Y, W, H int }

// Right is the x of the right edge.
func (b Box) Right() int { return b.X + b.W }

// Bottom is the y of the lower edge.
func (b Box) Bottom() int { return b.Y + b.H }

// With adds attributes.
func (s Shape) With(attributes ...any) Shape {
	s.Attributes = slices.Concat(s.Attributes, attributes)
	return s
}

// ShownIf hides the shape unless the condition holds.
func (s Shape) ShownIf(condition bool) Shape {
	s.Class, s.Hidden = s.Class+" fades", !condition
	return s
}

// Stroked outlines the shape.
func (s Shape) Stroked(paint Paint, width float64) Shape {
	return s.With("stroke", paint, "stroke-width", width)
}

// Dashed breaks the outline.
func (s Shape) Dashed() Shape { return s.With("stroke-dasharray", "4 4") }

// Group holds shapes.
func Group(children ...Shape) Shape { return Shape{Tag: "g", Children: children} }

// Placed holds shapes whose origin is at a point.
func Placed(at Point, children ...Shape) Shape { return Shape{Tag: "g", At: &at, Children: children} }

// Rect fills a box.
func Rect(b Box, radius int, fill Paint) Shape {
	return Shape{Tag: "rect", Attributes: []any{"x", b.X, "y", b.Y, "width", b.W, "height", b.H, "rx", radius, "fill", fill}}
}

// Path fills an outline that is formatted as by fmt.Sprintf.
func Path(fill Paint, format string, args ...any) Shape {
	return Shape{Tag: "path", Attributes: []any{"d", fmt.Sprintf(format, args...), "fill", fill}}
}

// Curve leaves one point and reaches the other level.
func Curve(from, to Point, paint Paint, width float64) Shape {
	middle := (from.X + to.X) / 2
	return Path(None, "M%d %dC%d %d %d %d %d %d", from.X, from.Y, middle, from.Y, middle, to.Y, to.X, to.Y).Stroked(paint, width)
}

// Tip is the text that a pointer resting on the parent shape brings up.
func Tip(text string) Shape { return Shape{Tag: "title", Text: text} }
