// Package panel is the page's one dialog, for menus and small forms.
package panel

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/kit"
)

// PressedButton matches the button whose handler is running. Safari gives a clicked button no focus.
const PressedButton = "button:focus, button:hover"

// Panel shows one thing at a time. The zero Panel is closed.
type Panel struct{ open *content }

// content is a menu or a form. Its draft lives in the closure that draws it.
type content struct {
	title string
	draw  func() ui.Node
	// help is "" if the manual has nothing on it.
	help topic.Topic
	// anchor matches what it opens at. at is that element's box, once it has been measured.
	anchor    string
	at        app.Value
	isFocused bool
	// closed may be nil.
	closed func()
}

// Open shows something at an element, or in the place of what is open.
func (p *Panel) Open(title, anchor string, draw func() ui.Node) {
	next := &content{title: title, draw: draw, anchor: anchor}
	if p.open != nil {
		next.at = p.open.at
	}
	p.open = next
}

// LinkTo gives what is open now a link to its paragraph in the manual.
func (p *Panel) LinkTo(help topic.Topic) { p.open.help = help }

// OnClose has something done when what is open now is closed.
func (p *Panel) OnClose(closed func()) { p.open.closed = closed }

// StartAt puts the keyboard on another control than the first.
func (p *Panel) StartAt(selector string) {
	p.open.isFocused = true
	ui.FocusSoon(".panel-content " + selector)
}

// IsOpen reports whether anything is shown.
func (p *Panel) IsOpen() bool { return p.open != nil }

// Close drops the draft.
func (p *Panel) Close() {
	was := p.open
	p.open = nil
	if was != nil && was.closed != nil {
		was.closed()
	}
}

// Render draws the dialog.
func (p *Panel) Render() ui.Node {
	open := p.open
	dialog := ui.El("dialog", "panel", ui.While(func() bool { return open != nil && p.open == open }, func() ui.Node {
		return ui.El("div", "panel-body",
			ui.El("div", "panel-head", ui.Say("h2", "", open.title).ID("panel-title"),
				ui.If(open.help != "", func() ui.Node { return kit.HelpMark("this", open.help) }), ui.Icon("close", "Close", p.Close)),
			ui.El("div", "panel-content", open.draw()))
	})).Attr("aria-labelledby", "panel-title")
	ui.On(dialog, "cancel", func(app.Event) { p.Close() })
	return ui.OnBackdrop(dialog, p.Close)
}

// Settle opens, places or closes the drawn dialog.
func (p *Panel) Settle() {
	dialog, open := ui.Document().Call("querySelector", "dialog.panel"), p.open
	switch {
	case !dialog.Truthy():
	case open == nil:
		dialog.Call("close")
	default:
		if anchor := ui.Document().Call("querySelector", open.anchor); open.at == nil && anchor.Truthy() {
			open.at = anchor.Call("getBoundingClientRect")
		}
		if !dialog.Get("open").Bool() {
			dialog.Call("showModal")
		}
		open.place(dialog)
		if !open.isFocused {
			open.isFocused = true
			ui.Focus(".panel-content :is(input, select, button):not(:disabled)")
		}
	}
}

// place puts the dialog under its anchor, or as near as the window allows.
func (p *content) place(dialog app.Value) {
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

// Item is a menu's. It closes the menu and then acts.
func (p *Panel) Item(label, more string, act func()) ui.Element {
	return LeadingItem(label, more, func() {
		p.Close()
		act()
	})
}

// LeadingItem is one that opens something else in the menu's place.
func LeadingItem(label, more string, act func()) ui.Element {
	return ui.Button("item", "", act).Body(ui.Say("span", "", label), ui.If(more != "", func() ui.Node { return ui.Say("span", "fine", more) }))
}

// FormEnd has a form's problem, if it has one, and its buttons.
func (p *Panel) FormEnd(submit, problem string) ui.Node {
	return ui.El("div", "stack tight",
		ui.If(problem != "", func() ui.Node { return ui.Say("p", "problem", problem).Attr("role", "alert") }),
		ui.El("div", "row end", ui.Button("small", "Cancel", p.Close), ui.Submit(submit)))
}
