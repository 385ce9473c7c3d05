// Package workspace is the workbench in plain Go. Its state is the steps and
// the tables; the plan, the list of steps, the recipe and the command are
// derived from those after every change. All its methods are for the page's loop.
package workspace

import (
	"reflect"
	"slices"

	"mrjoin/app/internal/host"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/report"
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

// Workspace is one user's work.
type Workspace struct {
	// Plan is derived from the state.
	Plan Plan
	// Revision rises whenever it is derived anew.
	Revision int
	// Run is nil unless the job is running. Outcome is the last result, and may be outdated.
	Run     *Run
	Outcome *Outcome
	// Review is nil until it has been in view.
	Review *Review
	// Writing lists the downloads that are being made.
	Writing []*Writing
	// Hazard is nil unless a download waits for the user's word.
	Hazard  *Hazard
	Failure *fault.Error
	// Question waits for the user to say what new tables are for.
	Question *Question

	View View
	// Editing is the join that the view of the tables shows.
	Editing int
	// OnWindows says that the equal command is for the shells of Windows.
	OnWindows bool

	host          *host.Host
	state         state
	past, future  []state
	tables        int
	previews      previews
	suggestions   map[string]*suggestion
	rating        rating
	running       host.Errand
	runWhenItCan  bool
	settling, due bool
	// reviewed is the join whose review was last asked for.
	reviewed      int
	verdictSets   int
	savedVerdicts map[int]bool
}

// New returns an empty workspace.
func New(h *host.Host) *Workspace {
	w := &Workspace{host: h, state: emptyState(), previews: newPreviews(), suggestions: map[string]*suggestion{}, savedVerdicts: map[int]bool{}}
	w.rating.known = map[string][]report.Rate{}
	w.settle()
	return w
}

// change is the one way in which the state changes. edit gets a copy, in which it may replace any list's items.
func (w *Workspace) change(edit func(*state)) {
	next := w.state.clone()
	edit(&next)
	if reflect.DeepEqual(next, w.state) {
		return
	}
	isNew := func(table *Table) bool { return table != nil && !slices.Contains(w.state.Places, table) }
	if next.Recipe != "" && slices.ContainsFunc(next.Places, isNew) {
		// A recipe finds the columns of other files by name, as the command does.
		next.forgetMeanings()
	}
	w.past, w.future = append(w.past, w.state), nil
	w.enter(next)
}

// CanUndo reports whether there is a change to take back.
func (w *Workspace) CanUndo() bool { return len(w.past) > 0 }

// CanRedo reports whether there is one to make again.
func (w *Workspace) CanRedo() bool { return len(w.future) > 0 }

// Undo takes back the last change. A table's files are only handles, and are kept for this.
func (w *Workspace) Undo() { w.travel(&w.past, &w.future) }

// Redo makes the change again that Undo took back.
func (w *Workspace) Redo() { w.travel(&w.future, &w.past) }

func (w *Workspace) travel(from, to *[]state) {
	if last := len(*from) - 1; last >= 0 {
		next := (*from)[last]
		*from, *to = (*from)[:last], append(*to, w.state)
		w.enter(next)
	}
}

// enter has a result that is in view follow the change, unless that brought other files.
func (w *Workspace) enter(next state) {
	if w.Outcome != nil && !w.Outcome.made.isStartOf(next.Places) {
		w.dropOutcome()
	}
	if hasOtherFiles(next.Places, w.state.Places) {
		w.View = TablesView
	}
	w.state, w.Failure, w.Question = next, nil, nil
	w.Editing = min(w.Editing, len(next.Joins)-1)
	w.runWhenItCan = w.View == ResultView || w.View == HowView || w.View == ReviewView
	w.settle()
}

// settle derives everything from the state, and asks for what it still needs to know.
func (w *Workspace) settle() {
	// A host may answer at once, in the middle of the derivation that asked.
	if w.settling {
		w.due = true
		return
	}
	w.settling = true
	for w.due = true; w.due; {
		w.due = false
		w.Plan = w.derive()
		w.Revision++
		w.followPlan()
		w.settleRates()
		w.seekColumns()
	}
	w.settling = false
}

// Show gives the room to a view. One that needs a result falls back to the tables.
// The review runs the job if it must, and so does the way from there to the result.
func (w *Workspace) Show(view View) {
	if view == ReviewView || w.View == ReviewView && view == ResultView {
		w.runWhenItCan = true
	}
	w.View = view
	w.settle()
}

// Edit shows the tables of one join.
func (w *Workspace) Edit(number int) {
	w.Editing = max(min(number, len(w.state.Joins)-1), 0)
	w.Show(TablesView)
}

// Fail shows an error.
func (w *Workspace) Fail(err error) { w.Failure = fault.From(err) }

// IsQuestion reports whether a failure only asks how a file is written.
func IsQuestion(failure *fault.Error) bool {
	return failure != nil && slices.Contains([]fault.Kind{fault.Decimal, fault.DateOrder, fault.Encoding}, failure.Kind) &&
		len(failure.Remedies)+len(failure.Readings) > 0
}

// AwaitsAnswer reports whether a join could only ask the same question again.
func (w *Workspace) AwaitsAnswer() bool { return IsQuestion(w.Failure) && !w.HasResult() }

// IsEmpty reports whether there is neither a table nor a step to show.
func (w *Workspace) IsEmpty() bool {
	return len(w.state.Joins) == 1 && w.state.Recipe == "" && w.state.Places[0] == nil && w.state.Places[1] == nil &&
		len(w.state.Spare) == 0 && len(w.Plan.Joins[0].Lines) == 0
}

// StartAfresh clears the steps and the tables.
func (w *Workspace) StartAfresh() { w.change(func(s *state) { *s = emptyState() }) }

// Busy reports whether a join or a download is under way.
func (w *Workspace) Busy() bool { return w.Run != nil || len(w.Writing) > 0 }

// HasUnsavedWork reports whether leaving would lose a result of the user's own tables, or verdicts on them.
func (w *Workspace) HasUnsavedWork() bool {
	return w.hasOwnTables() && (w.Busy() || w.Outcome != nil && !w.Outcome.saved || w.hasUnsavedVerdicts())
}
