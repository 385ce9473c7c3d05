package workspace

import (
	"reflect"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// Take makes the changes of a remedy that a run or the plan offered, and joins if it can. After a change
// in how a table is read it only replaces a result: without one, the user looks at the preview first, if that shows the change.
func (w *Workspace) Take(remedy fault.Remedy) {
	steps := make([]spec.Options, len(w.state.Joins))
	for number := range steps {
		steps[number] = w.state.stepOf(number)
	}
	options := chained(steps)
	if err := options.Apply(remedy); err != nil {
		w.Fail(err)
		return
	}
	readsAnew := false
	w.change(func(s *state) {
		for number, before := range steps {
			after := options.Step(number)
			s.Joins[number].Options = withoutReadings(*after)
			if after.BadRows != before.BadRows {
				w.setAside(s, number, after.BadRows == spec.SkipBadRows)
			}
			for _, side := range spec.Sides {
				place, was, now := PlaceOf(number, side), readingIn(&before, side), readingIn(after, side)
				if place >= 0 && (was.All != now.All || !reflect.DeepEqual(was.Own, now.Own)) {
					s.Places[place] = w.revised(s.Places[place], func(t *Table) { t.All, t.Own = now.All, now.Own })
					readsAnew = true
				}
			}
		}
	})
	if readsAnew && w.Outcome == nil && !isForNotation(remedy) {
		w.Edit(remedy.Step)
		return
	}
	w.joinWhenItCan()
}

// isForNotation reports whether a remedy says only how a table's amounts or dates are written.
func isForNotation(remedy fault.Remedy) bool {
	return !slices.ContainsFunc(remedy.Changes, func(change fault.Change) bool {
		option := spec.ForBothTables(change, remedy.Table)
		return option != "decimal" && option != "date-order"
	})
}

// joinWhenItCan waits for the tables that are being read, but not for one that is missing.
func (w *Workspace) joinWhenItCan() {
	w.Failure, w.runWhenItCan = nil, true
	w.settle()
}

// Mend makes the changes of a remedy that the preview of a table, or of one of its files, offered. It joins when Take would.
func (w *Workspace) Mend(place int, member string, remedy fault.Remedy) {
	var options spec.Options
	w.state.Places[place].writeTo(&options, spec.Left)
	if member != "" {
		remedy.File = member
	}
	if err := options.Apply(remedy.For(fault.LeftTable)); err != nil {
		w.Fail(err)
		return
	}
	w.revise(place, func(t *Table) { t.Reading = readingIn(&options, spec.Left) })
	if !spec.IsForReading(remedy) {
		w.joinWhenItCan()
	}
}
