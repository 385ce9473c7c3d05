package replay

import "time"

const frameTime = 1100 * time.Millisecond

// Player is a place in a script and a way of moving through it. Its owner keeps the time.
type Player struct {
	At, Last int
	Playing  bool
	// Speed is a multiple of the normal pace.
	Speed float64

	stop int
}

// NewPlayer starts paused at the first frame.
func NewPlayer(s *Script) Player { return Player{Last: len(s.Frames) - 1, Speed: 1} }

// Seek pauses at a frame.
func (p *Player) Seek(frame int) { p.At, p.Playing = min(max(frame, 0), p.Last), false }

// PlayTo plays from one frame and pauses at another.
func (p *Player) PlayTo(from, stop int) {
	p.Seek(from)
	p.stop, p.Playing = stop, p.At < stop
}

// Toggle pauses or goes on. At the end it starts over.
func (p *Player) Toggle() {
	switch {
	case p.Playing:
		p.Playing = false
	case p.At == p.Last:
		p.PlayTo(0, p.Last)
	case p.At < p.stop:
		p.Playing = true
	default:
		p.PlayTo(p.At, p.Last)
	}
}

// Tick moves on by a frame while playing.
func (p *Player) Tick() {
	if p.Playing {
		p.PlayTo(p.At+1, p.stop)
	}
}

// Interval is the time between two ticks.
func (p *Player) Interval() time.Duration { return time.Duration(float64(frameTime) / p.Speed) }
