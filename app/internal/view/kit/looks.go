package kit

import (
	"fmt"

	"mrjoin/app/internal/ui"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// SideName is "Left" or "Right".
func SideName(side spec.Side) string { return Capitalised(side.String()) }

// ShareBar shows a share from 0 to 1.
func ShareBar(share float64) ui.Node {
	return ui.El("div", "share", ui.Style(ui.El("span", ""), fmt.Sprintf("width:%.1f%%", 100*share)))
}

// KeyText shows a key in its table's colour, with its spaces visible.
func KeyText(side spec.Side, text string) ui.Node {
	return ui.Say("code", "key-text "+side.String(), human.Visible(human.Clip(text, 60)))
}

// Paragraphs has one for each text.
func Paragraphs(texts []string) []ui.Node {
	return ui.Each(texts, func(_ int, text string) ui.Node { return ui.Say("p", "", text) })
}
