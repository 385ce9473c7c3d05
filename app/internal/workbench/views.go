package workbench

import (
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
	"mrjoin/joincore/spec"
)

// View is what has the room.
type View int

// The views.
const (
	TablesView View = iota
	ResultView
	HowView
	AgainView
	ReviewView
)

// CanShow reports whether a view has anything to show.
func (w *Workbench) CanShow(view View) bool {
	switch view {
	case ResultView:
		return w.Runs.Outcome != nil || w.Runs.Run != nil || w.due >= asked
	case HowView:
		return w.Plan.Main.Table.Filled()
	case ReviewView:
		return w.Reviews.StepIn(w.Plan) != nil && (w.Plan.Ready() || w.Plan.Waiting())
	}
	return true
}

// Show gives the room to a view. One that needs rows falls back to the tables.
// The review runs the job if it must, and so does the way to the result from there or from the rows at a step.
func (w *Workbench) Show(view View) {
	isLeavingStep := w.At != (document.Point{})
	switch {
	case view == ReviewView, view == ResultView && (w.View == ReviewView || isLeavingStep):
		w.due = asked
	case view == TablesView && isLeavingStep:
		w.due = unasked // A run that is still due was for the rows at that step.
	case view == TablesView:
		w.due = max(w.due, unasked)
	}
	w.View = view
	w.At = document.Point{}
	w.settle()
	// The rows at a step are no earlier result.
	if isLeavingStep && !w.Runs.HasRows() && w.Runs.Run == nil {
		w.Runs.DropOutcome()
		w.settle()
	}
}

// Edit shows the form of one join.
func (w *Workbench) Edit(join document.ID) {
	w.Editing = join
	w.Show(TablesView)
}

// AddJoins joins the rows at a point with each of some tables, and shows the form of the last join. A table may be nil for now.
func (w *Workbench) AddJoins(at document.Point, tables ...*document.Table) {
	var last document.ID
	w.View = TablesView
	w.Change(func(d *document.Document) {
		for _, table := range tables {
			last = d.AddJoin(at, table)
		}
	})
	w.Edit(last)
}

// Edited is the join whose form is shown.
func (w *Workbench) Edited() *plan.Step { return w.Plan.Step(w.Editing) }

// Rows are those that the grid has, or is to have.
func (w *Workbench) Rows() plan.Rows { return w.Plan.Rows(w.At) }

// LookAt shows the rows at a point. New steps then go there.
func (w *Workbench) LookAt(at document.Point) {
	w.View = ResultView
	w.At = at
	w.Refresh()
}

// Pick shows the rows behind a count.
func (w *Workbench) Pick(count runner.Count) {
	w.Runs.Outcome.Pick(count)
	w.View = ResultView
	w.settle()
}

// OpenReview shows the review of a step.
func (w *Workbench) OpenReview(step document.ID) {
	w.Reviews.Wanted = step
	w.Show(ReviewView)
}

// FindDuplicates adds a search to some rows, and shows its review.
func (w *Workbench) FindDuplicates(rows plan.Rows, options spec.Options) {
	w.Change(rows.FindDuplicates(options))
	w.OpenReview(w.Plan.Branch(rows.Branch.ID).Steps[rows.Count()].ID)
}

func (w *Workbench) keepFocusInside() {
	if w.Rows().IsResult() {
		w.At = document.Point{}
	}
	if w.Edited() == nil {
		w.Editing = w.Document().Joins()[0].ID
	}
}
