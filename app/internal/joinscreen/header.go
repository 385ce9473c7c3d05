//go:build js

package joinscreen

import (
	"fmt"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// skippedLines shows what stands above the header, as it is in no result.
func (s *Screen) skippedLines(side spec.Side, p *engine.Preview) ui.Node {
	class, caption := "skipped", "Skipped above the header"
	if p.SkippedInDoubt {
		class, caption = "skipped notice warn", "Skipped as a title. Is it data?"
	}
	lines := ui.Each(p.SkippedText, func(_ int, line string) ui.Node { return ui.Say("li", "", line) })
	return ui.TestID(ui.El("div", class,
		ui.El("div", "row apart", ui.Say("span", "fine", caption),
			ui.Button("quiet small", "Skip nothing", func() { s.skipLines(side, 0) })),
		ui.El("ul", "", lines...).Attr("tabindex", 0).Attr("aria-label", "Skipped lines of the "+side.String()+" table"),
	), side.String()+"-skipped")
}

// headerQuestion asks where the file leaves it open which row is the header.
func (s *Screen) headerQuestion(side spec.Side, p *engine.Preview) ui.Node {
	ask := func(question, answer string, take func()) ui.Node {
		return ui.El("div", "notice warn compact", ui.El("div", "row apart", ui.Say("span", "", question), ui.Button("small", answer, take)))
	}
	switch {
	case p.RivalHeader > 0:
		return ask(fmt.Sprintf("Does the table start at line %d?", p.RivalHeader), "Skip "+human.Count(p.RivalHeader-1, "line"),
			func() { s.skipLines(side, p.RivalHeader-1) })
	case p.HeaderLooksLikeData:
		return ask("The first row looks like data.", "It has no header", func() { s.Reread(side, func(r *spec.Reading) { r.NoHeader = true }) })
	}
	return ui.Text("")
}

func (s *Screen) skipLines(side spec.Side, lines int) {
	s.Reread(side, func(r *spec.Reading) { r.Skip = &lines })
}
