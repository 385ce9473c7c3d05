package hint

import (
	"math"
	"slices"
	"unicode"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// mostSimilarTried keeps the trial's cost to that of its index.
const mostSimilarTried = 400

// looksLikeName is false of codes and numbers, where a key that is nearly another is just another.
func looksLikeName(cell string) bool {
	letters := count(cell, unicode.IsLetter)
	return letters > 3*count(cell, unicode.IsDigit) && len(cell) > 3 && !isInstant(cell)
}

// underSimilarity tries the pairs that hold names as similar ones. It offers that if it finds more than the rules of the other hints do.
func (q *Question) underSimilarity(r *task.Runner, others []report.NearMiss) ([]report.NearMiss, error) {
	if q.Report.Plan.Condition != nil || len(q.glance.Missed) == 0 {
		return nil, nil
	}
	options := *q.Options
	var order []int
	options.On = nil
	var names []int
	for part, pair := range q.Options.On {
		if missed, right := q.pairAt(part); missed.mostly(looksLikeName) && right.mostly(looksLikeName) {
			options.Similar = append(options.Similar, pair)
			names = append(names, part)
		} else {
			options.On = append(options.On, pair)
			order = append(order, part)
		}
	}
	if names == nil {
		return nil, nil
	}
	order = append(order, names...)
	var specs [2]keys.Spec
	for side, t := range q.Tables {
		specs[side] = t.Key
		specs[side].Columns = few.Pick(t.Key.Columns, order)
		specs[side].Forms = few.Pick(t.Key.Forms, order)
		specs[side].Loose = len(names)
	}
	var lefts [][]string
	for i := 0; i < len(q.glance.Missed); i += (len(q.glance.Missed) + mostSimilarTried - 1) / mostSimilarTried {
		lefts = append(lefts, few.Pick(q.glance.Missed[i], order))
	}
	share := float64(len(lefts)) / float64(q.Missed.Keys)
	trial := alike.Trial{Keys: specs, Lefts: lefts, EqualKeys: int64(len(lefts)) * q.Report.Left.Matched / q.Report.Left.Unmatched}
	for _, set := range q.Verdicts {
		moved := alike.VerdictSet{Verdicts: set.Verdicts}
		for _, part := range set.Parts {
			moved.Parts = append(moved.Parts, slices.Index(order, part))
		}
		trial.Verdicts = append(trial.Verdicts, moved)
	}
	pairs, err := alike.Try(r, q.Tables[spec.Right], trial)
	likely := int64(math.Round(float64(len(pairs)) / share))
	if err != nil || pairs == nil || slices.ContainsFunc(others, func(m report.NearMiss) bool { return m.Keys >= likely }) {
		return nil, err
	}
	miss := report.NearMiss{Rules: options.Keys, PairRules: options.Rules, Similar: options.Similar, Keys: likely, Sampled: share < 1,
		Examples: pairs[:min(len(pairs), maxExamples)], Remedy: spec.RemedyFor("Match similar keys", &options, "on", "similar")}
	// A similar key could take the very row that an equal one has now.
	if q.pairsOff() && q.Report.Left.Matched > 0 {
		return q.asPass(miss, &options), nil
	}
	return []report.NearMiss{miss}, nil
}
