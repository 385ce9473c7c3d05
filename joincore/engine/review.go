package engine

import (
	"context"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/pick"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// DefaultConfidence is the least chance at which similar keys match, unless the options give another.
const DefaultConfidence = alike.DefaultConfidence

// Review is the left keys of one step that had no equal, with their likeliest partners. It shows what
// other verdicts would make of them without joining again. It is not safe for concurrent use.
type Review struct {
	// Columns are the key's pairs: the equal ones, and from SimilarFrom on the similar ones.
	Columns     []spec.KeyPair
	SimilarFrom int
	// Proposals has the keys with the most rows first.
	Proposals []report.Proposal

	join       *join.Finished
	confidence spec.Confidence
	book       *alike.Book
	// judged is what the book holds, and forms has the compared form of each proposal's cells.
	judged []spec.Pairs
	forms  [][]string
}

// proposalsAtOnce keeps a task's answer small.
const proposalsAtOnce = 5000

// Review reads all proposals of a step, counted from 0, and marks them by the job's verdicts.
func (r *Result) Review(ctx context.Context, step int) (*Review, error) {
	var all *Review
	err := r.eachReview(ctx, step, func(v *Review) error {
		if all == nil {
			all = new(*v)
		} else {
			all.Proposals, all.forms = append(all.Proposals, v.Proposals...), append(all.forms, v.forms...)
		}
		return nil
	})
	return all, err
}

// eachReview visits the proposals a few at a time, and at least once.
func (r *Result) eachReview(ctx context.Context, step int, visit func(*Review) error) error {
	node, err := r.joined(step, spec.Left)
	if err != nil {
		return err
	}
	finished := r.run.Joins[step].Judged()
	if finished == nil {
		return fault.New(fault.Usage, "only a join on similar keys has candidates").Try("Name the columns that need only be similar.").InStep(step)
	}
	planned := finished.Step
	v := &Review{Columns: slices.Concat(planned.On, planned.Similar), SimilarFrom: len(planned.On), join: finished, confidence: finished.Options().Confidence}
	for first := int64(0); first == 0 || first < r.Report.Steps[step].Similar.SoughtKeys; first += proposalsAtOnce {
		v.Proposals, err = finished.Alike().Proposals(r.briefRunner(ctx), first, proposalsAtOnce)
		if err != nil {
			return forCaller(ctx, err)
		}
		v.forms = nil
		if err := v.Judge(node.Step.Pairs); err != nil {
			return err
		}
		if err := visit(v); err != nil {
			return err
		}
	}
	return nil
}

// Judge marks the proposals by other verdicts. It is quickest if they only add to the last ones.
func (v *Review) Judge(pairs []spec.Pairs) error {
	if v.book == nil || len(pairs) < len(v.judged) || !slices.EqualFunc(v.judged, pairs[:len(v.judged)], spec.Pairs.Is) {
		v.book, v.judged = v.join.Alike().NewBook(), nil
	}
	sets, err := v.join.Step.PlanVerdicts(pairs[len(v.judged):])
	if err != nil {
		return err
	}
	v.book.Add(sets)
	v.judged = pairs
	for i := range v.Proposals {
		if i == len(v.forms) {
			v.forms = append(v.forms, v.book.Forms(spec.Left, v.Proposals[i].Cells))
		}
		v.book.Mark(&v.Proposals[i], v.forms[i])
	}
	return nil
}

// KeyOf returns the key's cells in a row that Result.Pick gave for one side.
func (v *Review) KeyOf(side spec.Side, row []string) []string {
	return pick.Side{Finished: v.join, Side: side}.KeyOf(row)
}
