package sample

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// count reads both tables for the rows of each key, and picks those to trace.
func (s *sampler) count() error {
	var wanted [][]byte
	for _, key := range s.keys {
		wanted = append(wanted, key.raw)
	}
	var results [2][]countResult
	var calls []*task.Call
	for _, side := range spec.Sides {
		results[side] = make([]countResult, len(s.Tables[side].Splits))
		for i, split := range s.Tables[side].Splits {
			args := countArgs{s.Reread(side, split), wanted}
			result := &results[side][i]
			call := countOp.Call(task.Numbered(report.Export, "count keys", split.Role, i), task.Scratch, args, result)
			calls = append(calls, split.AsBefore(call, &result.Progress))
		}
	}
	if err := s.runner.Run(calls...); err != nil {
		return err
	}
	for n, key := range s.keys {
		for _, side := range spec.Sides {
			var all occurrences
			for i, split := range s.Tables[side].Splits {
				all.add(results[side][i].Found[n], split.Row)
			}
			if all.Count > 0 && s.canHave(key, side) {
				s.pickRows(key, side, all)
			}
		}
	}
	return nil
}

// pickRows takes the first and the last, which lie farthest apart and are the partners under any Options.Match.
// The second left row of a hot key shows how they are dealt out.
func (s *sampler) pickRows(key *chosenKey, side spec.Side, all occurrences) {
	key.Rows[side] = all.Count
	rows := []int64{all.First, all.Last}
	if side == spec.Left && all.Count > 2 && slices.Contains(s.Plan.HotKeys, string(key.raw)) {
		rows = append(rows, all.Second)
	}
	for _, row := range rows {
		key.Traced = withRow(key.Traced, report.InputRow{Side: side, Row: row})
	}
}

// occurrences counts a key's rows, and numbers three of them as far as there are any.
type occurrences struct{ Count, First, Second, Last int64 }

// add takes in later rows, whose numbers count from an offset.
func (o *occurrences) add(later occurrences, offset int64) {
	if later.Count == 0 {
		return
	}
	switch o.Count {
	case 0:
		o.First = offset + later.First
		o.Second = offset + later.Second
	case 1:
		o.Second = offset + later.First
	}
	o.Last = offset + later.Last
	o.Count += later.Count
}

type countArgs struct {
	record.SplitArgs
	Keys [][]byte
}

type countResult struct {
	record.SplitResult
	Found []occurrences
}

var countOp = task.Define("count-keys", func(env *task.Env, args *countArgs, result *countResult) error {
	s, err := record.Open(env, &args.SplitArgs, &result.SplitResult)
	if err != nil {
		return err
	}
	result.Found = make([]occurrences, len(args.Keys))
	for s.Next() {
		for n, wanted := range args.Keys {
			for i := range s.Batch {
				if bytes.Equal(s.Batch[i].KeyIn(s.Buf), wanted) {
					result.Found[n].add(occurrences{Count: 1}, s.Place(i))
				}
			}
		}
	}
	return s.Finish()
})
