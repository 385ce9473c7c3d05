//go:build js

// Package app is the page: one go-app component that shows the workbench or the classroom.
package app

import (
	"syscall/js"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/classroom"
	"mrjoin/app/internal/classroom/assignment"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/help"
	"mrjoin/app/internal/view/screen"
	"mrjoin/web/pool"
)

// Run shows the page and never returns.
func Run() {
	setDamagedAside()
	listen("popstate", func(js.Value) { setDamagedAside() })
	// The site may stand under any path.
	app.RouteWithRegexp("", func() app.Composer { return &page{} })
	app.RunWhenOnBrowser()
}

func listen(event string, handle func(js.Value)) {
	js.Global().Call("addEventListener", event, listener(handle))
}

// listenFirst hears of an event before its target does.
func listenFirst(event string, handle func(js.Value)) {
	js.Global().Call("addEventListener", event, listener(handle), true)
}

func listener(handle func(js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
}

type page struct {
	app.Compo
	ctx       app.Context
	join      *screen.Screen
	classroom *classroom.Classroom
	help      *help.Help
	learning  bool
	// fragment and work are the address's, as it was last read or written.
	fragment, work string
	// lessonStep is the step that the address names.
	lessonStep string
	// waiting is a change of the address that is held back while replacing is not nil.
	waiting   string
	replacing *time.Timer
	// keptLessons is what a reload would bring back of the lessons.
	keptLessons string
	// kept is the revision of the steps that a reload would bring back.
	kept int
}

func (p *page) OnMount(ctx app.Context) {
	p.ctx = ctx
	workers, engine := pool.Start()
	post := func(apply func()) { ctx.Dispatch(func(app.Context) { apply() }) }
	h := &host.Host{Engine: engine, Post: post, Kill: workers.Kill, Download: workers.Store.Download, Lasting: lasting{},
		Background: func(work func() func()) { go func() { post(work()) }() }}
	p.join, p.classroom = screen.New(h, workers.Store), classroom.New(h)
	p.help = help.New(h)
	files := ownFiles{h, workers.Store, p.classroom}
	p.classroom.PickedFile = files.takePicked
	work := classwork{h, p.takeClasswork}
	p.classroom.PickedClasswork = work.takePicked

	listenFirst("click", p.help.CatchClick)
	listen("mrjoinoffer", func(js.Value) { post(func() {}) })
	listen("resize", func(js.Value) { post(func() {}) })
	listen("hashchange", func(js.Value) { post(p.followAddress) })
	// Two drafts have one fragment, so going from one to the other changes no hash.
	listen("popstate", func(js.Value) {
		if p.learning && currentFragment() == p.fragment && currentWork() != p.work {
			post(p.followAddress)
		}
	})
	listen("beforeunload", func(event js.Value) {
		p.replaceWaiting()
		if p.join.Bench.HasUnsavedWork() {
			event.Call("preventDefault")
		}
	})
	listen("keydown", func(event js.Value) {
		if p.isJoining() {
			p.join.Shortcut(event)
		}
	})
	// A file dropped beside the zones must not replace the page.
	listen("dragover", func(event js.Value) { event.Call("preventDefault") })
	listen("drop", func(event js.Value) {
		if event.Get("dataTransfer").Get("files").Length() > 0 {
			event.Call("preventDefault")
			switch {
			case work.isIn(event) || p.learning && p.classroom.ExpectsClasswork():
				p.join.Files.Hovered = 0
				work.takeDropped(event)
			case p.learning && p.classroom.TakesFiles():
				files.takeDropped(event)
			default:
				p.join.Files.Drop(event)
				post(p.showJoin)
			}
		}
	})
	listen("paste", func(event js.Value) {
		if !openPastedLink(event) && p.isJoining() {
			p.join.Paste(event)
		}
	})
	p.join.Intake.Restore(js.Global().Call("mrjoinKept", "").String())
	p.classroom.Restore(js.Global().Call("mrjoinKept", " lessons").String())
	p.followAddress()
}

// isJoining reports whether the keys go to the workbench.
func (p *page) isJoining() bool { return !p.learning && !p.help.IsOpen() }

func (p *page) learn(address classroom.Address) {
	p.learning = true
	p.classroom.Open(address)
	p.lessonStep = p.classroom.Address().Step
}

func (p *page) takeClasswork(items []assignment.Item) {
	if !p.learning {
		p.learn(classroom.Address{Fragment: classroom.OverviewLink})
	}
	p.classroom.TakeClasswork(items)
}

func (p *page) showJoin() {
	if p.learning {
		p.learning = false
		p.classroom.Close()
	}
}

func (p *page) Render() app.UI {
	if p.join == nil {
		return ui.El("main", "loading", ui.Say("h1", "", "mrjoin"), ui.Say("p", "", "Loading…"))
	}
	restoreFocus := ui.HoldFocus()
	p.ctx.Defer(func(app.Context) {
		ui.Settle()
		p.join.Settle()
		p.help.Settle()
		restoreFocus()
		p.writeAddress()
		if p.kept != p.join.Bench.Revision {
			p.kept = p.join.Bench.Revision
			js.Global().Call("mrjoinKeep", "", p.join.Bench.Keepsake())
		}
		if p.learning {
			p.keepLessons()
		}
	})
	return ui.El("div", "shell",
		p.header(),
		ui.If(!p.learning, func() ui.Node { return p.join.Render() }),
		ui.If(p.learning, func() ui.Node { return ui.El("main", "learn", p.classroom.Render()) }),
		ui.El("footer", "row fine", ui.Say("span", "", "Your files are read on this device and never sent anywhere."),
			ui.Say("a", "", "Licence notices").Attr("href", licencesAddress()).Attr("target", "_blank"),
			offer("install", "Install as an app", false), oneFileNotice()),
		p.help.Render(),
	)
}

func (p *page) keepLessons() {
	if keepsake := p.classroom.Keepsake(); keepsake != p.keptLessons {
		p.keptLessons = keepsake
		js.Global().Call("mrjoinKeep", " lessons", keepsake)
	}
}

func (p *page) header() ui.Node {
	tab := func(label string, current bool, open func()) ui.Element {
		button := ui.Button("quiet", label, open)
		if current {
			button.Attr("aria-current", "page")
		}
		return button
	}
	return ui.El("header", "top",
		ui.El("span", "brand", ui.El("span", "brand-mark"), ui.Text("mrjoin")),
		ui.El("nav", "row",
			offer("update", "Update and reload", p.join.Bench.Busy()),
			tab("Join tables", !p.learning, p.showJoin),
			ui.TestID(tab("Learn how it works", p.learning, func() {
				if !p.learning {
					p.learn(classroom.Address{})
				}
			}), "lesson"),
			ui.TestID(ui.Button("quiet", "Help", p.help.Open), "help"),
		).Attr("aria-label", "Main"),
	)
}

// offer is a button for an update or an installation, if boot.js has had one from the browser.
func offer(name, label string, wait bool) ui.Node {
	accept := js.Global().Get("mrjoin").Get(name)
	return ui.If(accept.Truthy(), func() ui.Node {
		return ui.TestID(ui.OffIf(ui.Button("small", label, func() { accept.Invoke() }), wait, "It waits for the work that is under way"), name)
	})
}
