package stage

import (
	"fmt"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
)

// Drawing lays a picture out for a wide or a narrow screen.
type Drawing func(narrow bool) picture.Picture

// Figure puts a drawing on the page.
func Figure(drawing Drawing) ui.Element {
	p := drawing(screen.Narrow())
	return ui.SVG("svg", "picture", "viewBox", fmt.Sprint("0 0 ", p.Width, " ", p.Height), "role", "img", "aria-label", p.Label).
		Body(ui.Each(p.Shapes, drawShape)...)
}

func drawShape(_ int, shape picture.Shape) ui.Node {
	if shape.Hidden {
		shape.Class += " unseen"
	}
	element := ui.SVG(shape.Tag, shape.Class)
	for i := 0; i < len(shape.Attributes); i += 2 {
		value := shape.Attributes[i+1]
		if paint, ok := value.(picture.Paint); ok {
			value = paint.OnPage()
		}
		element.Attr(shape.Attributes[i].(string), fmt.Sprint(value))
	}
	if at := shape.At; at != nil {
		// Only Chromium animates a change of the transform attribute.
		ui.Style(element, fmt.Sprintf("transform: translate(%dpx, %dpx)", at.X, at.Y))
	}
	if shape.Text != "" {
		return element.Body(ui.Text(shape.Text))
	}
	return element.Body(ui.Each(shape.Children, drawShape)...)
}

// SaveButton saves a drawing in its wide layout, which shows all of it.
func SaveButton(h *host.Host, drawing Drawing, failed func(error)) ui.Node {
	return ui.TestID(ui.Button("quiet small", "Save as SVG", func() {
		if err := h.DownloadText("mrjoin-stage.svg", drawing(false).File()); err != nil {
			failed(err)
		}
	}), "save-svg")
}

// FullScreenButton fills the screen with the element that a selector matches.
func FullScreenButton(selector string) ui.Node {
	return ui.If(screen.CanFill(), func() ui.Node {
		label := "Full screen"
		if screen.Full() {
			label = "Leave full screen"
		}
		return ui.TestID(ui.Button("quiet small", label, func() { screen.ToggleFull(selector) }), "full-screen")
	})
}
