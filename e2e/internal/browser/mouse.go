//go:build !wasm

package browser

import (
	"fmt"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Click waits for an element to be enabled, clicks it with the mouse, and lets the page redraw.
func (p *Page) Click(selector string) { p.T.Helper(); p.click(element(selector + ":not(:disabled)")) }

// Press clicks the first button, summary or label whose text starts so.
func (p *Page) Press(label string) {
	p.T.Helper()
	p.click(`[...document.querySelectorAll("button:not(:disabled), summary, label")].find(e => e.checkVisibility() && e.innerText.startsWith(` + Quote(label) + "))")
}

// PressExactly clicks the button whose first line is just that.
func (p *Page) PressExactly(label string) {
	p.T.Helper()
	p.click(`[...document.querySelectorAll("button:not(:disabled)")].find(e => e.checkVisibility() && e.innerText.split("\n")[0] === ` + Quote(label) + ")")
}

// centreOf is a JavaScript function that scrolls to an element and returns its middle.
const centreOf = `(e => { e.scrollIntoView({block: "center", behavior: "instant"}); const r = e.getBoundingClientRect();
	return [r.x + r.width / 2, r.y + r.height / 2] })`

// aimAt is centreOf for a click. If the element moves first, the click is kept from
// whatever took its place, and clickMissed says so afterwards.
const aimAt = `(e => {
	const point = ` + centreOf + `(e), place = () => JSON.stringify(e.getBoundingClientRect()), aimed = place();
	let landed = false;
	const guard = (event) => {
		landed ||= e.contains(event.target) || place() === aimed;
		if (!landed) { event.preventDefault(); event.stopImmediatePropagation() }
	};
	addEventListener("click", guard, true);
	window.clickMissed = () => { removeEventListener("click", guard, true); return !landed && place() !== aimed };
	return point })`

// click aims again after a miss, as a worker's answer can shift the page at any moment.
func (p *Page) click(expression string) {
	p.T.Helper()
	const tries = 5
	for range tries {
		p.Until(expression)
		point := Eval[[2]float64](p, aimAt+"("+expression+")")
		p.Do(chromedp.MouseClickXY(point[0], point[1]))
		missed := Eval[bool](p, "!!window.clickMissed?.()")
		p.Redraw()
		if !missed {
			return
		}
	}
	p.must(fmt.Errorf("moved away from %d clicks: %s", tries, expression))
}

// Drop drops files on an element, as a drag from the desktop does.
func (p *Page) Drop(selector string, paths ...string) {
	p.T.Helper()
	p.Until(element(selector))
	p.Exec(`window.wasDropped = false; addEventListener("drop", () => { window.wasDropped = true }, {capture: true, once: true})`)
	// A real drag goes on sending events. This one is lost if a redraw replaces the element under it.
	for try := 0; try < 3 && !Eval[bool](p, "window.wasDropped"); try++ {
		point := Eval[[2]float64](p, centreOf+"("+element(selector)+")")
		for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
			_, err := chromedp.Call(p.Ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: point[0], Y: point[1],
				Data: &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}})
			p.must(err)
		}
		p.Redraw()
	}
}
