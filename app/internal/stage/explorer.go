// Package stage draws a real run of the engine from its trace: row by row if
// the run is small, and as charts if it is not.
//
// The sub-packages hold the plain Go: replay cuts a trace into frames, scene
// and chart lay them out, and picture is what they produce.
package stage

import (
	"slices"
	"time"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/scene"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
)

// Explorer shows how a join ran.
type Explorer struct {
	// Embedded leaves the full-screen button to the screen around it.
	Embedded bool

	host   *host.Host
	result *engine.Result
	// script is nil if the run cannot be shown row by row.
	script  *replay.Script
	player  replay.Player
	timer   *time.Timer
	follow  follower
	unwatch func()
}

// NewExplorer explores a result, which it does not own. It starts at the end, with the whole run in view.
func NewExplorer(h *host.Host, result *engine.Result) *Explorer {
	e := &Explorer{host: h, result: result, follow: follower{number: "1"}}
	if e.FollowsRows() {
		e.script = replay.New(&result.Report, &result.Trace)
	}
	e.unwatch = screen.Watch(func() { h.Post(func() {}) })
	if e.script != nil {
		e.player = replay.NewPlayer(e.script)
		e.player.Seek(e.player.Last)
	}
	return e
}

// FollowsRows reports whether single rows can be shown. Their ways are told
// as leading from a file through the join to the result, with no other step between.
func (e *Explorer) FollowsRows() bool {
	return !slices.ContainsFunc(e.result.Report.Steps, func(step report.Step) bool {
		return step.Left.FilteredRows+step.Right.FilteredRows > 0 || len(step.AfterJoin()) > 0
	})
}

// Close stops the player and any row that is being traced.
func (e *Explorer) Close() {
	e.seek(e.player.At)
	e.Unfollow()
	e.unwatch()
	e.unwatch = func() {}
}

// Show pauses at the end of a phase.
func (e *Explorer) Show(phase replay.Phase) {
	if e.script != nil {
		e.seek(e.script.End(phase))
	}
}

// Play goes from the end of one phase to the end of another, at once if the user wants no motion.
func (e *Explorer) Play(from, to replay.Phase) {
	if e.script == nil || screen.Still() {
		e.Show(to)
		return
	}
	e.player.PlayTo(e.script.End(from), e.script.End(to))
	e.wind(firstTick)
}

// firstTick is short, so that pressing Play is answered at once.
const firstTick = 250 * time.Millisecond

func (e *Explorer) seek(frame int) {
	e.player.Seek(frame)
	e.wind(0)
}

func (e *Explorer) toggle() {
	e.player.Toggle()
	e.wind(firstTick)
}

// wind sets the timer for the next frame, or clears it if the player is paused.
func (e *Explorer) wind(delay time.Duration) {
	if e.timer != nil {
		e.timer.Stop()
		e.timer = nil
	}
	if !e.player.Playing {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		e.host.Post(func() {
			if e.timer == timer {
				e.player.Tick()
				e.wind(e.player.Interval())
			}
		})
	})
	e.timer = timer
}

func (e *Explorer) drawing(narrow bool) picture.Picture {
	if e.script == nil {
		return chart.Sheet(narrow, chart.AtScale(&e.result.Report, &e.result.Trace)...)
	}
	view := scene.View{Frame: e.player.At, Narrow: narrow}
	for _, record := range e.follow.records {
		view.Followed = append(view.Followed, e.script.Index(record.Side, record.Row))
	}
	return scene.New(e.script, view).Picture()
}

// Render draws the explorer.
func (e *Explorer) Render() ui.Node {
	tools := ui.El("div", "row stage-tools", SaveButton(e.host, e.drawing, e.follow.fail),
		ui.If(!e.Embedded, func() ui.Node { return FullScreenButton(".explorer") }))
	if e.script == nil {
		why := "This run is too large to draw row by row, so here are its totals."
		if !e.FollowsRows() {
			why = "A run with a filter, totals or a sort is not drawn row by row. The timeline has all its tasks; the other figures are the join’s."
		}
		return ui.El("div", "explorer stack",
			ui.If(e.FollowsRows(), e.renderFollow),
			ui.El("div", "row apart totals", ui.Say("p", "fine", why), tools),
			ui.TestID(ui.El("div", "", Figure(e.drawing)), "at-scale"),
			renderCounters(replay.Counters(e.result.Report.Counters, e.result.Report.Plan.Strategy), nil))
	}
	return ui.El("div", "explorer stack", e.renderStage(tools), e.renderInternals(), e.renderFollow())
}
