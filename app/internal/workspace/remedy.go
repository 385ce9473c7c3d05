package workspace

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// wantedRun is a run that a remedy has asked for. It waits for the previews, the key and any download.
type wantedRun struct {
	// allowLarge holds for this run only, so that the guard stops the next explosion too.
	allowLarge bool
}

// Take makes a remedy's changes, and joins if it can. After a change in how a table
// is read it only replaces a result: without one, the user looks at the preview first.
func (w *Workspace) Take(remedy fault.Remedy) {
	before, after := w.Options, w.Options
	if err := after.Apply(remedy); err != nil {
		w.Fail(err)
		return
	}
	run := &wantedRun{allowLarge: after.AllowLarge}
	after.AllowLarge = before.AllowLarge
	w.Options, w.Failure = after, nil

	readsAnew := after.Left != before.Left || after.Right != before.Right
	if !readsAnew && w.BothRead() && !w.keyPending {
		w.Suggested = false // The remedy was made for this key.
	}
	for _, side := range spec.Sides {
		if *after.Reading(side) != *before.Reading(side) || after.BadRows != before.BadRows {
			w.read(side)
		}
	}
	if !readsAnew || w.Outcome != nil {
		w.wanted = run
		w.startWantedRun()
	}
}

func (w *Workspace) startWantedRun() {
	run := w.wanted
	if run == nil || w.Slots[spec.Left].Stale || w.Slots[spec.Right].Stale || w.keyPending || w.Activity != nil {
		return
	}
	w.wanted = nil
	job := w.job()
	job.Options.AllowLarge = run.allowLarge
	w.start(job)
}
