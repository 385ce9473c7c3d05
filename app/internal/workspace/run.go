package workspace

import (
	"context"
	"slices"
	"time"

	"mrjoin/joincore/report"
)

// redrawEvery keeps the page's drawing from taking a core from the workers.
const redrawEvery = 250 * time.Millisecond

// Run is the job while it runs.
type Run struct {
	Progress report.Progress

	made origin
}

// origin is what a result was made from.
type origin struct {
	signature string
	places    []*Table
	// bases has that of each join.
	bases []string
	// narrowed is nil unless the hidden columns were left out of the run, and not only out
	// of the grid. It then has each column's index in the result, by its index in Final.
	narrowed map[int]int
}

// serves reports whether such a result has a plan's rows, and the columns that it shows.
func (o *origin) serves(p *Plan) bool {
	if o.signature != p.signature || !p.Ready() {
		return false
	}
	return o.narrowed == nil || !slices.ContainsFunc(p.Last().Shown(), func(index int) bool {
		_, isThere := o.narrowed[index]
		return !isThere
	})
}

// isStartOf reports whether the same files stand in the same places still, whatever joins were added.
func (o *origin) isStartOf(places []*Table) bool {
	return len(places) >= len(o.places) && sameFiles(o.places, places[:len(o.places)])
}

// Join runs the job, and frees the last result first.
func (w *Workspace) Join() {
	if w.Plan.Ready() && w.Run == nil {
		w.dropOutcome()
		w.runWhenItCan = true
		if w.View == ReviewView {
			w.View = ResultView
		}
		w.settle()
	}
}

// Cancel stops the job and the downloads. The tables and the steps stay.
func (w *Workspace) Cancel() {
	w.stopRun()
	for _, writing := range w.Writing {
		writing.errand.Stop()
	}
	w.Writing, w.runWhenItCan = nil, false
	w.settle()
}

func (w *Workspace) stopRun() {
	w.running.Stop()
	w.Run = nil
}

// followPlan keeps the run, the result and the view in step with a new plan.
func (w *Workspace) followPlan() {
	if w.Run != nil && !w.Run.made.serves(&w.Plan) {
		w.stopRun()
	}
	if w.Outcome != nil {
		w.Outcome.follow(&w.Plan)
		w.followPicked()
	}
	w.followReview()
	if w.runWhenItCan && !w.Plan.Waiting() {
		w.runWhenItCan = false
		isReviewing := w.View == ReviewView && w.Review != nil
		if w.Plan.Ready() && w.Run == nil && !w.HasResult() && !isReviewing {
			w.start()
		}
	}
	if !w.CanShow(w.View) {
		w.View = TablesView
	}
}

// CanShow reports whether a view has anything to show.
func (w *Workspace) CanShow(view View) bool {
	switch view {
	case ResultView:
		return w.Outcome != nil || w.Run != nil || w.runWhenItCan
	case HowView:
		return w.Outcome != nil
	case ReviewView:
		return w.reviewedJoin() >= 0 && (w.Plan.Ready() || w.Plan.Waiting())
	}
	return true
}

// HasResult reports whether the outcome is what the steps give now.
func (w *Workspace) HasResult() bool { return w.Outcome != nil && !w.Outcome.outdated }

func (w *Workspace) start() {
	job, last := w.Plan.job(len(w.Plan.Joins)), len(w.Plan.Joins)-1
	run := &Run{made: origin{signature: w.Plan.signature, places: w.Plan.Places}}
	for _, planned := range w.Plan.Joins {
		run.made.bases = append(run.made.bases, planned.basis)
	}
	job.Options.Step(last).Keep = nil
	if step, ok := w.Plan.Last().asSelection(); ok && w.Plan.Last().keepsByName() {
		job.Options.Step(last).Select = step.Select
		run.made.narrowed = map[int]int{}
		for position, index := range w.Plan.Last().Shown() {
			run.made.narrowed[index] = position
		}
	}
	job.Observe = w.observer(run)
	w.Run, w.Failure = run, nil
	if w.View != ReviewView && (w.View != HowView || w.Outcome == nil) {
		w.View = ResultView
	}
	w.running.Start(w.host, func(ctx context.Context) (keep, drop func()) {
		result, err := w.host.Engine.Run(ctx, job)
		if err == nil {
			drop = result.Close
		}
		return func() {
			w.Run = nil
			if err == nil {
				w.Outcome = w.newOutcome(result, run.made)
				if !w.Outcome.outdated {
					w.learnColumns(result)
				}
			} else {
				w.Fail(err)
				w.Editing = min(w.Failure.Step, last)
			}
			w.settle()
		}, drop
	})
}

func (w *Workspace) observer(run *Run) func(report.Progress) {
	var drawn time.Time
	return func(progress report.Progress) {
		if time.Since(drawn) >= redrawEvery {
			drawn = time.Now()
			w.host.Post(func() { run.Progress = progress })
		}
	}
}
