package ui

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// box is an input or a textarea that Value gives its text.
type box struct {
	entry
	element app.Value
}

// boxes are those of the last redraw.
var boxes []*box

func boxOf(element app.Value) *box {
	if i := slices.IndexFunc(boxes, func(b *box) bool { return b.element.Equal(element) }); i >= 0 {
		return boxes[i]
	}
	return nil
}

// Value sets what an input or a textarea shows. Settle does it, as go-app would write over what is being typed.
func Value(element Element, value string) Element {
	// The brackets keep go-app from trimming the attribute, or dropping an empty one.
	return element.Attr("data-value", "["+value+"]")
}

// Entered is the value of an event's control. Handlers take it from here, as Settle spares a typed text until then.
func Entered(event app.Event) string {
	target := event.Get("target")
	text := target.Get("value").String()
	if b := boxOf(target); b != nil {
		b.read(text, event.Get("type").String() == "input")
	}
	return text
}

func settleBoxes() {
	elements := Document().Call("querySelectorAll", "[data-value]")
	focused := Document().Get("activeElement")
	drawn := make([]*box, elements.Length())
	for i := range drawn {
		drawn[i] = settleBox(elements.Index(i), focused)
	}
	boxes = drawn
}

func settleBox(element, focused app.Value) *box {
	bracketed := element.Call("getAttribute", "data-value").String()
	wanted := bracketed[1 : len(bracketed)-1]
	shown := element.Get("value").String()
	b := boxOf(element)
	if b == nil {
		b = &box{element: element, entry: entry{held: wanted}}
	} else if !b.draw(wanted, shown, element.Equal(focused)) {
		return b
	}
	if shown != wanted {
		element.Set("value", wanted)
	}
	// The browser may have changed it: line ends, or a number out of range.
	b.seen = element.Get("value").String()
	return b
}
