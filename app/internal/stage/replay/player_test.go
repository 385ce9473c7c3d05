package replay

import "testing"

func TestPlayer(t *testing.T) {
	p := NewPlayer(&Script{Frames: make([]Frame, 5)})
	for _, step := range []struct {
		name    string
		do      func()
		at      int
		playing bool
	}{
		{"a tick while paused", p.Tick, 0, false},
		{"play a stretch", func() { p.PlayTo(1, 3) }, 1, true},
		{"tick", p.Tick, 2, true},
		{"pause", p.Toggle, 2, false},
		{"go on", p.Toggle, 2, true},
		{"reach the stretch's end", p.Tick, 3, false},
		{"play beyond it", p.Toggle, 3, true},
		{"reach the last frame", p.Tick, 4, false},
		{"start over", p.Toggle, 0, true},
		{"seek before the start", func() { p.Seek(-1) }, 0, false},
		{"seek past the end", func() { p.Seek(9) }, 4, false},
	} {
		if step.do(); p.At != step.at || p.Playing != step.playing {
			t.Fatalf("%s: at %d, playing %t; want %d, %t", step.name, p.At, p.Playing, step.at, step.playing)
		}
	}
	if p.Speed = 2; p.Interval() != frameTime/2 {
		t.Errorf("at double speed a frame takes %v", p.Interval())
	}
}
