// Package stage draws a real run of the engine from its trace: row by row if
// the run is small, and else as charts and a sample of its rows.
//
// The sub-packages hold the plain Go: ran picks a join and words it, replay cuts
// its trace into frames, scene and chart lay them out, and picture is what they produce.
package stage

import (
	"strings"

	"mrjoin/app/internal/host"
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

	result *engine.Finished
	// joined is the same run, if its rows can be followed by running it again.
	joined *engine.Result
	// join is the one in view, and whole its script if all its rows can be drawn.
	join  ran.Join
	whole *replay.Script
	// board shows that, or a sample.
	board
	sample  sampling
	other   otherRun
	follow  follower
	unwatch func()
}

// NewExplorer explores a result, which it does not own. It starts at the end of the last join, with all of that in view.
func NewExplorer(h *host.Host, result *engine.Result) *Explorer {
	return (&Explorer{board: board{host: h}, result: result.Finished, joined: result}).start()
}

// NewCallExplorer explores the result of a user's code or, if code is "", the totals of a join.
func NewCallExplorer(h *host.Host, result *engine.Finished, code string) *Explorer {
	e := &Explorer{board: board{host: h}, result: result, byCalls: true}
	if code != "" {
		e.code = strings.Split(code, "\n")
	}
	return e.start()
}

func (e *Explorer) start() *Explorer {
	e.unwatch = screen.Watch(func() { e.host.Post(func() {}) })
	e.follow.number = "1"
	e.bringUp(ran.Last(&e.result.Report, &e.result.Trace).Number)
	return e
}

// Script is nil if the run cannot be shown row by row.
func (e *Explorer) Script() *replay.Script { return e.script }

// CodeLine is the line of the user's code that the present moment is about, or 0.
func (e *Explorer) CodeLine() int {
	if e.script == nil {
		return 0
	}
	return e.frame().CodeLine
}

// turnTo brings another join of the job into view, with the followed row if its way leads through it.
func (e *Explorer) turnTo(number int) {
	if e.join.Number == number {
		return
	}
	visit := e.follow.visitAt(number)
	if visit == nil {
		e.Unfollow()
		e.bringUp(number)
		return
	}
	e.showVisit(visit)
}

func (e *Explorer) bringUp(number int) {
	e.join = ran.Pick(&e.result.Report, &e.result.Trace, number)
	e.whole = nil
	if e.byCalls {
		e.whole = replay.OfCalls(e.join)
	} else if e.isDrawable() {
		e.whole = replay.New(e.join)
	}
	e.sample.reset()
	e.showUsual()
}

// isDrawable reports whether the stage in view has a join whose rows have one way each.
func (e *Explorer) isDrawable() bool { return e.join.HasJoin() && e.join.Untraced() == "" }

// show puts a script on the board. The other strategy's was of the rows before.
func (e *Explorer) show(script *replay.Script) {
	e.other.close()
	e.load(script)
}

// usual is the script to show, unless a row is followed that it lacks.
func (e *Explorer) usual() *replay.Script {
	if e.sample.script != nil {
		return e.sample.script
	}
	return e.whole
}

func (e *Explorer) showUsual() { e.show(e.usual()) }

// Interrupt stops whatever is being run for the explorer, as the engine runs one thing at a time.
func (e *Explorer) Interrupt() {
	e.follow.errand.Stop()
	e.sample.errand.Stop()
	e.other.errand.Stop()
}

// Close also stops the players.
func (e *Explorer) Close() {
	e.Interrupt()
	e.seek(e.player.At)
	e.other.close()
	e.unwatch()
	e.unwatch = func() {}
}

func (e *Explorer) drawingOf(b *board) Drawing {
	return func(narrow bool) picture.Picture {
		return b.picture(scene.View{Narrow: narrow, Halved: e.other.script != nil}, e.follow.records)
	}
}

// Render draws the explorer.
func (e *Explorer) Render() ui.Node {
	isOwn := !e.Embedded && !e.byCalls
	class := "explorer stack"
	if e.other.script != nil {
		class += " with-other"
	}
	return ui.El("div", class,
		ui.If(!e.Embedded, e.renderSummary),
		ui.If(e.join.Untraced() != "", func() ui.Node { return ui.TestID(ui.Say("p", "fine", e.join.Untraced()), "untraced") }),
		ui.If(isOwn && e.isDrawable(), e.renderSampling),
		ui.If(e.script != nil, e.renderBoards),
		ui.If(e.script != nil && e.Embedded, e.renderDifferences),
		ui.If(e.script != nil || !e.byCalls, e.renderFollow),
		e.renderCharts(),
		ui.If(e.follow.row != nil, func() ui.Node { return e.follow.row.render() }))
}

// renderBoards draws the job's own board, and beside it the other strategy's.
func (e *Explorer) renderBoards() ui.Node {
	return ui.El("div", "boards", e.renderBoard(&e.board, "Your job: ", !e.Embedded),
		ui.If(e.other.script != nil, func() ui.Node { return e.renderBoard(&e.other.board, "The same join, ", false) }))
}

func (e *Explorer) renderBoard(b *board, heading string, canFill bool) ui.Node {
	// Both scripts have the same rows in the same order, so a chip of either names the same row.
	drawing := e.drawingOf(b)
	if e.other.script != nil && screen.NarrowHalves() {
		drawing = func(bool) picture.Picture { return e.drawingOf(b)(true) }
	}
	figure := ui.On(Figure(drawing), "click", e.pick)
	return ui.El("div", "stack",
		ui.If(e.other.script != nil, func() ui.Node { return b.renderHeading(heading) }),
		b.renderStage(figure, e.sentence(b), ui.If(e.code != nil, e.renderOwnLine), e.renderTools(e.drawingOf(b), canFill)),
		e.renderInternals(b))
}

func (e *Explorer) renderTools(drawing Drawing, canFill bool) ui.Node {
	return ui.El("div", "row stage-tools", SaveButton(e.host, drawing, e.follow.fail),
		ui.If(canFill, func() ui.Node { return FullScreenButton(".explorer") }))
}
