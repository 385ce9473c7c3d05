package stage

// Moment is the frame that the stage shows, from 0.
func (e *Explorer) Moment() (frame int, isPlaying bool) { return e.player.At, e.player.Playing }

// ShowMoment pauses at a frame, or at the last if there are fewer.
func (e *Explorer) ShowMoment(frame int) { e.seek(frame) }
