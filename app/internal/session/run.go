package session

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
func (s *Session) do(label string, work func(context.Context, *Activity) (keep, drop func(), err error)) {
	if s.Activity != nil {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	activity := &Activity{Label: label, cancel: cancel}
	s.Activity, s.Failure = activity, nil
	s.host.Background(func() func() {
		keep, drop, err := work(ctx, activity)
		return func() {
			s.Activity = nil
			switch cancelled := ctx.Err() != nil; {
			case err != nil && !cancelled:
				s.Fail(err)
			case err == nil && !cancelled:
				keep()
			case err == nil && drop != nil:
				drop()
			}
			cancel()
			s.releaseRetired()
		}
	})
}

// Cancel stops what is running. The files and choices stay.
func (s *Session) Cancel() {
	if s.Activity != nil {
		s.Activity.cancel()
	}
}

// Run starts the join.
func (s *Session) Run() {
	if s.Ready() {
		s.dropOutcome()
		job := s.job()
		s.do("Joining", func(ctx context.Context, activity *Activity) (keep, drop func(), err error) {
			job.Observe = s.observer(activity)
			result, err := s.host.Engine.Run(ctx, job)
			if err != nil {
				return nil, nil, err
			}
			return func() { s.show(result, job.Options) }, result.Close, nil
		})
	}
}

func (s *Session) observer(activity *Activity) func(report.Progress) {
	var drawn time.Time
	return func(progress report.Progress) {
		if time.Since(drawn) >= redrawEvery {
			drawn = time.Now()
			s.host.Post(func() { activity.Progress = progress })
		}
	}
}

// Retry changes the choices and runs the join again, as a hint's button does.
func (s *Session) Retry(change func(*spec.Options)) {
	change(&s.Options)
	s.Suggested = false
	s.Run()
}

// RetryLarge runs an exploding join anyway, this once.
func (s *Session) RetryLarge() {
	s.Retry(func(o *spec.Options) { o.AllowLarge = true })
	s.Options.AllowLarge = false
}

// Outdated reports whether the choices have changed since the outcome was made.
func (s *Session) Outdated() bool {
	now, then := s.Options, s.Outcome.options
	now.Select, now.Format, now.AllowLarge = then.Select, then.Format, then.AllowLarge
	return !bytes.Equal(now.Recipe(), then.Recipe())
}

func (s *Session) show(result *engine.Result, options spec.Options) {
	s.Outcome = &Outcome{Result: result, options: options, Grid: newGrid(s, result)}
}

func (s *Session) dropOutcome() {
	if s.Outcome != nil {
		s.Outcome.close()
		s.Outcome = nil
	}
	s.releaseRetired()
}
