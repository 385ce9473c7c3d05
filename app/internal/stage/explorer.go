// Package stage draws a real run of the engine from its trace: row by row if
// the run is small, and as charts if it is not.
//
// The sub-packages hold the plain Go: ran picks a join and words it, replay cuts
// its trace into frames, scene and chart lay them out, and picture is what they produce.
package stage

import (
	"strings"
	"time"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/chart"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/ran"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/scene"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/engine"
)

// Explorer shows how a job ran.
type Explorer struct {
	// Embedded leaves the summary, the times and the full-screen button to the screen around it.
	Embedded bool

	// byCalls says that the job is told as the calls of its functions. code has those of a user, in lines.
	byCalls bool
	code    []string

	host   *host.Host
	result *engine.Finished
	// joined is the same run, if its rows can be followed by running it again.
	joined *engine.Result
	// join is the one in view. script is nil if that cannot be shown row by row.
	join    ran.Join
	script  *replay.Script
	player  replay.Player
	timer   *time.Timer
	follow  follower
	unwatch func()
}

// NewExplorer explores a result, which it does not own. It starts at the end of the last join, with all of that in view.
func NewExplorer(h *host.Host, result *engine.Result) *Explorer {
	return (&Explorer{host: h, result: result.Finished, joined: result}).start()
}

// NewCallExplorer explores the result of a user's code or, if code is "", the totals of a join.
func NewCallExplorer(h *host.Host, result *engine.Finished, code string) *Explorer {
	e := &Explorer{host: h, result: result, byCalls: true}
	if code != "" {
		e.code = strings.Split(code, "\n")
	}
	return e.start()
}

func (e *Explorer) start() *Explorer {
	e.unwatch = screen.Watch(func() { e.host.Post(func() {}) })
	e.turnToLast()
	return e
}

// Script is nil if the run cannot be shown row by row.
func (e *Explorer) Script() *replay.Script { return e.script }

// CodeLine is the line of the user's code that the present moment is about, or 0.
func (e *Explorer) CodeLine() int {
	if e.script == nil {
		return 0
	}
	return e.script.Frames[e.player.At].CodeLine
}

func (e *Explorer) turnToLast() { e.turnTo(ran.Last(&e.result.Report, &e.result.Trace).Number) }

// turnTo brings one join of the job into view.
func (e *Explorer) turnTo(number int) {
	if e.join.Step != nil && e.join.Number == number {
		return
	}
	e.Unfollow()
	e.follow = follower{number: "1"}
	e.join = ran.Pick(&e.result.Report, &e.result.Trace, number)
	e.script = nil
	if e.byCalls {
		e.script = replay.OfCalls(e.join)
	} else if e.join.HasJoin() && e.join.Untraced() == "" {
		e.script = replay.New(e.join)
	}
	e.player = replay.Player{}
	if e.script != nil {
		e.player = replay.NewPlayer(e.script)
	}
	e.seek(e.player.Last)
}

// FollowsRows reports whether the result's rows are those of the picture, which shows the join alone.
func (e *Explorer) FollowsRows() bool {
	last := ran.Last(&e.result.Report, &e.result.Trace)
	return last.HasJoin() && last.Untraced() == "" && last.MakesResult()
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
	if e.script == nil && e.code != nil {
		return chart.Sheet(narrow, chart.Program(e.join)...)
	}
	if e.script == nil {
		return chart.Sheet(narrow, chart.AtScale(e.join)...)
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
	summary := ui.If(!e.Embedded, e.renderSummary)
	if !e.byCalls && !e.join.HasJoin() {
		return ui.El("div", "explorer stack", summary, e.renderBeyondJoin())
	}
	if why := e.join.Untraced(); why != "" {
		return ui.El("div", "explorer stack", summary, ui.TestID(ui.Say("p", "fine", why), "untraced"), e.renderBeyondJoin())
	}
	if e.script == nil {
		return ui.El("div", "explorer stack", summary, ui.If(!e.byCalls, e.renderFollow),
			ui.El("div", "row apart at-scale-head", ui.Say("p", "fine", "This run has too many rows or splits to draw one by one, so here it is in figures."), tools),
			ui.TestID(ui.El("div", "charts", Figure(e.drawing)), "at-scale"),
			e.renderCounters(replay.Counters(e.join.Counters, !e.join.MapSide(), e.join.Plan.Condition != nil), nil))
	}
	return ui.El("div", "explorer stack", summary, e.renderStage(tools), e.renderInternals(), ui.If(e.Embedded, e.renderDifferences), e.renderFollow(), ui.If(!e.Embedded, e.renderBeyondJoin))
}

func (e *Explorer) renderBeyondJoin() ui.Node {
	drawing := func(narrow bool) picture.Picture { return chart.Sheet(narrow, chart.BeyondJoin(e.join)...) }
	return ui.TestID(ui.El("div", "charts beyond-join", Figure(drawing)), "beyond-join")
}
