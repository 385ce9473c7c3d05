package ui

import (
	"unicode/utf16"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Caret is the place in an event's box, in bytes of its text.
func Caret(event app.Event, text string) int {
	units := utf16.Encode([]rune(text))
	return len(string(utf16.Decode(units[:min(event.Get("target").Get("selectionStart").Int(), len(units))])))
}

// PlaceCaretSoon puts the keyboard after the start of a box's text, once the next redraw has given it that.
func PlaceCaretSoon(selector, start string) {
	AfterDrawing(func() {
		if box := Document().Call("querySelector", selector); box.Truthy() {
			at := len(utf16.Encode([]rune(start)))
			box.Call("focus")
			box.Call("setSelectionRange", at, at)
		}
	})
}
