package workbench

import (
	"slices"

	"mrjoin/app/internal/document"
)

// CanTakeBack reports whether a step's latest verdicts are in force, and either the last change or the user's own.
func (w *Workbench) CanTakeBack(id document.ID) bool {
	step := w.Plan.Step(id)
	if len(step.Verdicts) == 0 {
		return false
	}
	latest := step.Verdicts[len(step.Verdicts)-1]
	return w.history.EndsWithVerdicts(id) || !latest.Filed && slices.Contains(step.FollowedVerdicts(), latest.Version)
}

// TakeBack takes those back, and leaves whatever else has changed since.
func (w *Workbench) TakeBack(id document.ID) {
	switch {
	case w.history.EndsWithVerdicts(id):
		w.Undo()
	case w.CanTakeBack(id):
		w.Change(func(d *document.Document) { d.Step(id).TakeBack() })
	}
}
