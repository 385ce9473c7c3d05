package document

import "reflect"

// History is the present document, and those that undo and redo lead to. A table's files are only handles, and are kept for that.
type History struct {
	Present      *Document
	past, future []*Document
}

// Change is the one way in which the user changes the document. It reports whether the edit made a difference.
func (h *History) Change(edit func(*Document)) bool {
	next := h.Present.Clone()
	edit(next)
	if reflect.DeepEqual(next, h.Present) {
		return false
	}
	next.noteAdjustment(h.Present)
	h.past = append(h.past, h.Present)
	h.future = nil
	h.Present = next
	return true
}

// Amend adds to the last change, so that one Undo takes both back.
func (h *History) Amend(edit func(*Document)) {
	h.Present = h.Present.Clone()
	edit(h.Present)
}

// EndsWithVerdicts reports whether Undo would take back verdicts of a join.
func (h *History) EndsWithVerdicts(join ID) bool {
	if !h.CanUndo() {
		return false
	}
	before := h.past[len(h.past)-1].Step(join)
	return before != nil && len(before.Verdicts) < len(h.Present.Step(join).Verdicts)
}

// CanUndo reports whether there is a change to take back.
func (h *History) CanUndo() bool { return len(h.past) > 0 }

// CanRedo reports whether there is one to make again.
func (h *History) CanRedo() bool { return len(h.future) > 0 }

// Undo reports whether it has taken a change back.
func (h *History) Undo() bool { return h.travel(&h.past, &h.future) }

// Redo reports whether it has made one again.
func (h *History) Redo() bool { return h.travel(&h.future, &h.past) }

func (h *History) travel(from, to *[]*Document) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	*to = append(*to, h.Present)
	h.Present = (*from)[last]
	*from = (*from)[:last]
	return true
}
