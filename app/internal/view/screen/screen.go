//go:build js

// Package screen draws a workbench: a bar with the views and the main actions, one view that has the room, and the steps beside it.
package screen

import (
	"strings"
	"syscall/js"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/intake"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/view/again"
	"mrjoin/app/internal/view/files"
	"mrjoin/app/internal/view/forms"
	"mrjoin/app/internal/view/goals"
	"mrjoin/app/internal/view/how"
	"mrjoin/app/internal/view/joinform"
	"mrjoin/app/internal/view/kit"
	"mrjoin/app/internal/view/panel"
	"mrjoin/app/internal/view/result"
	"mrjoin/app/internal/view/reviewing"
	"mrjoin/app/internal/view/saving"
	"mrjoin/app/internal/view/steps"
	"mrjoin/app/internal/view/tables"
	"mrjoin/app/internal/workbench"
	"mrjoin/web/pool"
)

// Screen lays the components out, and passes the page's events on to them.
type Screen struct {
	Bench  *workbench.Workbench
	Intake *intake.Intake
	Files  *files.Files
	Panel  *panel.Panel

	bar      bar
	alerts   alerts
	goals    goals.View
	tables   *tables.View
	joinForm *joinform.Form
	result   *result.View
	review   *reviewing.View
	how      *how.View
	again    *again.View
	sidebar  *steps.Sidebar
	saving   *saving.Saving
	// drawn is the document that was last drawn.
	drawn *document.Document
}

// New returns an empty screen.
func New(h *host.Host, store *pool.Store) *Screen {
	bench, dialog := workbench.New(h), &panel.Panel{}
	in := intake.New(bench)
	picker, stepForms, saver, run := files.New(bench, in, store), forms.New(bench, dialog), saving.New(bench, dialog), how.New(bench)
	onWindows := strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Windows")
	picked := goals.View{Bench: bench, Panel: dialog}
	return &Screen{
		Bench: bench, Intake: in, Files: picker, Panel: dialog,
		bar:      bar{bench, in, saver},
		alerts:   alerts{bench: bench, saving: saver, forms: stepForms},
		goals:    picked,
		tables:   tables.New(bench, in, picker, dialog),
		joinForm: joinform.New(bench, picker, stepForms, dialog),
		result:   result.New(bench, dialog, stepForms, saver, run),
		review:   reviewing.New(bench, picker, picked.Notice),
		how:      run,
		again:    again.New(bench, onWindows),
		sidebar:  steps.New(bench, dialog, stepForms),
		saving:   saver,
		drawn:    bench.Document(),
	}
}

// Render draws the screen.
func (s *Screen) Render() ui.Node {
	s.follow()
	class, body := "join bench", s.workbench
	if s.Bench.Document().IsEmpty() {
		class, body = "join welcome", s.welcome
	}
	return ui.El("main", class, append([]ui.Node{s.Files.Render(), s.Panel.Render()}, body()...)...)
}

// follow keeps what the components hold in step with the workbench.
func (s *Screen) follow() {
	if !s.Bench.Document().HasFilesOf(s.drawn) {
		s.Panel.Close()
	}
	if s.drawn.IsEmpty() && !s.Bench.Document().IsEmpty() {
		js.Global().Call("scrollTo", 0, 0) // On a phone, the first screen's zones lie below the jobs.
	}
	s.drawn = s.Bench.Document()
	s.how.Follow()
	s.result.Follow()
	s.saving.Follow()
	s.alerts.follow()
}

// Settle does what needs the drawn page.
func (s *Screen) Settle() {
	s.Panel.Settle()
	s.review.Settle()
	ui.SettleFocus()
	s.result.Settle()
}

func (s *Screen) welcome() []ui.Node {
	undo := ui.If(s.Bench.History().CanUndo(), func() ui.Node { return ui.Button("quiet", "Undo", s.Bench.Undo) })
	return []ui.Node{
		ui.El("div", "hero",
			ui.Say("h1", "", "Join two tables, right here in your browser"),
			ui.Say("p", "soft", "Drop two files and get one. Nothing is uploaded, gigabytes are fine, and you see why rows did not match.")),
		ui.El("div", "stack", s.goals.Cards(), s.alerts.render(), s.tables.Render(),
			ui.If(s.Intake.IsSorting(), func() ui.Node { return ui.Say("p", "fine starters row", sorting).Attr("role", "status") }),
			ui.El("div", "row starters", s.starters()...),
			ui.El("div", "row starters", s.bar.runButton(), undo),
			ui.El("div", "row starters", ui.Say("span", "fine", "Done this before? A recipe is a job’s steps, saved for new files."), s.recipeButton())),
	}
}

