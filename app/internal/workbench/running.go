package workbench

import (
	"slices"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/document"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/spec"
)

// due is why a run is to start.
type due int

const (
	notDue due = iota
	// unasked holds only for a table that is alone.
	unasked
	asked
	// askedInReview also holds during a review, whose verdicts otherwise wait for no run.
	askedInReview
)

// MostOpenedUnasked is the size up to which a table that is alone goes to the grid at once, for which it is copied.
const MostOpenedUnasked = 256 << 20

// dueInView says what a change calls for.
func (w *Workbench) dueInView() due {
	if w.View == ResultView || w.View == ReviewView || w.View == HowView && w.Runs.Outcome != nil {
		return asked
	}
	return unasked
}

// IsAlone reports whether the job is on one table.
func (w *Workbench) IsAlone() bool { return w.Plan.Main.Table.Filled() && !w.Plan.HasJoin() }

// OpensUnasked reports whether such a table's rows are shown without a further word.
func (w *Workbench) OpensUnasked() bool {
	main := w.Plan.Main
	return w.IsAlone() && main.Table.Size <= MostOpenedUnasked && (main.Look.Preview == nil || main.Look.Preview.Fault == nil)
}

// startWhatIsDue waits for the tables that are being read, but not for one that is missing.
func (w *Workbench) startWhatIsDue() {
	if w.due == notDue || w.Plan.Waiting() {
		return
	}
	isAsked := w.due >= asked
	isReviewing := w.View == ReviewView && w.Reviews.Review != nil && w.due != askedInReview
	w.due = notDue
	if w.Rows().Heading() == nil || w.Runs.Run != nil || w.Runs.HasRows() || isReviewing || !isAsked && !w.OpensUnasked() {
		return
	}
	rows := w.Rows().Unhidden()
	w.Failure = nil
	if isAsked && (w.View == TablesView && !w.IsAlone() || w.View == AgainView || w.View == HowView && w.Runs.Outcome == nil) {
		w.View = ResultView
	}
	if rows.LastJoin() != nil {
		w.history.Present = w.Plan.WithKeysSettled()
	}
	w.Runs.Start(rows.Job(), !isAsked && rows.IsAsRead())
	w.settle()
}

// Run makes the result. If that is there already, it does every step again.
func (w *Workbench) Run() {
	if w.Busy() && w.Runs.Run != nil || !w.Plan.Ready() && !w.Plan.Waiting() {
		return
	}
	w.Runs.Stop()
	if w.HasResult() {
		w.Runs.Forget()
	}
	w.Runs.DropOutcome()
	if w.View == ReviewView {
		w.View = ResultView
	}
	w.At = document.Point{}
	w.due = asked
	w.settle()
}

// Refresh makes the rows in view, or those behind a review, as soon as it can.
func (w *Workbench) Refresh() {
	w.Failure = nil
	w.due = askedInReview
	w.settle()
}

// Cancel stops the run and the downloads. The tables and the steps stay.
func (w *Workbench) Cancel() {
	w.Runs.Stop()
	w.Downloads.Stop()
	w.due = notDue
	w.settle()
}

// HasResult reports whether the grid has what all the steps give now.
func (w *Workbench) HasResult() bool { return w.Runs.HasRows() && w.At == (document.Point{}) }

// AwaitsAnswer reports whether a run could only ask the same question again.
func (w *Workbench) AwaitsAnswer() bool {
	return w.Failure != nil && alert.IsQuestion(w.Failure.Error) && !w.Runs.HasRows()
}

// Take makes the changes of a remedy that a run or the plan has offered for a stage, and runs if it can. After a change in
// how a table is read it only replaces a result: without one, the user looks at the preview first, if that shows the change.
func (w *Workbench) Take(remedy fault.Remedy, stage document.Stage) {
	readsAnew, isApplied := w.apply(remedy, stage)
	switch {
	case !isApplied:
	case readsAnew && w.Runs.Outcome == nil && !isForNotation(remedy):
		place := stage.Places[spec.Left]
		if remedy.Table == fault.RightTable {
			place = stage.Places[spec.Right]
		}
		w.Edit(w.Document().JoinAt(place).ID)
	default:
		w.Refresh()
	}
}

// TakeAndReview is Take for a remedy that makes a join's keys similar. It leads to their review.
func (w *Workbench) TakeAndReview(remedy fault.Remedy, stage document.Stage) {
	w.View = ReviewView
	w.Reviews.Wanted = stage.Step
	w.Take(remedy, stage)
}

// Mend makes the changes of a remedy that the preview of a table, or of one of its files, has offered. It runs when Take would.
func (w *Workbench) Mend(place document.ID, member string, remedy fault.Remedy) {
	if member != "" {
		remedy.File = member
	}
	_, isApplied := w.apply(remedy.For(fault.LeftTable), document.Stage{Places: [2]document.ID{place}})
	if isApplied && !spec.IsForReading(remedy) {
		w.Refresh()
	}
}

func (w *Workbench) apply(remedy fault.Remedy, stage document.Stage) (readsAnew, isApplied bool) {
	var err error
	w.Change(func(d *document.Document) { readsAnew, err = d.Apply(remedy, stage) })
	if err != nil {
		w.Fail(err)
	}
	return readsAnew, err == nil
}

// isForNotation reports whether a remedy says only how a table's amounts or dates are written.
func isForNotation(remedy fault.Remedy) bool {
	return !slices.ContainsFunc(remedy.Changes, func(change fault.Change) bool {
		option := spec.ForBothTables(change, remedy.Table)
		return option != "decimal" && option != "date-order"
	})
}
