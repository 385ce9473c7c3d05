// Package workbench ties a document to the runner. After every change and every answer it derives the plan anew,
// and has the runner follow that. All its methods are for the page's loop.
package workbench

import (
	"slices"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/runner"
)

// Workbench is one user's work.
type Workbench struct {
	Host *host.Host
	// Plan is derived from the document. Revision rises whenever it is, and Changes only when the document has changed.
	Plan              *plan.Plan
	Revision, Changes int
	alert.Alerts

	// View is what has the room. Editing is the join whose form the tables' view shows, and At the point whose rows the grid has.
	View    View
	Editing document.ID
	At      document.Point

	Questions *runner.Questions
	Estimates *runner.Estimates
	Runs      *runner.Runs
	Downloads *runner.Downloads
	Reviews   *runner.Reviews

	history document.History
	// due is the run that starts once no table is being read any more.
	due                        due
	isSettling, mustSettleAnew bool
}

// New returns an empty workbench.
func New(h *host.Host) *Workbench {
	w := &Workbench{Host: h, history: document.History{Present: document.New()}}
	env := &runner.Env{Host: h, Alerts: &w.Alerts, Answered: w.settle}
	w.Questions = runner.NewQuestions(env)
	w.Estimates = runner.NewEstimates(env)
	w.Runs = runner.NewRuns(env, w.Questions)
	w.Downloads = runner.NewDownloads(env)
	w.Reviews = runner.NewReviews(env)
	w.settle()
	return w
}

// Document is the present one.
func (w *Workbench) Document() *document.Document { return w.history.Present }

// Change is the one way in which the user changes the document.
func (w *Workbench) Change(edit func(*document.Document)) {
	w.enter(func() bool { return w.history.Change(edit) })
}

// Amend adds to the last change.
func (w *Workbench) Amend(edit func(*document.Document)) {
	w.enter(func() bool {
		w.history.Amend(edit)
		return true
	})
}

// Undo takes back the last change.
func (w *Workbench) Undo() { w.enter(w.history.Undo) }

// Redo makes the change again that Undo took back.
func (w *Workbench) Redo() { w.enter(w.history.Redo) }

// History says what those two would do.
func (w *Workbench) History() *document.History { return &w.history }

// Resume takes up a document from before a reload.
func (w *Workbench) Resume(d *document.Document) {
	w.enter(func() bool {
		w.history = document.History{Present: d}
		return true
	})
}

// enter has rows that are in view follow a move in the history, unless that has brought other files.
func (w *Workbench) enter(move func() (hasMoved bool)) {
	before := w.Document().Tables()
	if !move() {
		return
	}
	w.Changes++
	isNew := func(table *document.Table) bool {
		return table != nil && !slices.ContainsFunc(before, table.HasFilesOf)
	}
	hasOtherFiles := slices.ContainsFunc(w.Document().Tables(), isNew)
	if o := w.Runs.Outcome; o != nil && (hasOtherFiles || !o.IsOf(w.Document())) {
		w.Runs.DropOutcome()
	}
	if hasOtherFiles {
		w.View = TablesView
		w.At = document.Point{}
	}
	w.Alerts = alert.Alerts{}
	w.due = w.dueInView()
	w.settle()
}

// settle derives everything from the document, and asks for what it still needs to know.
func (w *Workbench) settle() {
	// A host may answer at once, in the middle of the derivation that asked.
	if w.isSettling {
		w.mustSettleAnew = true
		return
	}
	w.isSettling = true
	for w.mustSettleAnew = true; w.mustSettleAnew; {
		w.mustSettleAnew = false
		w.Plan = plan.New(w.history.Present, w.Questions)
		w.history.Present = w.Plan.Document
		w.Revision++
		w.followPlan()
	}
	w.isSettling = false
}

func (w *Workbench) followPlan() {
	w.keepFocusInside()
	isSettingUp := w.setUpGoal()
	if w.Document() != w.Plan.Document {
		return // The steps that were just set up have no plan yet.
	}
	w.Runs.Follow(w.Plan, w.Rows())
	w.Reviews.Follow(w.Plan, w.Runs.Outcome, w.View == ReviewView)
	if !isSettingUp {
		w.startWhatIsDue()
	}
	if !w.CanShow(w.View) {
		w.View = TablesView
		w.At = document.Point{}
	}
	var estimated *plan.Step
	if w.View == TablesView && w.Runs.Run == nil {
		estimated = w.Edited()
	}
	w.Estimates.Follow(estimated)
	w.Questions.SeekColumns(w.Plan)
}

// Busy reports whether a run that was asked for, or a download, is under way.
func (w *Workbench) Busy() bool {
	return w.Runs.Run != nil && !w.Runs.Run.IsUnasked || len(w.Downloads.Writing) > 0
}

// HasUnsavedWork reports whether leaving would lose a result of the user's own tables, or verdicts on them.
func (w *Workbench) HasUnsavedWork() bool {
	o := w.Runs.Outcome
	return w.Document().HasOwnTables() && (w.Busy() || o != nil && o.IsUnsaved() || w.Reviews.HasUnsaved(w.Document()))
}

// Keepsake is what a reload brings back.
func (w *Workbench) Keepsake() string { return w.Document().Keepsake(w.Plan.Shared().KnownColumns()) }