// starters offers the example of the job that is picked, or else the others.
func (s *Screen) starters() []ui.Node {
	picked := s.Bench.Goal()
	if picked == nil {
		return append([]ui.Node{ui.Say("span", "fine", "No files at hand? Try:")}, s.examples("small")...)
	}
	return []ui.Node{ui.Say("span", "fine", "No files at hand?"), ui.Button("small", "Try an example", func() { s.Intake.OpenExampleOf(picked) }),
		kit.HelpLink("Read the guide to this job", picked.Guide).Class("fine")}
}

func (s *Screen) examples(class string) []ui.Node {
	return ui.Each(examples.All(), func(_ int, e examples.Example) ui.Node {
		return ui.Button(class, e.Title, func() { s.Intake.OfferExample(e) })
	})
}

func (s *Screen) recipeButton() ui.Node {
	return ui.Button("quiet small", "Open a recipe…", s.Files.PickRecipe).Attr("title", "The saved steps of an earlier job")
}

func (s *Screen) workbench() []ui.Node {
	views := map[workbench.View]func() ui.Node{workbench.TablesView: s.tablesView, workbench.ResultView: s.result.Render,
		workbench.HowView: s.how.Render, workbench.AgainView: s.again.Render, workbench.ReviewView: s.review.Render}
	// Each view has its own place, so that none inherits another's scroll or open sections.
	panes := []ui.Node{s.alerts.render()}
	for view := range workbench.View(len(views)) {
		panes = append(panes, ui.If(s.Bench.View == view, func() ui.Node { return kit.WhileSameFiles(s.Bench, views[view]) }))
	}
	afresh := ui.Button("quiet small", "Start afresh", func() { s.Bench.Change((*document.Document).Reset) })
	otherJobs := ui.El("div", "sidebar-foot", ui.Say("h2", "", "Examples"),
		ui.El("div", "row", s.examples("quiet small")...),
		ui.El("div", "row other-job", s.goals.MenuButton("Pick a job"), s.recipeButton(), afresh))
	return []ui.Node{ui.Say("h1", "spoken", "Workbench"), s.bar.render(), ui.El("div", "pane", panes...), s.sidebar.Render(otherJobs)}
}

// tablesView has one join, or else a table that is alone, with its rows.
func (s *Screen) tablesView() ui.Node {
	bench, class := s.Bench, "view stack"
	hasRows := bench.OpensUnasked() || bench.IsAlone() && bench.Runs.Outcome != nil
	if hasRows {
		class = "view alone"
	}
	editing := bench.Editing
	return ui.El("div", class,
		s.goals.Notice(),
		s.tables.AwaitedNotice(),
		ui.While(func() bool { return bench.Editing == editing }, s.tables.Render),
		ui.While(func() bool { return bench.Editing == editing }, s.joinForm.Render),
		ui.If(hasRows, s.result.Render),
		ui.If(bench.IsAlone() && !hasRows && bench.Plan.Ready(), func() ui.Node {
			return ui.El("div", "row", ui.Button("small", "Show all its rows", bench.Run), ui.Say("span", "fine", "To filter, total or save it, without a join."))
		}),
	).ID("tables").Attr("tabindex", -1)
}

// Paste takes cells or files that are pasted outside a text box.
func (s *Screen) Paste(event js.Value) {
	if !files.IsTextBox(event.Get("target")) && !s.Panel.IsOpen() {
		s.Files.Paste(event)
	}
}

// Shortcut takes the keys for undo and redo, outside a box that has its own, and those of the review.
func (s *Screen) Shortcut(event js.Value) {
	if s.Panel.IsOpen() {
		return
	}
	withControl := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
	isPlain := !withControl && !event.Get("altKey").Truthy()
	if isPlain && s.Bench.View == workbench.ReviewView && s.review.TakeKey(event) {
		event.Call("preventDefault")
	}
	if !withControl || files.IsTextBox(event.Get("target")) {
		return
	}
	switch key := strings.ToLower(event.Get("key").String()); {
	case key == "z" && !event.Get("shiftKey").Bool():
		s.Bench.Host.Post(s.Bench.Undo)
	case key == "z" || key == "y":
		s.Bench.Host.Post(s.Bench.Redo)
	default:
		return
	}
	event.Call("preventDefault")
}
