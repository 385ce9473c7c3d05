//go:build js

package tables

import (
	"fmt"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// skippedLines shows what stands above the header, as it is in no result.
func (src source) skippedLines() ui.Node {
	class, caption := "skipped", "Skipped above the header"
	if src.SkippedInDoubt {
		class, caption = "skipped notice warn", "Skipped as a title. Is it data?"
	}
	restore := ui.Button("quiet small", "Skip nothing", func() { src.skipLines(0) })
	return ui.TestID(leftOut(class, caption, restore, src.SkippedText, "Skipped lines of the "+src.side.String()+" table"), src.side.String()+"-skipped")
}

// leftOut lists lines of a file that are no rows, beside the button that changes that.
func leftOut(class, caption string, button ui.Node, texts []string, label string) ui.Element {
	lines := ui.Each(texts, func(_ int, line string) ui.Node { return ui.Say("li", "", line) })
	return ui.El("div", class,
		ui.El("div", "row apart", ui.Say("span", "fine", caption), button),
		ui.El("ul", "", lines...).Attr("tabindex", 0).Attr("aria-label", label))
}

func ask(question, answer string, take func()) ui.Element {
	return ui.El("div", "notice warn compact", ui.El("div", "row apart", ui.Say("span", "", question), ui.Button("small", answer, take)))
}

// headerQuestion asks where the file leaves it open which row is the header.
func (src source) headerQuestion() ui.Node {
	switch {
	case src.RivalHeader > 0:
		return ask(fmt.Sprintf("Does the table start at line %d?", src.RivalHeader), "Skip "+human.Count(src.RivalHeader-1, "line"),
			func() { src.skipLines(src.RivalHeader - 1) })
	case src.LooksEscaped:
		return ask(`Some cells say \N, as in a database’s dump.`, "Read its escapes", func() { src.reread(func(r *spec.Reading) { r.Escape = spec.Backslash }) })
	case src.HeaderLooksLikeData:
		return ask("The first row looks like data.", "It has no header", func() { src.reread(func(r *spec.Reading) { r.NoHeader = true }) })
	}
	return ui.Text("")
}

func (src source) skipLines(lines int) {
	src.reread(func(r *spec.Reading) { r.Skip = &lines })
}
