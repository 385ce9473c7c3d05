package stage

import (
	"time"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/stage/picture"
	"mrjoin/app/internal/stage/replay"
	"mrjoin/app/internal/stage/scene"
	"mrjoin/app/internal/stage/screen"
	"mrjoin/app/internal/ui"
	"mrjoin/joincore/report"
)

// board plays one script.
type board struct {
	host *host.Host
	// script is nil while there is nothing to show row by row.
	script *replay.Script
	player replay.Player
	timer  *time.Timer
	// prefix tells the test ids of two boards apart.
	prefix string
}

// load pauses at the end of a script, which may be nil.
func (b *board) load(script *replay.Script) {
	b.script = script
	b.player = replay.Player{}
	if script != nil {
		b.player = replay.NewPlayer(script)
	}
	b.seek(b.player.Last)
}

func (b *board) frame() replay.Frame { return b.script.Frames[b.player.At] }

func (b *board) named(element ui.Element, id string) ui.Element {
	return ui.TestID(element, b.prefix+id)
}

// picture draws the present frame. It lights the ways of some rows, which must be among the script's.
func (b *board) picture(view scene.View, followed []report.Record) picture.Picture {
	view.Frame = b.player.At
	for _, record := range followed {
		view.Followed = append(view.Followed, b.script.Index(record.Side, record.Row))
	}
	return scene.New(b.script, view).Picture()
}

// Show pauses at the end of a phase.
func (b *board) Show(phase replay.Phase) {
	if b.script != nil {
		b.seek(b.script.End(phase))
	}
}

// Play goes from the end of one phase to the end of another, at once if the user wants no motion.
func (b *board) Play(from, to replay.Phase) {
	if b.script == nil || screen.Still() {
		b.Show(to)
		return
	}
	b.player.PlayTo(b.script.End(from), b.script.End(to))
	b.wind(firstTick)
}

// firstTick is short, so that pressing Play is answered at once.
const firstTick = 250 * time.Millisecond

func (b *board) seek(frame int) {
	b.player.Seek(frame)
	b.wind(0)
}

func (b *board) toggle() {
	b.player.Toggle()
	b.wind(firstTick)
}

// wind sets the timer for the next frame, or clears it if the player is paused.
func (b *board) wind(delay time.Duration) {
	if b.timer != nil {
		b.timer.Stop()
		b.timer = nil
	}
	if !b.player.Playing {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		b.host.Post(func() {
			if b.timer == timer {
				b.player.Tick()
				b.wind(b.player.Interval())
			}
		})
	})
	b.timer = timer
}
