package join

import (
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/word"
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
		r.aliases = &aliasing{found, r.Report.Plan.SplitSize}
	}
	for i, split := range r.tables[spec.Left].Splits {
		split.Beside = r.aliases.Aliases[i]
	}
	return nil
}

// putAliases gives each row of the batch the key that it stands for.
func (s *records) putAliases() {
	for i := range s.Rows {
		span := &s.spans[i]
		alias, has := s.aliases[string(s.Buf[span.Start:span.End])]
		s.chances[i] = spec.Certain
		if has {
			start := len(s.Buf)
			s.Buf = append(s.Buf, alias.Key...)
			*span, s.chances[i] = keys.Span{Start: uint32(start), End: uint32(len(s.Buf))}, alias.Chance
		}
	}
	s.Buf = word.Room(s.Buf, 0)
}

// addScores ends each value of the batch with the chance of its alias.
func (s *records) addScores() {
	for i := range s.batch {
		start := len(s.Buf)
		s.Buf = append(append(s.Buf, s.batch[i].ValueIn(s.Buf)...), ',')
		if s.aliases == nil || s.chances[i] == spec.Certain {
			s.Buf = append(s.Buf, '1')
		} else {
			s.Buf = append(s.Buf, s.chances[i].String()...)
		}
		s.batch[i].Value = keys.Span{Start: uint32(start), End: uint32(len(s.Buf))}
	}
	s.Buf = word.Room(s.Buf, 0)
}

// reportAliases leaves out the rows that had a similar key but, as rows are paired off, found it taken.
func (f *Finished) reportAliases(r *task.Runner) (*report.Similar, error) {
	if f.aliases == nil {
		return nil, nil
	}
	told, splits := f.aliases.Report, f.tables[spec.Left].Splits
	results := make([]unpairedResult, len(splits))
	var calls []*task.Call
	for i, split := range splits {
		if stretches := f.unmatched[spec.Left][i]; f.plan.Match == spec.MatchOnce && stretches != nil && split.Beside != nil {
			args := unmatchedArgs{f.rereading(spec.Left, split), stretches, true}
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
	splitResult
	Rows int64
}

var unpairedOp = task.Define("count-unpaired", func(env *task.Env, args *unmatchedArgs, result *unpairedResult) error {
	return args.each(env, &result.splitResult, func(s *records, i int) bool {
		if alias := s.batch[i].KeyIn(s.Buf); s.chances[i] < spec.Certain && !alike.IsRuledOut(alias) {
			result.Rows++
		}
		return true
	})
})

// Alike returns what the search for other keys has found, or nil if the join had none.
func (f *Finished) Alike() *alike.Found {
	if f.aliases == nil {
		return nil
	}
	return f.aliases.Found
}

// PlanVerdicts finds the columns of some pairs in the join's key.
func (s *Step) PlanVerdicts(pairs []spec.Pairs) ([]alike.VerdictSet, error) {
	sets, failure := alike.PlanVerdicts(pairs, [2]keys.Spec{s.inputs[spec.Left].Key, s.inputs[spec.Right].Key}, s.named)
	if failure != nil {
		return nil, failure
	}
	return sets, nil
}
