//go:build js

package joinscreen

import (
	"fmt"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// skippedLines shows what stands above the header, as it is in no result.
func (s *Screen) skippedLines(src source) ui.Node {
	class, caption := "skipped", "Skipped above the header"
	if src.SkippedInDoubt {
		class, caption = "skipped notice warn", "Skipped as a title. Is it data?"
	}
	lines := ui.Each(src.SkippedText, func(_ int, line string) ui.Node { return ui.Say("li", "", line) })
	return ui.TestID(ui.El("div", class,
		ui.El("div", "row apart", ui.Say("span", "fine", caption),
			ui.Button("quiet small", "Skip nothing", func() { s.skipLines(src, 0) })),
		ui.El("ul", "", lines...).Attr("tabindex", 0).Attr("aria-label", "Skipped lines of the "+src.side.String()+" table"),
	), src.side.String()+"-skipped")
}

// headerQuestion asks where the file leaves it open which row is the header.
func (s *Screen) headerQuestion(src source) ui.Node {
	ask := func(question, answer string, take func()) ui.Node {
		return ui.El("div", "notice warn compact", ui.El("div", "row apart", ui.Say("span", "", question), ui.Button("small", answer, take)))
	}
	switch {
	case src.RivalHeader > 0:
		return ask(fmt.Sprintf("Does the table start at line %d?", src.RivalHeader), "Skip "+human.Count(src.RivalHeader-1, "line"),
			func() { s.skipLines(src, src.RivalHeader-1) })
	case src.LooksEscaped:
		return ask(`Some cells say \N, as in a database’s dump.`, "Read its escapes", func() { s.reread(src, func(r *spec.Reading) { r.Escape = spec.Backslash }) })
	case src.HeaderLooksLikeData:
		return ask("The first row looks like data.", "It has no header", func() { s.reread(src, func(r *spec.Reading) { r.NoHeader = true }) })
	}
	return ui.Text("")
}

func (s *Screen) skipLines(src source, lines int) {
	s.reread(src, func(r *spec.Reading) { r.Skip = &lines })
}
