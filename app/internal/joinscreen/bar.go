//go:build js

package joinscreen

import (
	"slices"
	"strings"
	"syscall/js"

	"mrjoin/app/internal/ui"
	"mrjoin/app/internal/workspace"
	"mrjoin/joincore/spec"
)

// bar has the views, and the actions that must always be in reach.
func (s *Screen) bar() ui.Node {
	tab := func(label string, view workspace.View) ui.Node {
		button := ui.Disabled(ui.Button("tab", label, func() {
			s.Show(view)
			js.Global().Call("scrollTo", 0, 0) // On a phone the whole page scrolls.
		}), !s.CanShow(view))
		if s.View == view {
			button.Attr("aria-current", "true")
		}
		return button
	}
	return ui.El("div", "bar",
		ui.El("nav", "tabs", tab("Tables", workspace.TablesView), tab("Result", workspace.ResultView),
			ui.If(s.Plan.SimilarJoins() != nil, func() ui.Node { return tab("Review", workspace.ReviewView) }),
			tab("How it ran", workspace.HowView), tab("Do this again", workspace.AgainView)).Attr("aria-label", "Views"),
		ui.Say("p", "fine doing", s.doing()).Attr("role", "status"),
		ui.El("div", "row actions",
			s.joinButton(),
			ui.If(s.Busy(), func() ui.Node { return ui.TestID(ui.Button("", "Cancel", s.Cancel), "cancel") }),
			ui.If(s.HasResult(), func() ui.Node { return ui.Button("opens", "Save as", s.openFormats) }),
			ui.If(s.HasResult(), s.downloadButton)),
	)
}

// downloadButton says so where it saves more than the grid has.
func (s *Screen) downloadButton() ui.Node {
	label := "Download CSV"
	if o := s.Outcome; s.View == workspace.ResultView && (o.Picked != nil || o.Grid.Sought() != "") {
		label = "Download all"
	}
	return ui.TestID(ui.Button("primary download", label, func() { s.Download(spec.CSV) }).Attr("title", "The whole result, as CSV"), "download")
}

func (s *Screen) joinButton() ui.Node {
	class := "primary wide"
	if s.HasResult() || s.AwaitsAnswer() {
		class = ""
	}
	return ui.TestID(ui.Disabled(ui.Button(class, "Join", func() {
		s.Join()
		s.reveal = `[data-testid="cancel"]`
	}), !s.Plan.Ready() || s.Run != nil || s.AwaitsAnswer()), "run")
}

// doing says what is under way, or else what Join waits for.
func (s *Screen) doing() string {
	var names []string
	for _, writing := range s.Writing {
		names = append(names, writing.Name)
	}
	lacksTable := func(table *workspace.Table) bool { return !table.Filled() }
	isUnread := func(planned workspace.PlannedJoin) bool { return planned.Tables[spec.Right] == nil }
	switch {
	case names != nil:
		return "Writing " + strings.Join(names, " and ") + "…"
	case s.Run != nil:
		return "Joining…"
	case slices.ContainsFunc(s.Plan.Places, lacksTable):
		return "A table is still missing."
	case s.Plan.Waiting():
		return "Reading the tables…"
	case s.AwaitsAnswer():
		return "Answer the question to go on."
	case s.Plan.Fault() != nil:
		return "A step needs mending."
	case s.Plan.Joins[0].Tables[spec.Left] == nil || slices.ContainsFunc(s.Plan.Joins, isUnread):
		return "A table cannot be read yet."
	case !s.Plan.Ready():
		return "Choose the columns that should match."
	case s.Outcome != nil && !s.HasResult() && s.View == workspace.ReviewView:
		return "The result follows when you open it."
	case s.Outcome != nil && !s.HasResult():
		return "The steps have changed since the last join."
	}
	return ""
}
