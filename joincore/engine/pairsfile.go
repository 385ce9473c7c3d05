package engine

import (
	"context"
	"io"
	"slices"

	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/step/join/alike/pairsfile"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// ReadPairs reads a table of verdicts, for Options.Pairs. It has the columns left.NAME and right.NAME for each pair
// of key columns, and verdict, which holds yes, no or nothing. It may be in any format that a join reads.
func (e *Engine) ReadPairs(ctx context.Context, t Table) (spec.Pairs, error) {
	return e.readPairs(ctx, t, false)
}

// ReadDuplicatePairs is ReadPairs for a search for duplicates, where a key may have a yes for several others.
func (e *Engine) ReadDuplicatePairs(ctx context.Context, t Table) (spec.Pairs, error) {
	return e.readPairs(ctx, t, true)
}

func (e *Engine) readPairs(ctx context.Context, t Table, inOneTable bool) (spec.Pairs, error) {
	runner := e.newRunner(ctx)
	defer runner.Remove(task.Everything)
	at := place{Source: &spec.Source{}, steps: []*spec.Step{{Kind: spec.ReadStep}}, named: []string{pairsfile.VerdictColumn}}
	opened, err := source.Open(runner, &remark.Log{}, at.given(t))
	var pairs spec.Pairs
	if err == nil {
		pairs, err = pairsfile.Read(runner, opened[0].Table, inOneTable)
	}
	return pairs, forCaller(ctx, pairsfile.Blame(err))
}

// Sifted is what some verdicts add to earlier ones.
type Sifted struct {
	// New has those that change something, each once. Overruling has those of them that contradict an earlier one.
	New        spec.Pairs
	Overruling []spec.Verdict
	// Repeated counts the rest.
	Repeated int
}

// SiftPairs sets verdicts, such as a file's, against the earlier ones on the same columns.
func SiftPairs(earlier []spec.Pairs, later spec.Pairs) Sifted {
	standing := spec.Pairs{InOneTable: later.InOneTable}
	for _, pairs := range earlier {
		if slices.Equal(pairs.Columns, later.Columns) {
			standing.Verdicts = append(standing.Verdicts, pairs.Verdicts...)
		}
	}
	sifted := Sifted{New: later}
	sifted.New.Verdicts, sifted.Overruling = pairsfile.Sift(standing, later)
	sifted.Repeated = len(later.Verdicts) - len(sifted.New.Verdicts)
	return sifted
}

// WritePairs writes verdicts as CSV that ReadPairs reads. Those that a later one has overruled are left out.
func WritePairs(w io.Writer, pairs spec.Pairs) error { return pairsfile.Write(w, pairs) }

// WriteCandidates writes up to three candidates for each left key of a step that had no equal, as CSV that ReadPairs reads.
// For a step that judges duplicates, it writes each pair that is worth a look.
func (r *Result) WriteCandidates(ctx context.Context, w io.Writer, step int) error {
	if stages := r.planned.job.Options.Stages(); step >= 0 && step < len(stages) && stages[step].JudgesDuplicates() {
		grouping, err := r.Grouping(ctx, step)
		if err != nil {
			return err
		}
		return grouping.writeCandidates(w, stages[step].Confidence)
	}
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
