//go:build js

// Package help shows the manual in a dialog. web/manual has made it HTML, which is fetched when it is first wanted.
package help

import (
	"strings"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/topic"
	"mrjoin/app/internal/ui"
	"mrjoin/web/pool"
)

// Help is closed at first.
type Help struct {
	host   *host.Host
	isOpen bool
	// wanted is the paragraph to scroll to, until that is done.
	wanted topic.Topic
	stage  stage
	// html is the manual while it is at the stage fetched.
	html   js.Value
	search search
}

// stage says how far the manual has come.
type stage int

const (
	absent stage = iota
	fetching
	fetched
	inPage
)

// New has fetched nothing.
func New(h *host.Host) *Help { return &Help{host: h, wanted: topic.Guide} }

// IsOpen reports whether the dialog is shown.
func (h *Help) IsOpen() bool { return h.isOpen }

// Open shows the manual where it was left.
func (h *Help) Open() {
	h.isOpen = true
	if h.stage != absent {
		return
	}
	h.stage = fetching
	h.host.Background(func() func() {
		html, err := pool.AssetText("manual.html")
		return func() {
			h.html = html
			h.stage = fetched
			if err != nil {
				h.stage = absent
			}
		}
	})
}

// OpenAt shows one paragraph.
func (h *Help) OpenAt(wanted topic.Topic) {
	h.wanted = wanted
	h.search.sought = ""
	h.Open()
}

// TopicOf returns the paragraph that a fragment of the address names.
func TopicOf(fragment string) (_ topic.Topic, isTopic bool) {
	name, isTopic := strings.CutPrefix(fragment, topic.Prefix)
	return topic.Topic(name), isTopic
}

// CatchClick takes a click on a link into the manual, wherever that stands, so that the address stays as it is.
func (h *Help) CatchClick(event js.Value) {
	link := event.Get("target").Call("closest", `a[href^="#`+topic.Prefix+`"]`)
	if !link.Truthy() {
		return
	}
	event.Call("preventDefault")
	event.Call("stopPropagation")
	wanted, _ := TopicOf(strings.TrimPrefix(link.Call("getAttribute", "href").String(), "#"))
	h.host.Post(func() { h.OpenAt(wanted) })
}

func (h *Help) close() { h.isOpen = false }

// Render draws the dialog. go-app leaves alone what Settle puts in its last part.
func (h *Help) Render() ui.Node {
	status := "Loading the manual…"
	if h.stage == absent {
		status = "The manual could not be loaded. Check your connection, and open Help again."
	}
	dialog := ui.El("dialog", "help", ui.El("div", "help-frame",
		ui.If(h.isOpen, h.head),
		ui.If(h.isOpen && h.stage != inPage, func() ui.Node { return ui.Say("p", "help-status soft", status).Attr("role", "status") }),
		h.search.render(),
		ui.El("div", "help-body"),
	)).Attr("aria-label", "Help")
	ui.On(dialog, "cancel", func(app.Event) { h.close() })
	return ui.OnBackdrop(ui.TestID(dialog, "manual"), h.close)
}

func (h *Help) head() ui.Node {
	return ui.El("div", "help-head", ui.Say("h2", "", "Help"),
		ui.If(h.stage == inPage, func() ui.Node { return ui.SearchBox("Search the manual", h.search.sought, h.search.seek) }),
		ui.Icon("close", "Close Help", h.close))
}

func find(selector string) js.Value {
	return js.Global().Get("document").Call("querySelector", selector)
}

func each(selector string, visit func(js.Value)) {
	found := js.Global().Get("document").Call("querySelectorAll", selector)
	for i := range found.Length() {
		visit(found.Index(i))
	}
}

// Settle opens, fills, scrolls or closes the drawn dialog.
func (h *Help) Settle() {
	dialog := find("dialog.help")
	if !dialog.Truthy() {
		return
	}
	if !h.isOpen {
		dialog.Call("close")
		return
	}
	if !dialog.Get("open").Bool() {
		dialog.Call("showModal")
	}
	if h.stage == fetched {
		find(".help-body").Set("innerHTML", h.html)
		h.html = js.Undefined()
		h.stage = inPage
		h.host.Post(func() {})
	}
	if h.stage == inPage && h.wanted != "" {
		turnTo(h.wanted)
		h.wanted = ""
	}
}

// turnTo shows the guide for a topic that the manual lacks, as an address may name any.
func turnTo(wanted topic.Topic) {
	document := js.Global().Get("document")
	target := document.Call("getElementById", wanted.ID())
	if !target.Truthy() {
		target = document.Call("getElementById", topic.Guide.ID())
	}
	page := target.Call("closest", "article")
	each(".help-pages > article", func(article js.Value) { article.Set("hidden", !article.Equal(page)) })
	each(".help-body > nav > a", func(link js.Value) {
		link.Call("setAttribute", "aria-current", link.Call("getAttribute", "href").String() == "#"+page.Get("id").String())
	})
	if target.Equal(page) {
		target = page.Get("firstElementChild")
	}
	target.Call("focus", map[string]any{"preventScroll": true})
	target.Call("scrollIntoView")
}
