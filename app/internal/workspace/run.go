package workspace

import (
	"bytes"
	"context"
	"time"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// redrawEvery keeps the page's drawing from taking a core from the workers.
const redrawEvery = 250 * time.Millisecond

// Activity is a join, an export or a search that is running.
type Activity struct {
	Label    string
	Progress report.Progress
	cancel   context.CancelFunc
}

// do runs work in the background, as the one activity. work returns what to do
// with its result, and what to do instead if it was cancelled meanwhile.
func (w *Workspace) do(label string, work func(context.Context, *Activity) (keep, drop func(), err error)) {
	if w.Activity != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	activity := &Activity{Label: label, cancel: cancel}
	w.Activity, w.Failure = activity, nil
	w.host.Background(func() func() {
		keep, drop, err := work(ctx, activity)
		return func() {
			w.Activity = nil
			switch cancelled := ctx.Err() != nil; {
			case err != nil && !cancelled:
				w.Fail(err)
			case err == nil && !cancelled:
				keep()
			case err == nil && drop != nil:
				drop()
			}
			cancel()
			w.releaseRetired()
			w.startWantedRun()
		}
	})
}

// Cancel stops what is running. The files and choices stay.
func (w *Workspace) Cancel() {
	w.wanted = nil
	if w.Activity != nil {
		w.Activity.cancel()
	}
}

// Run starts the join.
func (w *Workspace) Run() { w.start(w.job()) }

func (w *Workspace) start(job engine.Job) {
	if !w.Ready() {
		return
	}
	w.dropOutcome()
	w.do("Joining", func(ctx context.Context, activity *Activity) (keep, drop func(), err error) {
		job.Observe = w.observer(activity)
		result, err := w.host.Engine.Run(ctx, job)
		if err != nil {
			return nil, nil, err
		}
		return func() { w.show(result, job.Options) }, result.Close, nil
	})
}

func (w *Workspace) observer(activity *Activity) func(report.Progress) {
	var drawn time.Time
	return func(progress report.Progress) {
		if time.Since(drawn) >= redrawEvery {
			drawn = time.Now()
			w.host.Post(func() { activity.Progress = progress })
		}
	}
}

// Outdated reports whether the choices have changed since the outcome was made.
func (w *Workspace) Outdated() bool {
	now, then := w.Options, w.Outcome.options
	now.Select, now.Format, now.AllowLarge = then.Select, then.Format, then.AllowLarge
	return !bytes.Equal(now.Recipe(), then.Recipe())
}

func (w *Workspace) show(result *engine.Result, options spec.Options) {
	w.Outcome = &Outcome{Result: result, options: options, Grid: newGrid(w, result)}
}

func (w *Workspace) dropOutcome() {
	if w.Outcome != nil {
		w.Outcome.close()
		w.Outcome = nil
	}
	w.releaseRetired()
}
