package ui

import "github.com/maxence-charriere/go-app/v10/pkg/app"

const controls = `a[href], button, summary, input, select, textarea, [tabindex]`

// Focus moves the keyboard to the first element that a selector matches, if there is one.
func Focus(selector string) {
	if element := Document().Call("querySelector", selector); element.Truthy() {
		element.Call("focus")
	}
}

// HoldFocus comes before a redraw, and restore after it. If the redraw removed or disabled the
// control that the keyboard was on, the focus goes to the nearest one before it that is left.
func HoldFocus() (restore func()) {
	held := Document().Call("querySelector", ":focus-visible")
	if !held.Truthy() {
		return func() {}
	}
	before := Document().Call("querySelectorAll", controls)
	return func() {
		if focusIsUsable() {
			return
		}
		i := app.Window().Get("Array").Get("prototype").Get("indexOf").Call("call", before, held).Int()
		// A control that is gone, hidden or disabled ignores the call.
		for ; i >= 0 && !focusIsUsable(); i-- {
			before.Index(i).Call("focus")
		}
	}
}

func focusIsUsable() bool {
	return Document().Get("activeElement").Call("matches", ":not(body, :disabled)").Bool()
}

// awaitedFocus is what FocusSoon was last given.
var awaitedFocus string

// FocusSoon is Focus for an element that the next redraw brings.
func FocusSoon(selector string) { awaitedFocus = selector }

// CatchFocusSoon is for a control that goes when it is left. A redraw in the midst of that move would leave the keyboard nowhere.
func CatchFocusSoon(selector string) {
	AfterDrawing(func() {
		if !focusIsUsable() {
			Focus(selector)
		}
	})
}

// SettleFocus carries out FocusSoon. It comes after a redraw, once any dialog has been opened or closed.
func SettleFocus() {
	if awaitedFocus != "" {
		Focus(awaitedFocus)
		awaitedFocus = ""
	}
}
