// Package screen asks the browser about its window. Without a browser the
// screen is wide and nothing moves.
package screen

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
)

const narrowQuery = "(max-width: 720px)"

func media(query string) app.Value { return app.Window().Call("matchMedia", query) }

// Narrow reports whether pictures should take their narrow layout.
func Narrow() bool { return app.IsClient && media(narrowQuery).Get("matches").Bool() }

// NarrowHalves reports whether two pictures side by side should take their narrow layout.
func NarrowHalves() bool {
	return app.IsClient && media("(min-width: 1100px) and (max-width: 1759px)").Get("matches").Bool()
}

// BringUp is ScrollTo, if the window is too narrow for a lesson's two columns.
func BringUp(selector string) {
	if app.IsClient && media("(max-width: 1179px)").Get("matches").Bool() {
		ScrollTo(selector)
	}
}

// ScrollTo scrolls an element to the top after the next redraw.
func ScrollTo(selector string) {
	ui.AfterDrawing(func() {
		if element := ui.Document().Call("querySelector", selector); element.Truthy() {
			element.Call("scrollIntoView", map[string]any{"block": "start"})
		}
	})
}

// Still reports whether nothing should play unless the user asks.
func Still() bool {
	return !app.IsClient || media("(prefers-reduced-motion: reduce)").Get("matches").Bool()
}

// Watch calls changed whenever Narrow or Full changes, until stop is called.
func Watch(changed func()) (stop func()) {
	if !app.IsClient {
		return func() {}
	}
	query, listener := media(narrowQuery), app.FuncOf(func(app.Value, []app.Value) any {
		changed()
		return nil
	})
	query.Call("addEventListener", "change", listener)
	ui.Document().Call("addEventListener", "fullscreenchange", listener)
	return func() {
		query.Call("removeEventListener", "change", listener)
		ui.Document().Call("removeEventListener", "fullscreenchange", listener)
		listener.Release()
	}
}

// CanFill reports whether the browser offers a full screen. Some phones do not.
func CanFill() bool { return app.IsClient && ui.Document().Get("fullscreenEnabled").Truthy() }

// Full reports whether something fills the screen.
func Full() bool { return app.IsClient && ui.Document().Get("fullscreenElement").Truthy() }

// ToggleFull fills the screen with the first element that a selector matches, or leaves the full screen.
func ToggleFull(selector string) {
	if Full() {
		ui.Document().Call("exitFullscreen")
	} else {
		ui.Document().Call("querySelector", selector).Call("requestFullscreen")
	}
}
