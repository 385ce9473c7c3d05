//go:build js

// Package joinscreen draws a workspace: two tables, the key, the kind, the run and its result.
package joinscreen

import (
	"strings"
	"syscall/js"

	"mrjoin/app/internal/examples"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
	"mrjoin/web/pool"
)

// Screen is the join screen. Beside the workspace it holds only what is open, hovered or just copied.
type Screen struct {
	*workspace.Workspace
	host  *host.Host
	store *pool.Store

	hovered, pasting [2]bool
	copied           string

	// drawn is the outcome that view belongs to.
	drawn *workspace.Outcome
	view  resultView
	// failed is the failure that was last brought into view; reveal, what Settle brings into view next.
	failed *fault.Error
	reveal string
}

// resultView is the state of the result's part of the screen.
type resultView struct {
	explorer *stage.Explorer
	// unmatched is the side whose unmatched rows are shown, or nil for the result.
	unmatched *spec.Side
	widths    map[*workspace.Grid][]int
	// scrolled is the grid that the scroll bar stands for.
	scrolled *workspace.Grid
}

// New returns an empty screen.
func New(h *host.Host, store *pool.Store) *Screen {
	s := &Screen{Workspace: workspace.New(h), host: h, store: store}
	s.OnWindows = strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Windows")
	return s
}

// Busy reports whether something is running.
func (s *Screen) Busy() bool { return s.Activity != nil }

// Render draws the screen's sections.
func (s *Screen) Render() []ui.Node {
	s.follow()
	outcome := s.Outcome
	filled := s.Slots[spec.Left].Filled() || s.Slots[spec.Right].Filled()
	return []ui.Node{
		ui.El("div", "hero",
			ui.Say("h1", "", "Join two tables, right here in your browser"),
			ui.If(!filled, func() ui.Node {
				return ui.Say("p", "soft", "Drop two files and get one. Nothing is uploaded, gigabytes are fine, and you see why rows did not match.")
			})),
		ui.If(s.Recipe != "", s.recipeNotice),
		s.tables(),
		// Trouble in a file stands by its preview; a run's failure, by the button.
		ui.If(s.Failure == nil && s.Trouble() != nil, s.failure),
		s.starters(filled),
		ui.If(s.Slots[spec.Left].Preview != nil && s.Slots[spec.Right].Preview != nil, s.choices),
		s.runBar(),
		ui.If(s.Failure != nil, s.failure),
		ui.While(func() bool { return outcome != nil && s.Outcome == outcome }, s.result),
		ui.If(s.BothRead() && len(s.Options.On) > 0, s.reuse),
		ui.If(s.view.explorer != nil, func() ui.Node {
			return ui.El("section", "card stack", ui.Say("h2", "", "How it ran"), s.view.explorer.Render()).Attr("id", "how-it-ran").Attr("tabindex", -1)
		}),
	}
}

// follow keeps the view's own state in step with the workspace.
func (s *Screen) follow() {
	if s.drawn != s.Outcome {
		if s.view.explorer != nil {
			s.view.explorer.Close()
		}
		s.drawn, s.view = s.Outcome, resultView{widths: map[*workspace.Grid][]int{}}
		if s.Outcome != nil {
			s.reveal = "#result"
		}
	}
	// The counts and the download come first. The rest waits for the first rows, a frame or two later.
	if o := s.Outcome; o != nil && s.view.explorer == nil && !o.Grid.Waiting() {
		s.view.explorer = stage.NewExplorer(s.host, o.Result)
	}
	if s.failed != s.Failure {
		s.failed = s.Failure
		if s.Failure != nil {
			s.reveal = "#failure"
		}
	}
}

// Settle does what needs the drawn page.
func (s *Screen) Settle() {
	if s.reveal != "" {
		ui.Focus(s.reveal)
		s.reveal = ""
	}
	s.settleGrid()
}

func (s *Screen) starters(filled bool) ui.Node {
	example := func(e examples.Example) ui.Node {
		return ui.Button("small", e.Title, func() { s.LoadExample(e) })
	}
	return ui.El("div", "row starters",
		ui.Say("span", "fine", map[bool]string{false: "No files at hand? Try a classic:", true: "Examples:"}[filled]),
		example(examples.Employees()), example(examples.Companies()),
		s.filePicker("Open a recipe…", "quiet small", func(input ui.Element) { ui.TestID(input.Attr("accept", ".json"), "recipe-file") }, s.openRecipe),
	)
}

func (s *Screen) recipeNotice() ui.Node {
	extras := ui.Each(s.Extras(), func(_ int, sentence string) ui.Node { return ui.Say("li", "", sentence) })
	return ui.El("div", "notice",
		ui.El("div", "row apart",
			ui.Say("p", "", "The choices come from the recipe in "+s.Recipe+". It holds no data, so it works on any files with these columns."),
			ui.Button("small", "Start afresh", s.ForgetRecipe)),
		ui.If(len(extras) > 0, func() ui.Node {
			return ui.TestID(ui.El("div", "extras stack tight",
				ui.El("div", "row apart", ui.El("p", "", ui.Say("strong", "", "Besides the choices below, it has these steps:")),
					ui.Button("small", "Drop these steps", s.DropExtras)),
				ui.El("ol", "", extras...)), "recipe-steps")
		}),
	).Attr("role", "status")
}

func step(number, title string) ui.Node {
	return ui.El("h2", "step", ui.Say("span", "step-number", number).Attr("aria-hidden", "true"), ui.Text(title))
}

func (s *Screen) choices() ui.Node {
	return ui.El("div", "stack",
		ui.El("section", "card stack", step("1", "Which columns should match?"), s.keyChoice()),
		ui.El("section", "card stack", step("2", "Which rows should be kept?"), s.kindChoice(), s.moreChoices()),
	)
}

func sideName(side spec.Side) string { return [2]string{"Left", "Right"}[side] }
