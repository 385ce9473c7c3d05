package workbench

import (
	"strings"

	"mrjoin/app/internal/alert"
	"mrjoin/app/internal/document"
	"mrjoin/app/internal/goal"
	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Goal is nil if the user has picked none.
func (w *Workbench) Goal() *goal.Goal { return goal.Named(w.Document().Goal.Name) }

// Pursue picks a goal. Its steps are set up as soon as its tables are there.
func (w *Workbench) Pursue(chosen *goal.Goal) {
	isAnother := w.Goal() != chosen
	w.View = TablesView
	w.Change(func(d *document.Document) { d.Pursue(chosen.Name, len(chosen.Places)) })
	if tables := w.Document().Tables(); isAnother && tables[spec.Left].Filled() && tables[spec.Right].Filled() {
		swap := func() { w.Change(w.Plan.Joins()[0].Swap()) }
		w.Ask("Is "+tables[spec.Left].Label()+" "+chosen.Places[spec.Left].Noun+"?", alert.Answer{Label: "No, swap the tables", Take: swap})
		w.Question.Decline = "Yes"
	}
}

// setUpGoal gives the goal its steps, and others when tables with other columns come. It reports whether a run must wait for that.
func (w *Workbench) setUpGoal() (isUnderWay bool) {
	d, chosen := w.Document(), w.Goal()
	if chosen == nil || d.Goal.IsAdjusted {
		return false
	}
	places := chosen.PlacesIn(w.Plan)
	if places == nil || columnsOf(places) == d.Goal.Columns {
		return false
	}
	if d.HasChoices() {
		w.setUp((*document.Document).ClearSteps)
		return true
	}
	var firstRows [][][]string
	for _, place := range places {
		if rows, isAnswered := w.Questions.FirstRows(d, place.ID); isAnswered {
			firstRows = append(firstRows, rows)
		}
	}
	if len(firstRows) < len(places) || w.Plan.Waiting() {
		return true
	}
	proposal := chosen.Propose(w.Plan, firstRows)
	w.setUp(func(d *document.Document) {
		proposal.Edit(d)
		d.Goal = document.Goal{Name: chosen.Name, Columns: columnsOf(places), Says: proposal.Says, InDoubt: proposal.InDoubt, Ending: chosen.Ending}
	})
	if chosen.StartsInReview && w.OpensUnasked() {
		w.View = ReviewView
		w.due = asked
	}
	return true
}

// setUp adds to the change that brought the tables. A question that is open, and a run that is due, stay.
func (w *Workbench) setUp(edit func(*document.Document)) {
	w.history.Amend(edit)
	w.Changes++
	w.settle()
}

func columnsOf(places []*plan.Branch) string {
	return lists.InWords(places, "\n\n", func(place *plan.Branch) string {
		return strings.Join(lists.Map(place.Look.Heading.Columns, func(column engine.Column) string { return column.Ref }), "\n")
	})
}
