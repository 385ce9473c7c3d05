package workspace

import (
	"context"
	"slices"

	"mrjoin/app/internal/host"
	"mrjoin/app/internal/review"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// mostReviewed is as many keys as the page's own memory holds with ease.
const mostReviewed = 500_000

// Review is that of one join on similar keys. It outlasts results, as verdicts and the confidence change no score.
type Review struct {
	Join int
	// List is nil while it is being read, and if that failed.
	List *review.List

	basis   string
	loading host.Errand
}

// Loading reports whether the list or its tables are on their way.
func (r *Review) Loading() bool { return r.loading.Busy() }

// SimilarJoins lists the joins that have a review.
func (p *Plan) SimilarJoins() (numbers []int) {
	for number, planned := range p.Joins {
		if len(planned.Options.Similar) > 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// basisOf is the same for two plans in which a join has the same candidates. It is "" for a join that has none.
func (p *Plan) basisOf(number int) string {
	if len(p.Joins[number].Options.Similar) == 0 {
		return ""
	}
	options := p.job(number + 1).Options
	step := options.Step(number)
	*step = step.UpTo(spec.JoinStep)
	step.Pairs, step.Confidence = nil, ""
	return p.sign(options)
}

// Least is the confidence that is in force.
func (j *PlannedJoin) Least() spec.Chance {
	return j.Options.Confidence.Least(engine.DefaultConfidence)
}

// SetLeast chooses a join's confidence.
func (w *Workspace) SetLeast(number int, least spec.Chance) {
	w.Choose(number, func(o *spec.Options) {
		o.Confidence = spec.Confidence(least.String())
		if least == engine.DefaultConfidence {
			o.Confidence = ""
		}
	})
}

// OpenReview shows the review of a join, and runs the job if it must.
func (w *Workspace) OpenReview(number int) {
	w.reviewed = number
	w.Show(ReviewView)
}

// TakeAndReview takes a remedy that makes keys similar, and opens their review.
func (w *Workspace) TakeAndReview(remedy fault.Remedy) {
	w.View, w.reviewed = ReviewView, remedy.Step
	w.Take(remedy)
}

// reviewedJoin is the one that was asked for if that is on similar keys, or else the first that is. It may be -1.
func (w *Workspace) reviewedJoin() int {
	numbers := w.Plan.SimilarJoins()
	if slices.Contains(numbers, w.reviewed) {
		return w.reviewed
	}
	return append(numbers, -1)[0]
}

// followReview drops a review that the plan has left behind. One that is in view follows the plan, or is begun from the outcome.
func (w *Workspace) followReview() {
	number := w.reviewedJoin()
	// One that has failed is tried again when it next comes into view.
	if r := w.Review; r != nil && (r.Join != number || r.basis != w.Plan.Joins[number].basis || r.List == nil && w.View != ReviewView) {
		w.dropReview()
	}
	if w.View != ReviewView || number < 0 {
		return
	}
	planned := &w.Plan.Joins[number]
	if w.Review == nil && w.Outcome != nil && slices.Contains(w.Outcome.made.bases, planned.basis) {
		w.startReview(number)
	}
	if w.Review != nil && w.Review.List != nil {
		w.Review.List.SetLeast(planned.Least())
		w.Review.List.Follow(planned.Options.Pairs)
	}
}

func (w *Workspace) dropReview() {
	w.Review.loading.Stop()
	if w.Review.List != nil {
		w.Review.List.Close()
	}
	w.Review = nil
}

func (w *Workspace) startReview(number int) {
	r, held := &Review{Join: number, basis: w.Plan.Joins[number].basis}, w.Outcome.held
	result := w.Outcome.Result
	w.Review = r
	if keys := w.Outcome.Step(number).Similar.SoughtKeys; keys > mostReviewed {
		w.Fail(fault.New(fault.Limit, "%s have no equal, and a review holds %s", human.Count(keys, "left key"), human.Number(mostReviewed)).
			Try("The result is complete. To check its pairs, run the command with --candidates."))
		return
	}
	held.again()
	r.loading.Start(w.host, func(ctx context.Context) (keep, drop func()) {
		proposals, err := result.Review(ctx, number)
		if err != nil {
			return func() { held.release(); w.Fail(err) }, held.release
		}
		return func() {
			planned := &w.Plan.Joins[number]
			r.List = review.New(w.host, proposals, planned.Options.Pairs, planned.Least(), w.Fail)
			w.fetchTables(r, result, held)
		}, held.release
	})
}

// fetchTables gives the list the rows behind its keys, and then lets go of the result.
func (w *Workspace) fetchTables(r *Review, result *engine.Result, held *holding) {
	r.loading.Start(w.host, func(ctx context.Context) (keep, drop func()) {
		left, err := result.Pick(ctx, r.Join, spec.Left, engine.All)
		var right *engine.RowSet
		if err == nil {
			right, err = result.Pick(ctx, r.Join, spec.Right, engine.All)
			if err != nil {
				left.Close()
			}
		}
		if err != nil {
			return func() { held.release(); w.Fail(err) }, held.release
		}
		return func() { held.release(); r.List.Adopt([2]*engine.RowSet{left, right}) }, func() { held.release(); left.Close(); right.Close() }
	})
}

// ScoreColumns lists the columns of the result that hold a join's scores.
func (w *Workspace) ScoreColumns() (columns []int) {
	if !w.HasResult() {
		return nil
	}
	for index, column := range w.Plan.Last().sources {
		if column.made != spec.ScoreColumn {
			continue
		}
		if at := w.Outcome.indexOf(w.Plan.Last(), index); at >= 0 {
			columns = append(columns, at)
		}
	}
	return columns
}
