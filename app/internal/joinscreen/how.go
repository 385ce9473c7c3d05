//go:build js

package joinscreen

import (
	"mrjoin/app/internal/stage"
	"mrjoin/app/internal/ui"
)

func (s *Screen) exploring() *stage.Explorer {
	if s.explorer == nil {
		s.explorer = stage.NewExplorer(s.host, s.Outcome.Result)
	}
	return s.explorer
}

func (s *Screen) howView() ui.Node {
	return ui.El("section", "view stack", ui.Say("h2", "spoken", "How it ran"),
		ui.If(!s.HasResult(), func() ui.Node { return ui.Say("p", "notice compact", "This is the run from before the last change.") }),
		s.whileOutcome(func() ui.Node { return ui.El("div", "card", s.exploring().Render()) }),
	).ID("how-it-ran").Attr("tabindex", -1).Attr("aria-label", "How it ran")
}
