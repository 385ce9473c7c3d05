// Package ui is the page's small vocabulary over go-app. It builds every
// element with app.Elem, which keeps the wasm small, and it puts users' text
// only into text nodes and attributes, where it stays text.
package ui

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Node is anything that can be drawn, and Element an HTML or SVG element.
type (
	Node    = app.UI
	Element = app.HTMLElem
)

// Document is the browser's document.
func Document() app.Value { return app.Window().Get("document") }

// El makes an HTML element.
func El(tag, class string, children ...Node) Element {
	return app.Elem(tag).Class(class).Body(children...)
}

// Say makes an HTML element that holds text.
func Say(tag, class, text string) Element { return El(tag, class, Text(text)) }

// Text makes a text node.
func Text(text string) Node { return app.Text(text) }

// SVG makes an SVG element. attributes alternate names and values.
func SVG(tag, class string, attributes ...any) Element {
	element := app.Elem(tag).XMLNS("http://www.w3.org/2000/svg").Class(class)
	for i := 0; i+1 < len(attributes); i += 2 {
		element.Attr(attributes[i].(string), attributes[i+1])
	}
	return element
}

// If draws a node, or holds its place: go-app matches children by position, and
// a sibling that moved would lose its focus and its scroll.
func If(condition bool, draw func() Node) Node {
	if condition {
		return draw()
	}
	return Text("")
}

// Each draws a node for every item.
func Each[T any](items []T, draw func(int, T) Node) []Node {
	nodes := make([]Node, len(items))
	for i, item := range items {
		nodes[i] = draw(i, item)
	}
	return nodes
}

// bindings makes each handler new to go-app, which would otherwise keep an old closure of the same code.
var bindings int

// guard is the condition of the While that is being drawn.
var guard = func() bool { return true }

// On handles an event on the page's loop. The page is redrawn afterwards.
func On(element Element, event string, handle func(app.Event)) Element {
	bindings++
	holds := guard
	return element.On(event, func(_ app.Context, e app.Event) {
		if holds() {
			handle(e)
		}
	}, app.EventScope(bindings))
}

// While draws a node whose handlers run only while a condition holds. A node
// stays on the page for a frame after its state has gone, and can be clicked.
func While(holds func() bool, draw func() Node) Node {
	outer := guard
	defer func() { guard = outer }()
	guard = func() bool { return outer() && holds() }
	return If(holds(), draw)
}

// TestID names an element for outside checks.
func TestID(element Element, id string) Element { return element.Attr("data-testid", id) }

// Style sets CSS declarations. The content security policy forbids the style
// attribute, so Settle applies them through the CSSOM.
func Style(element Element, declarations string) Element {
	return element.Attr("data-style", declarations)
}

// Checked sets whether a box is ticked. go-app would miss a click that the state did not follow, so Settle does it.
func Checked(element Element, on bool) Element { return element.Attr("data-checked", on) }

// Settle finishes a redraw; see Style, Value, Select and Checked.
func Settle() {
	app.Window().Call("mrjoinSettle")
	settleBoxes()
	then := afterDrawing
	afterDrawing = nil
	if then != nil {
		then()
	}
}

var afterDrawing func()

// AfterDrawing has the next Settle do something. It replaces what was asked for before.
func AfterDrawing(do func()) { afterDrawing = do }
