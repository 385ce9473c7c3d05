package join

import (
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// aliasing is the aliases of a join's left keys, which hold only for splits of one size.
type aliasing struct {
	*alike.Found
	splitSize int64
}

// findAliases comes once the splits are cut. A rerun over the same table has them already.
func (r *run) findAliases() error {
	if !r.Options.ReplacesKeys() {
		return nil
	}
	if r.aliases == nil {
		found, err := alike.Find(r.Context, r.tables, r.verdicts)
		if err != nil {
			return err
		}
		r.aliases = &aliasing{found, r.splitSize}
	}
	for i, split := range r.tables[spec.Left].Splits {
		split.Beside = r.aliases.Aliases[i]
	}
	return nil
}

// reportAliases leaves out the rows that had a similar key but, as rows are paired off, found it taken.
func (f *Finished) reportAliases(r *task.Runner) (*report.Similar, error) {
	if f.aliases == nil {
		return nil, nil
	}
	told, splits := f.aliases.Report, f.Tables[spec.Left].Splits
	results := make([]unpairedResult, len(splits))
	var calls []*task.Call
	for i, split := range splits {
		if args := f.Unmatched(spec.Left, split); f.Plan.Match == spec.MatchOnce && args.Stretches != nil && split.Beside != nil {
			calls = append(calls, unpairedOp.Call(task.Numbered(report.Check, "count unpaired", split.Role, i), task.Scratch, args, &results[i]))
		}
	}
	err := r.Run(calls...)
	for _, result := range results {
		told.Rows -= result.Rows
	}
	return &told, err
}

type unpairedResult struct {
	record.SplitResult
	Rows int64
}

var unpairedOp = task.Define("count-unpaired", func(env *task.Env, args *record.Choice, result *unpairedResult) error {
	return args.Each(env, &result.SplitResult, func(s *record.Reader, i int) bool {
		if s.IsSimilar(i) {
			result.Rows++
		}
		return true
	})
})

// PlanVerdicts finds the columns of some pairs in the join's key.
func (s *Step) PlanVerdicts(pairs []spec.Pairs) ([]alike.VerdictSet, error) {
	sets, failure := alike.PlanVerdicts(pairs, [2]keys.Spec{s.inputs[spec.Left].Key, s.inputs[spec.Right].Key}, s.named)
	if failure != nil {
		return nil, failure
	}
	return sets, nil
}
