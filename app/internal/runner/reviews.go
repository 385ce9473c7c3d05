package runner

import (
	"context"
	"slices"
	"strings"

	"mrjoin/app/internal/document"
	"mrjoin/app/internal/host"
	"mrjoin/app/internal/plan"
	"mrjoin/app/internal/review"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// mostReviewed is as many keys as the page's own memory holds with ease.
const mostReviewed = 500_000

// Reviews has the review of similar keys or of duplicates, and knows which verdicts have been saved.
type Reviews struct {
	// Review is nil until it has been in view.
	Review *Review
	// Wanted is the step whose review was last asked for.
	Wanted document.ID

	env     *Env
	isSaved map[int64]bool
	// step is the review's, in the latest plan.
	step *plan.Step
}

// Review is that of one step. It outlasts results, as verdicts and the confidence change no score.
type Review struct {
	Step document.ID
	// List is a join's, and Duplicates a search's. Both are nil while it is being read, and if that failed.
	List       *review.List
	Duplicates *review.Duplicates

	basis   string
	loading host.Errand
}

// NewReviews has none yet.
func NewReviews(env *Env) *Reviews { return &Reviews{env: env, isSaved: map[int64]bool{}} }

// Loading reports whether the list or its tables are on their way.
func (r *Review) Loading() bool { return r.loading.Busy() }

// Cursor is the place in whichever list it has, or nil.
func (r *Review) Cursor() *review.Cursor {
	switch {
	case r != nil && r.List != nil:
		return &r.List.Cursor
	case r != nil && r.Duplicates != nil:
		return &r.Duplicates.Cursor
	}
	return nil
}

// StepIn returns the one that was asked for if that has a review, or else the first that has. It may be nil.
func (r *Reviews) StepIn(p *plan.Plan) *plan.Step {
	steps := p.Reviewed()
	if wanted := p.Step(r.Wanted); slices.Contains(steps, wanted) {
		return wanted
	}
	return append(steps, nil)[0]
}

// Follow drops a review that the plan has left behind. One that is in view follows the plan, or is begun from the outcome, which may be nil.
func (r *Reviews) Follow(p *plan.Plan, o *Outcome, isInView bool) {
	step := r.StepIn(p)
	r.step = step
	// One that has failed is tried again when it next comes into view.
	if old := r.Review; old != nil && (step == nil || old.Step != step.ID || old.basis != step.Basis() || old.Cursor() == nil && !isInView) {
		r.drop()
	}
	if !isInView || step == nil {
		return
	}
	if r.Review == nil && o != nil && o.Job.HasCandidatesOf(step) {
		r.Review = &Review{Step: step.ID, basis: step.Basis()}
		if step.FindsDuplicates() {
			r.startDuplicates(r.Review, o.made)
		} else {
			r.startKeys(r.Review, o.made)
		}
	}
	switch started := r.Review; {
	case started.Cursor() == nil:
	case started.List != nil:
		started.List.SetLeast(step.Least())
		started.List.Follow(step.InForce.Pairs)
	default:
		started.Duplicates.SetLeast(step.Least())
		started.Duplicates.Follow(step.InForce.Pairs)
	}
}

func (r *Reviews) drop() {
	r.Review.loading.Stop()
	if r.Review.List != nil {
		r.Review.List.Close()
	}
	if r.Review.Duplicates != nil {
		r.Review.Duplicates.Close()
	}
	r.Review = nil
}

func (r *Reviews) startKeys(started *Review, from *made) {
	stage := from.Job.StageOf(started.Step)
	if keys := from.Result.Report.Steps[stage].Similar.SoughtKeys; keys > mostReviewed {
		r.env.Fail(fault.New(fault.Limit, "%s have no equal, and a review holds %s", human.Count(keys, "left key"), human.Number(mostReviewed)).
			Try("The result is complete. To check its pairs, run the command with --candidates."))
		return
	}
	from.held.again()
	started.loading.Start(r.env.Host, func(ctx context.Context) (keep, drop func()) {
		proposals, err := from.Result.Review(ctx, stage)
		if err != nil {
			return r.failure(from, err)
		}
		return func() {
			started.List = review.New(r.env.Host, proposals, r.step.InForce.Pairs, r.step.Least(), r.env.Fail)
			r.fetchTables(started, from, stage)
		}, from.held.release
	})
}

func (r *Reviews) failure(from *made, err error) (keep, drop func()) {
	return func() {
		from.held.release()
		r.env.Fail(err)
	}, from.held.release
}

// fetchTables gives the list the rows behind its keys, and then lets go of the result.
func (r *Reviews) fetchTables(started *Review, from *made, stage int) {
	started.loading.Start(r.env.Host, func(ctx context.Context) (keep, drop func()) {
		left, err := from.Result.Pick(ctx, stage, spec.Left, engine.All)
		if err != nil {
			return r.failure(from, err)
		}
		right, err := from.Result.Pick(ctx, stage, spec.Right, engine.All)
		if err != nil {
			left.Close()
			return r.failure(from, err)
		}
		drop = func() {
			from.held.release()
			left.Close()
			right.Close()
		}
		return func() {
			from.held.release()
			started.List.Adopt([2]*engine.RowSet{left, right})
		}, drop
	})
}

// SavePairs saves the verdicts that are in force in a step, under the names that the command has for them.
func (r *Reviews) SavePairs(p *plan.Plan, step *plan.Step, to *Downloads) {
	for i, pairs := range spec.MergePairs(step.InForce.Pairs) {
		var text strings.Builder
		_ = engine.WritePairs(&text, pairs) // A builder takes all.
		to.Text(spec.PairsFileName(p.Shared().PairsStage(step), i), text.String())
	}
	for _, version := range step.FollowedVerdicts() {
		r.isSaved[version] = true
	}
}

func (r *Reviews) isUnsaved(given document.Verdicts) bool {
	return !given.Filed && !r.isSaved[given.Version]
}

// HasUnsaved reports whether a document has verdicts that are in no file.
func (r *Reviews) HasUnsaved(d *document.Document) bool {
	return slices.ContainsFunc(d.Steps(), func(step *document.Step) bool { return slices.ContainsFunc(step.Verdicts, r.isUnsaved) })
}

// AtRisk counts those of them that would not outlast a reload.
func (r *Reviews) AtRisk(d *document.Document) (count int) {
	for _, given := range d.TooManyToKeep() {
		if r.isUnsaved(*given) {
			count += len(given.Verdicts)
		}
	}
	return count
}
