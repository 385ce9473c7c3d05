package stage

import (
	"fmt"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/ui"
)

var speeds = []ui.Choice[float64]{{Value: 0.5, Label: "0.5×"}, {Value: 1, Label: "1×"}, {Value: 2, Label: "2×"}, {Value: 4, Label: "4×"}}

func (e *Explorer) renderStage(tools ui.Node) ui.Node {
	figure := ui.On(Figure(e.drawing), "click", e.pick)
	board := ui.El("div", "stage-board", figure).Attr("tabindex", 0).Attr("role", "group").
		Attr("aria-label", "The stage. Space plays or pauses, and the arrow keys step.")
	stage := ui.El("div", "stage",
		e.renderPhases(),
		ui.On(board, "keydown", e.press),
		ui.TestID(ui.Say("p", "stage-sentence", e.sentence()).Attr("role", "status"), "stage-sentence"),
		ui.If(e.code != nil, e.renderOwnLine),
		e.renderTransport(), tools)
	return ui.TestID(ui.Style(stage, fmt.Sprintf("--glide: %dms", e.player.Interval().Milliseconds()*6/10)), "stage")
}

// sentence tells the frame, or at the end what became of the row that is followed.
func (e *Explorer) sentence() string {
	if len(e.follow.records) == 0 || e.player.At < e.player.Last || e.byCalls {
		return e.script.Frames[e.player.At].Sentence
	}
	row := &e.follow.records[0]
	return fmt.Sprintf("Following %s. %s %s", replay.Quote(row.Cells), replay.Met(e.join, row), replay.Wrote(e.join, row))
}

func (e *Explorer) renderPhases() ui.Node {
	return ui.El("div", "phases", ui.Each(e.script.Phases(), func(_ int, phase replay.Phase) ui.Node {
		label := string(phase)
		if phase == replay.Group && e.script.Sorted() {
			label = "Sort"
		}
		button := ui.TestID(ui.Button("small", label, func() { e.Show(phase) }), "phase-"+string(phase))
		if phase == e.script.Frames[e.player.At].Phase {
			button.Attr("aria-current", "step")
		}
		return button
	})...).Attr("role", "group").Attr("aria-label", "Go to a phase")
}

func (e *Explorer) renderTransport() ui.Node {
	const back, forward, play, pause = "M3 3h2v10H3zM13 3v10L6 8z", "M11 3h2v10h-2zM3 3v10l7-5z", "M4 2v12l10-6z", "M3 2h4v12H3zM9 2h4v12H9z"
	toggle := iconButton("primary", "Play", play, e.toggle)
	if e.player.Playing {
		toggle = iconButton("primary", "Pause", pause, e.toggle)
	}
	position := fmt.Sprintf("%d of %d", e.player.At+1, e.player.Last+1)
	scrub := ui.El("input", "scrub").Attr("type", "range").Attr("max", e.player.Last).
		Attr("aria-label", "Moment of the run").Attr("aria-valuetext", position)
	ui.OnInput(scrub, strconv.Itoa(e.player.At), func(value string) {
		moment, _ := strconv.Atoi(value) // A slider's value is always a number.
		e.seek(moment)
	})
	return ui.El("div", "transport",
		ui.TestID(iconButton("", "Step back", back, func() { e.seek(e.player.At - 1) }), "stage-back"),
		ui.TestID(toggle, "stage-play"),
		ui.TestID(iconButton("", "Step forward", forward, func() { e.seek(e.player.At + 1) }), "stage-forward"),
		ui.TestID(scrub, "stage-scrub"),
		ui.TestID(ui.Say("span", "fine position", position), "stage-position"),
		ui.Select(e.player.Speed, speeds, func(speed float64) { e.player.Speed = speed }).Attr("aria-label", "Speed"))
}

func iconButton(class, label, outline string, press func()) ui.Element {
	icon := ui.SVG("svg", "", "viewBox", "0 0 16 16", "aria-hidden", "true").Body(ui.SVG("path", "", "d", outline))
	return ui.Button("transport-button "+class, "", press).Body(icon).Attr("aria-label", label).Attr("title", label)
}

func (e *Explorer) press(event app.Event) {
	switch event.Get("key").String() {
	case " ":
		e.toggle()
	case "ArrowLeft":
		e.seek(e.player.At - 1)
	case "ArrowRight":
		e.seek(e.player.At + 1)
	case "Home":
		e.seek(0)
	case "End":
		e.seek(e.player.Last)
	default:
		return
	}
	event.PreventDefault()
}
