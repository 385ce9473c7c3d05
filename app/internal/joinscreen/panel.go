//go:build js

package joinscreen

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
)

// pressedButton matches the button whose handler is running. Safari gives a clicked button no focus.
const pressedButton = "button:focus, button:hover"

// panel is a menu or a small form, in the page's one dialog. Its draft lives in the closure that draws it.
type panel struct {
	title string
	draw  func() ui.Node
	// plan is the one that it was opened for.
	plan workspace.Plan
	// anchor matches what it opens at. at is that element's box, once it has been measured.
	anchor  string
	at      app.Value
	focused bool
	// hazard is the download that it asks about, or nil.
	hazard *workspace.Hazard
}

// openPanel opens a panel at an element, or in the place of the one that is open.
func (s *Screen) openPanel(title, anchor string, draw func() ui.Node) {
	next := &panel{title: title, draw: draw, plan: s.Plan, anchor: anchor}
	if s.panel != nil {
		next.at = s.panel.at
	}
	s.panel = next
}

// ClosePanel closes the menu or the form that is open, and drops its draft.
func (s *Screen) ClosePanel() {
	if s.panel != nil && s.panel.hazard == s.Hazard {
		s.DropHazard()
	}
	s.panel = nil
}

func (s *Screen) dialog() ui.Node {
	open := s.panel
	dialog := ui.El("dialog", "panel", ui.While(func() bool { return open != nil && s.panel == open }, func() ui.Node {
		return ui.El("div", "panel-body",
			ui.El("div", "panel-head", ui.Say("h2", "", open.title).ID("panel-title"), ui.Icon("close", "Close", s.ClosePanel)),
			ui.El("div", "panel-content", open.draw()))
	})).Attr("aria-labelledby", "panel-title")
	ui.On(dialog, "cancel", func(app.Event) { s.ClosePanel() })
	// Only the backdrop is the dialog itself.
	return ui.On(dialog, "mousedown", func(e app.Event) {
		if e.Get("target").Get("tagName").String() == "DIALOG" {
			s.ClosePanel()
		}
	})
}

func (s *Screen) settleDialog() {
	dialog, p := ui.Document().Call("querySelector", "dialog.panel"), s.panel
	switch {
	case !dialog.Truthy():
	case p == nil:
		dialog.Call("close")
	default:
		if anchor := ui.Document().Call("querySelector", p.anchor); p.at == nil && anchor.Truthy() {
			p.at = anchor.Call("getBoundingClientRect")
		}
		if !dialog.Get("open").Bool() {
			dialog.Call("showModal")
		}
		p.place(dialog)
		if !p.focused {
			p.focused = true
			ui.Focus(".panel-content :is(input, select, button):not(:disabled)")
		}
	}
}

// place puts the dialog under its anchor, or as near as the window allows.
func (p *panel) place(dialog app.Value) {
	const gap = 6
	along := func(property, edge, size, room string) {
		space := ui.Document().Get("documentElement").Get(room).Int() - dialog.Get(size).Int()
		start := space / 2
		if p.at != nil {
			start = p.at.Get(edge).Int()
		}
		dialog.Get("style").Call("setProperty", property, strconv.Itoa(max(min(start, space-gap), gap))+"px")
	}
	along("--across", "left", "offsetWidth", "clientWidth")
	along("--down", "bottom", "offsetHeight", "clientHeight")
}

// menuItem closes its menu and then acts.
func (s *Screen) menuItem(label, more string, act func()) ui.Element {
	return leadingItem(label, more, func() {
		s.ClosePanel()
		act()
	})
}

// leadingItem is a menu's item that leads to another panel.
func leadingItem(label, more string, act func()) ui.Element {
	return ui.Button("item", "", act).Body(ui.Say("span", "", label), ui.If(more != "", func() ui.Node { return ui.Say("span", "fine", more) }))
}

// formEnd has a form's problem, if it has one, and its buttons.
func (s *Screen) formEnd(submit, problem string) ui.Node {
	return ui.El("div", "stack tight",
		ui.If(problem != "", func() ui.Node { return ui.Say("p", "problem", problem).Attr("role", "alert") }),
		ui.El("div", "row end", ui.Button("small", "Cancel", s.ClosePanel), ui.Submit(submit)))
}
