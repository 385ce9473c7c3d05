package stage

import (
	"fmt"

	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
)

// renderLegend says which keys a sample has, and why.
func renderLegend(script *replay.Script) ui.Node {
	captions := ui.Each(script.Legend(), func(_ int, caption replay.Caption) ui.Node {
		mark := drawShape(0, picture.KeyMark(caption.KeyNumber, picture.Point{X: 6, Y: 6}))
		return ui.El("li", "", ui.Say("strong", "", caption.Roles),
			ui.El("code", "", ui.SVG("svg", "", "viewBox", "0 0 12 12", "aria-hidden", "true").Body(mark), ui.Text(caption.Key)),
			ui.Style(ui.El("div", "key-share"), fmt.Sprintf("--share: %.1f%%; color: %s", 100*caption.Share, picture.KeyPaint(caption.KeyNumber).OnPage())).
				Attr("title", "Its share of all rows"),
			ui.Say("p", "fine", caption.Sentence))
	})
	return ui.TestID(ui.El("div", "stack tight", ui.El("ul", "sample-keys", captions...).Attr("aria-label", "The keys of the sample"),
		ui.If(script.Lacking() != "", func() ui.Node { return ui.Say("p", "fine", script.Lacking()) })), "sample-keys")
}
