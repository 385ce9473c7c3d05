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

// Reviews has the review of similar keys, and knows which verdicts have been saved.
type Reviews struct {
	// Review is nil until it has been in view.
	Review *Review
	// Wanted is the join whose review was last asked for.
	Wanted document.ID

	env     *Env
	isSaved map[int64]bool
	// join is the review's, in the latest plan.
	join *plan.Step
}

// Review is that of one join. It outlasts results, as verdicts and the confidence change no score.
type Review struct {
	Join document.ID
	// List is nil while it is being read, and if that failed.
	List *review.List

	basis   string
	loading host.Errand
}

// NewReviews has none yet.
func NewReviews(env *Env) *Reviews { return &Reviews{env: env, isSaved: map[int64]bool{}} }

// Loading reports whether the list or its tables are on their way.
func (r *Review) Loading() bool { return r.loading.Busy() }

// JoinIn returns the one that was asked for if that is on similar keys, or else the first that is. It may be nil.
func (r *Reviews) JoinIn(p *plan.Plan) *plan.Step {
	joins := p.SimilarJoins()
	if wanted := p.Step(r.Wanted); slices.Contains(joins, wanted) {
		return wanted
	}
	return append(joins, nil)[0]
}

// Follow drops a review that the plan has left behind. One that is in view follows the plan, or is begun from the outcome, which may be nil.
func (r *Reviews) Follow(p *plan.Plan, o *Outcome, isInView bool) {
	join := r.JoinIn(p)
	r.join = join
	// One that has failed is tried again when it next comes into view.
	if old := r.Review; old != nil && (join == nil || old.Join != join.ID || old.basis != join.Basis() || old.List == nil && !isInView) {
		r.drop()
	}
	if !isInView || join == nil {
		return
	}
	if r.Review == nil && o != nil && o.Job.HasCandidatesOf(join) {
		r.start(join, o.made)
	}
	if r.Review != nil && r.Review.List != nil {
		r.Review.List.SetLeast(join.Least())
		r.Review.List.Follow(join.InForce.Pairs)
	}
}

func (r *Reviews) drop() {
	r.Review.loading.Stop()
	if r.Review.List != nil {
		r.Review.List.Close()
	}
	r.Review = nil
}

func (r *Reviews) start(join *plan.Step, from *made) {
	started, stage := &Review{Join: join.ID, basis: join.Basis()}, from.Job.StageOf(join.ID)
	r.Review = started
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
			started.List = review.New(r.env.Host, proposals, r.join.InForce.Pairs, r.join.Least(), r.env.Fail)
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

// SavePairs saves the verdicts that are in force in a join, under the names that the command has for them.
func (r *Reviews) SavePairs(p *plan.Plan, join *plan.Step, to *Downloads) {
	for i, pairs := range spec.MergePairs(join.InForce.Pairs) {
		var text strings.Builder
		_ = engine.WritePairs(&text, pairs) // A builder takes all.
		to.Text(spec.PairsFileName(p.Shared().PairsStage(join), i), text.String())
	}
	for _, version := range join.FollowedVerdicts() {
		r.isSaved[version] = true
	}
}

// HasUnsaved reports whether a document has verdicts that are in no file.
func (r *Reviews) HasUnsaved(d *document.Document) bool {
	isUnsaved := func(given document.Verdicts) bool { return !given.Filed && !r.isSaved[given.Version] }
	return slices.ContainsFunc(d.Joins(), func(join *document.Step) bool { return slices.ContainsFunc(join.Verdicts, isUnsaved) })
}
