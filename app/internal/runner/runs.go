package runner

import (
	"context"
	"slices"
	"time"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/report"
)

const (
	// redrawEvery keeps the page's drawing from taking a core from the workers.
	redrawEvery = 250 * time.Millisecond
	// A table of over quickSize is opened unasked only after unaskedPause, as a second table often follows at once.
	quickSize    = 1 << 20
	unaskedPause = 400 * time.Millisecond
)

// Runs makes rows, and keeps those from which a changed job can go on.
type Runs struct {
	// Run is nil unless a job is running. Outcome is the one on the screen, and may be outdated.
	Run     *Run
	Outcome *Outcome

	env       *Env
	questions *Questions
	errand    host.Errand
	kept      []*made
}

// Run is a job while it runs.
type Run struct {
	Job      *plan.Job
	Progress report.Progress
	// IsUnasked says that it only opens a table that has just come.
	IsUnasked bool
}

// made is a job's result.
type made struct {
	Job    *plan.Job
	Result *engine.Result
	held   *holding
	// isSaved says that all of it has been downloaded.
	isSaved bool
}

// NewRuns has none yet.
func NewRuns(env *Env, questions *Questions) *Runs { return &Runs{env: env, questions: questions} }

// HasRows reports whether the outcome is what the steps give now, at the point in view.
func (r *Runs) HasRows() bool { return r.Outcome != nil && !r.Outcome.isOutdated }

// Follow keeps the run and the outcome in step with the rows in view, and lets go of those that no step gives any more.
func (r *Runs) Follow(p *plan.Plan, rows plan.Rows) {
	var wanted string
	if rows.Heading() != nil {
		wanted = rows.Unhidden().Job().Signature()
	}
	if r.Run != nil && r.Run.Job.Signature() != wanted {
		r.Stop()
	}
	if found := r.find(wanted); found != nil && r.Outcome != nil && r.Outcome.made != found {
		r.show(found)
	}
	if r.Outcome != nil {
		r.Outcome.follow(p, rows, r.Outcome.Job.Signature() == wanted)
	}
	if !p.Waiting() {
		r.letGo(func(m *made) bool { return !p.Gives(m.Job.Signature()) })
	}
}

func (r *Runs) find(signature string) *made {
	if at := slices.IndexFunc(r.kept, func(m *made) bool { return m.Job.Signature() == signature }); at >= 0 {
		return r.kept[at]
	}
	return nil
}

func (r *Runs) letGo(isUseless func(*made) bool) {
	r.kept = slices.DeleteFunc(r.kept, func(m *made) bool {
		if isUseless(m) {
			m.held.release()
			return true
		}
		return false
	})
}

// Stop cancels the run.
func (r *Runs) Stop() {
	r.errand.Stop()
	r.Run = nil
}

// DropOutcome takes it off the screen.
func (r *Runs) DropOutcome() {
	if r.Outcome != nil {
		r.Outcome.close()
		r.Outcome = nil
	}
}

// Forget lets go of all rows, so that the next run does every step.
func (r *Runs) Forget() {
	r.DropOutcome()
	r.letGo(func(*made) bool { return true })
}

// Start makes the rows of a job. The caller calls Follow afterwards, as they may be at hand.
func (r *Runs) Start(job *plan.Job, isUnasked bool) {
	if found := r.find(job.Signature()); found != nil {
		r.show(found)
		return
	}
	r.Run = &Run{Job: job, IsUnasked: isUnasked}
	r.advance(r.Run)
}

// advance goes on from the longest start of the job that has been made.
func (r *Runs) advance(run *Run) {
	from, cut := r.longestStart(run.Job)
	job := run.Job
	// What comes before a changed step is made by itself, so that the next change there need not run it again.
	if same := r.unchangedCut(job); same > cut && same < len(job.Cuts)-1 && job.Cuts[same].IsCostly {
		job = job.UpTo(same)
	}
	work := r.fromTheTables(run, job)
	release := func() {}
	if from != nil {
		further := job.After(cut)
		further.Observe = r.observer(run)
		work = func(ctx context.Context) (*engine.Result, error) { return from.Result.Continue(ctx, further) }
		from.held.again()
		release = from.held.release
	}
	r.errand.Start(r.env.Host, func(ctx context.Context) (keep, drop func()) {
		result, err := work(ctx)
		drop = func() {
			release()
			if err == nil {
				result.Close()
			}
		}
		return func() {
			release()
			r.finish(run, job, result, err)
		}, drop
	})
}

func (r *Runs) fromTheTables(run *Run, job *plan.Job) func(context.Context) (*engine.Result, error) {
	asked := job.ForEngine()
	asked.Observe = r.observer(run)
	asked.Options.Reasons = true
	asked.GivesWay = run.IsUnasked
	waits := run.IsUnasked && job.Tables[0].Size > quickSize
	return func(ctx context.Context) (*engine.Result, error) {
		if waits {
			select {
			case <-time.After(unaskedPause):
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		return r.env.Host.Engine.Run(ctx, asked)
	}
}

func (r *Runs) longestStart(job *plan.Job) (_ *made, cut int) {
	for cut, start := range slices.Backward(job.Cuts) {
		if found := r.find(start.Signature); found != nil {
			return found, cut
		}
	}
	return nil, -1
}

// unchangedCut is the last that a job shares with the outcome's, or -1.
func (r *Runs) unchangedCut(job *plan.Job) int {
	same := 0
	for r.Outcome != nil && same < min(len(job.Cuts), len(r.Outcome.Job.Cuts)) && job.Cuts[same] == r.Outcome.Job.Cuts[same] {
		same++
	}
	return same - 1
}

func (r *Runs) finish(run *Run, job *plan.Job, result *engine.Result, err error) {
	defer r.env.Answered()
	if err != nil {
		r.Run = nil
		r.env.FailIn(run.Job.Stages, err)
		return
	}
	finished := &made{Job: job, Result: result, held: hold(result.RowSet)}
	r.kept = append(r.kept, finished)
	r.questions.learnColumns(job, result)
	if job != run.Job {
		r.advance(run)
		return
	}
	r.Run = nil
	r.show(finished)
}

// show has rows take the place of the last ones, with their search and their place among the columns.
func (r *Runs) show(rows *made) {
	next := newOutcome(r.env, rows)
	if old := r.Outcome; old != nil && old.Job.Places[0] == rows.Job.Places[0] && old.Job.HasJoin() == rows.Job.HasJoin() {
		next.succeed(old)
	}
	r.DropOutcome()
	r.Outcome = next
}

func (r *Runs) observer(run *Run) func(report.Progress) {
	var drawn time.Time
	return func(progress report.Progress) {
		if time.Since(drawn) >= redrawEvery {
			drawn = time.Now()
			r.env.Host.Post(func() { run.Progress = progress })
		}
	}
}

// IsOf reports whether all files of the outcome are still in a document's places.
func (o *Outcome) IsOf(d *document.Document) bool {
	tables := d.Tables()
	return !slices.ContainsFunc(o.Job.Tables, func(table *document.Table) bool { return !slices.ContainsFunc(tables, table.HasFilesOf) })
}
