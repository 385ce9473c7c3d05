package engine

import (
	"context"
	"io"

	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/step/join/alike/pairsfile"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// ReadPairs reads a table of verdicts, for Options.Pairs. It has the columns left.NAME and right.NAME for each pair
// of key columns, and verdict, which holds yes, no or nothing. It may be in any format that a join reads.
func (e *Engine) ReadPairs(ctx context.Context, t Table) (spec.Pairs, error) {
	runner := e.newRunner(ctx)
	defer runner.Remove(task.Everything)
	at := place{Source: &spec.Source{}, steps: []*spec.Step{{Kind: spec.ReadStep}}, named: []string{pairsfile.VerdictColumn}}
	opened, err := source.Open(runner, &remark.Log{}, at.given(t))
	var pairs spec.Pairs
	if err == nil {
		pairs, err = pairsfile.Read(runner, opened[0].Table)
	}
	return pairs, forCaller(ctx, pairsfile.Blame(err))
}

// WritePairs writes verdicts as CSV that ReadPairs reads. Those that a later one has overruled are left out.
func WritePairs(w io.Writer, pairs spec.Pairs) error { return pairsfile.Write(w, pairs) }

// WriteCandidates writes up to three candidates for each left key of a step that had no equal, as CSV that ReadPairs reads.
func (r *Result) WriteCandidates(ctx context.Context, w io.Writer, step int) error {
	// The header depends on all the keys, which are too many to hold.
	var lines pairsfile.Lines
	err := r.eachReview(ctx, step, func(v *Review) error {
		for i := range v.Proposals {
			lines.HasGuards = lines.HasGuards || pairsfile.NeedsGuards(&v.Proposals[i])
		}
		return nil
	})
	if err != nil {
		return err
	}
	var text []byte
	return r.eachReview(ctx, step, func(v *Review) error {
		if text == nil {
			text = lines.AppendCandidatesHeader(nil, v.Columns)
		}
		least := v.confidence.Least(DefaultConfidence)
		for i := range v.Proposals {
			text = lines.AppendCandidates(text, &v.Proposals[i], least)
		}
		_, err := w.Write(text)
		text = text[:0]
		return err
	})
}
