//go:build js

// Package joinscreen draws a workspace: a bar with the views and the main
// actions, one view that has the room, and the list of steps beside it.
package joinscreen

import (
	"slices"
	"strings"
	"syscall/js"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/grid"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// Screen is the workbench. Beside the workspace it holds only what is open, hovered or just copied.
type Screen struct {
	*workspace.Workspace
	host  *host.Host
	store *pool.Store

	// hovered and pasting are places, or workspace.Nowhere.
	hovered, pasting int
	// member is the file whose head is shown, by the name of its table.
	member map[string]string
	// taking gets the files of the dialog that is open.
	taking func([]pool.Picked)
	copied string
	panel  *panel
	rows   grid.View
	// judged tells of the latest verdict, which left the workspace at judgedAt. inHand is the key that was last scrolled to.
	judged   string
	judgedAt int
	inHand   *report.Proposal

	// explorer is of the outcome that was last drawn, and is made when it is first needed.
	drawn    *workspace.Outcome
	explorer *stage.Explorer
	// failed and asked were last brought into view; reveal is what Settle brings into view next.
	failed *fault.Error
	asked  *workspace.Question
	reveal string
}

// New returns an empty screen.
func New(h *host.Host, store *pool.Store) *Screen {
	s := &Screen{Workspace: workspace.New(h), host: h, store: store, hovered: workspace.Nowhere, pasting: workspace.Nowhere, member: map[string]string{}}
	s.OnWindows = strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Windows")
	return s
}

// Render draws the screen.
func (s *Screen) Render() ui.Node {
	s.follow()
	class, body := "join bench", s.bench
	if s.IsEmpty() {
		class, body = "join welcome", s.welcome
	}
	return ui.El("main", class, append([]ui.Node{s.fileInputs(), s.dialog()}, body()...)...)
}

func (s *Screen) welcome() []ui.Node {
	return []ui.Node{
		ui.El("div", "hero",
			ui.Say("h1", "", "Join two tables, right here in your browser"),
			ui.Say("p", "soft", "Drop two files and get one. Nothing is uploaded, gigabytes are fine, and you see why rows did not match.")),
		ui.El("div", "stack", s.alerts(), s.zones(),
			ui.El("div", "row starters", slices.Concat([]ui.Node{ui.Say("span", "fine", "No files at hand? Try:")}, s.examples("small"))...),
			ui.El("div", "row starters", s.joinButton(), recipeButton(), ui.If(s.CanUndo(), func() ui.Node { return ui.Button("quiet", "Undo", s.Undo) }))),
	}
}

func (s *Screen) examples(class string) []ui.Node {
	return ui.Each(examples.All(), func(_ int, e examples.Example) ui.Node {
		return ui.Button(class, e.Title, func() { s.OfferExample(e) })
	})
}

func recipeButton() ui.Node {
	return ui.Button("quiet small", "Open a recipe…", func() { openDialog(recipeInput) })
}

func (s *Screen) bench() []ui.Node {
	views := map[workspace.View]func() ui.Node{workspace.TablesView: s.tablesView, workspace.ResultView: s.resultView,
		workspace.HowView: s.howView, workspace.AgainView: s.againView, workspace.ReviewView: s.reviewView}
	// Each view has its own place, so that none inherits another's scroll or open sections.
	panes := []ui.Node{s.alerts()}
	for view := range workspace.View(len(views)) {
		panes = append(panes, ui.If(s.View == view, func() ui.Node { return s.whileSameFiles(views[view]) }))
	}
	return []ui.Node{ui.Say("h1", "spoken", "Workbench"), s.bar(), ui.El("div", "pane", panes...), s.sidebar()}
}

// whileSameFiles draws controls that speak of places and joins by their numbers.
func (s *Screen) whileSameFiles(draw func() ui.Node) ui.Node {
	drawn := s.Plan
	return ui.While(func() bool { return s.Plan.HasFilesOf(&drawn) }, draw)
}

// whileOutcome draws controls that are about the present outcome.
func (s *Screen) whileOutcome(draw func() ui.Node) ui.Node {
	drawn := s.Outcome
	return ui.While(func() bool { return drawn != nil && s.Outcome == drawn }, draw)
}

// follow keeps the screen's own state in step with the workspace.
func (s *Screen) follow() {
	if s.drawn != s.Outcome {
		if s.explorer != nil {
			s.explorer.Close()
		}
		// A result that follows an edit leaves the keyboard where it is.
		if s.drawn == nil && s.View == workspace.ResultView {
			s.reveal = "#result"
		}
		s.drawn, s.explorer, s.rows.News = s.Outcome, nil, ""
	}
	if s.judgedAt != s.Revision {
		s.judged = ""
	}
	if s.panel != nil && !s.Plan.HasFilesOf(&s.panel.plan) {
		s.ClosePanel()
	}
	s.followHazard()
	if s.failed != s.Failure && s.Failure != nil {
		s.reveal = "#failure"
	}
	if s.asked != s.Question && s.Question != nil {
		s.reveal = "#question"
	}
	s.failed, s.asked = s.Failure, s.Question
}

// Settle does what needs the drawn page.
func (s *Screen) Settle() {
	s.settleDialog()
	s.settleReview()
	if s.reveal != "" {
		ui.Focus(s.reveal)
		s.reveal = ""
	}
	var shown *grid.Grid
	if s.Outcome != nil {
		shown = s.Outcome.ShownGrid()
	}
	if s.rows.Settle(shown) {
		s.host.Post(func() {})
	}
}

// Shortcut takes the keys for undo and redo, outside a box that has its own, and those of the review.
func (s *Screen) Shortcut(event js.Value) {
	withControl := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
	isPlain := !withControl && !event.Get("altKey").Truthy()
	if isPlain && s.panel == nil && s.View == workspace.ReviewView && s.reviewKey(event) {
		event.Call("preventDefault")
	}
	if !withControl || s.panel != nil || isTextBox(event.Get("target")) {
		return
	}
	switch key := strings.ToLower(event.Get("key").String()); {
	case key == "z" && !event.Get("shiftKey").Bool():
		s.host.Post(s.Undo)
	case key == "z" || key == "y":
		s.host.Post(s.Redo)
	default:
		return
	}
	event.Call("preventDefault")
}

func isTextBox(element js.Value) bool {
	return element.Get("matches").Truthy() && element.Call("matches", "input:is([type=text], [type=number], [type=search]), textarea").Bool()
}

func sideName(side spec.Side) string { return [2]string{"Left", "Right"}[side] }
