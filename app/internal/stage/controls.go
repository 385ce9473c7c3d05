package stage

import (
	"fmt"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
)

var speeds = []ui.Choice[float64]{{Value: 0.5, Label: "0.5×"}, {Value: 1, Label: "1×"}, {Value: 2, Label: "2×"}, {Value: 4, Label: "4×"}}

// renderStage takes the picture as an element, and what to say below it.
func (b *board) renderStage(figure ui.Node, sentence string, remark, tools ui.Node) ui.Node {
	focus := ui.El("div", "stage-board", figure).Attr("tabindex", 0).Attr("role", "group").
		Attr("aria-label", "The stage. Space plays or pauses, and the arrow keys step.")
	player := ui.El("div", "stage-player", b.named(ui.Say("p", "stage-sentence", sentence).Attr("role", "status"), "stage-sentence"), remark, b.renderTransport())
	stage := ui.El("div", "stage", b.renderPhases(), ui.El("div", "stage-body", ui.On(focus, "keydown", b.press), player), tools)
	return b.named(ui.Style(stage, fmt.Sprintf("--glide: %dms", b.player.Interval().Milliseconds()*6/10)), "stage")
}

func (b *board) renderPhases() ui.Node {
	return ui.El("div", "phases", ui.Each(b.script.Phases(), func(_ int, phase replay.Phase) ui.Node {
		label := string(phase)
		if phase == replay.Group && b.script.Sorted() {
			label = "Sort"
		}
		button := b.named(ui.Button("small", label, func() { b.Show(phase) }), "phase-"+string(phase))
		if phase == b.frame().Phase {
			button.Attr("aria-current", "step")
		}
		return button
	})...).Attr("role", "group").Attr("aria-label", "Go to a phase")
}

func (b *board) renderTransport() ui.Node {
	const back, forward, play, pause = "M3 3h2v10H3zM13 3v10L6 8z", "M11 3h2v10h-2zM3 3v10l7-5z", "M4 2v12l10-6z", "M3 2h4v12H3zM9 2h4v12H9z"
	toggle := iconButton("primary", "Play", play, b.toggle)
	if b.player.Playing {
		toggle = iconButton("primary", "Pause", pause, b.toggle)
	}
	position := fmt.Sprintf("%d of %d", b.player.At+1, b.player.Last+1)
	scrub := ui.El("input", "scrub").Attr("type", "range").Attr("max", b.player.Last).
		Attr("aria-label", "Moment of the run").Attr("aria-valuetext", position)
	ui.OnInput(scrub, strconv.Itoa(b.player.At), func(value string) {
		moment, _ := strconv.Atoi(value) // A slider's value is always a number.
		b.seek(moment)
	})
	return ui.El("div", "transport",
		b.named(iconButton("", "Step back", back, func() { b.seek(b.player.At - 1) }), "stage-back"),
		b.named(toggle, "stage-play"),
		b.named(iconButton("", "Step forward", forward, func() { b.seek(b.player.At + 1) }), "stage-forward"),
		b.named(scrub, "stage-scrub"),
		b.named(ui.Say("span", "fine position", position), "stage-position"),
		ui.Select(b.player.Speed, speeds, func(speed float64) { b.player.Speed = speed }).Attr("aria-label", "Speed"))
}

func iconButton(class, label, outline string, press func()) ui.Element {
	icon := ui.SVG("svg", "", "viewBox", "0 0 16 16", "aria-hidden", "true").Body(ui.SVG("path", "", "d", outline))
	return ui.Button("transport-button "+class, "", press).Body(icon).Attr("aria-label", label).Attr("title", label)
}

func (b *board) press(event app.Event) {
	switch event.Get("key").String() {
	case " ":
		b.toggle()
	case "ArrowLeft":
		b.seek(b.player.At - 1)
	case "ArrowRight":
		b.seek(b.player.At + 1)
	case "Home":
		b.seek(0)
	case "End":
		b.seek(b.player.Last)
	default:
		return
	}
	event.PreventDefault()
}
