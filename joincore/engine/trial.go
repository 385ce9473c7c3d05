package engine

import (
	"context"

	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/unpivot"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Mistake is what is wrong with some bytes of a formula. Trial is what one makes of a Sample.
type (
	Mistake  = syntax.Mistake
	Trial    = compute.Trial
	TrialRow = compute.TrialRow
)

// CheckFormula returns nil if a formula can be worked out from these columns.
func (h *Heading) CheckFormula(formula string) *Mistake {
	_, mistake := compute.Compile(formula, h.columns, &spec.Options{})
	return mistake
}

// StraysAmong lists those of some names that are unlike the others, and so are rather not to be turned into rows.
func StraysAmong(names []string) []string { return unpivot.Strays(names) }

// Sample is the first rows of a RowSet, which it outlives.
type Sample struct {
	// IsWhole says that they are all.
	IsWhole bool

	columns *table.Columns
	rows    [][]string
}

// Sample takes as many rows as can be tried at each key that is typed.
func (r *RowSet) Sample(ctx context.Context) (*Sample, error) {
	const mostRows, mostCells = 1000, 200_000
	rows, err := r.Rows(ctx, 0, max(min(mostRows, mostCells/max(len(r.Columns), 1)), 1))
	return &Sample{IsWhole: int64(len(rows)) == r.Count, columns: r.rows.Columns, rows: rows}, forCaller(ctx, err)
}

// Try works out the last formula in options.Add. It is nil if a formula has a mistake.
func (s *Sample) Try(options spec.Options) *Trial {
	trial, _ := compute.Try(&spec.Step{Options: options}, s.columns, s.rows)
	return trial
}
