package ui

// entry decides between the user and the program, who both write to a box. The program hears of a key only after the
// box has it, and a redraw can come in between, so a box that differs from the state is not always the one that is behind.
type entry struct {
	// held is the program's text, as far as is known.
	held string
	// seen is what the box showed when the program last read or wrote it.
	seen string
	// handed is set from a reading until the redraw that answers it.
	handed bool
}

// read notes that a handler was given the box's text. One that hears every key keeps the text as it is.
func (e *entry) read(text string, atEveryKey bool) {
	e.seen = text
	e.handed = true
	if atEveryKey {
		e.held = text
	}
}

// draw notes a redraw, and reports whether the box must now show the text that the program wants.
func (e *entry) draw(wanted, shown string, focused bool) (replace bool) {
	isNew := wanted != e.held
	isEcho := e.handed || wanted == e.seen
	e.held = wanted
	e.handed = false
	if isUnread := shown != e.seen; isUnread {
		return isNew && !isEcho
	}
	// What the program did not take, or not yet, stays until the user leaves the box.
	return isNew || !focused
}
