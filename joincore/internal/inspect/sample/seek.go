package sample

import (
	"bytes"
	"slices"

	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// probe is a readable key, and how to make one of a row for comparison.
type probe struct {
	Spec keys.Spec
	Key  []byte
}

// seekArgs asks for the first row that fits one of Probes or, without any, for the first matched or unmatched one.
type seekArgs struct {
	record.Choice
	Probes         []probe
	WantsUnmatched bool
	// Avoid has keys that will do only if the split has no other.
	Avoid [][]byte
}

type seekResult struct {
	IsFound bool
	Place   int64
	Key     []byte
}

// chooseFirst gives a role to the key of the first row that is sought. That is mostly near the top, so it reads ever more splits at a time.
func (s *sampler) chooseFirst(role report.KeyRole, side spec.Side, sought seekArgs) (isFound bool, err error) {
	rest := s.Tables[side].Splits
	for size := 1; len(rest) > 0; size *= 4 {
		splits := rest[:min(size, len(rest))]
		rest = rest[len(splits):]
		results := make([]seekResult, len(splits))
		var calls []*task.Call
		for i, split := range splits {
			sought.Choice = s.Unmatched(side, split)
			sought.Unmatched = sought.WantsUnmatched
			if sought.Stretches != nil || !sought.WantsUnmatched {
				calls = append(calls, seekOp.Call(task.Numbered(report.Export, "seek a key", split.Role, split.Index), task.Scratch, sought, &results[i]))
			}
		}
		if err := s.runner.Run(calls...); err != nil {
			return false, err
		}
		for i, result := range results {
			if result.IsFound {
				s.choose(role, side, result.Key, &report.InputRow{Side: side, Row: splits[i].Row + result.Place})
				return true, nil
			}
		}
	}
	return false, nil
}

var seekOp = task.Define("seek-key", func(env *task.Env, args *seekArgs, result *seekResult) error {
	if args.Probes != nil {
		return seekByProbes(env, args, result)
	}
	return args.Each(env, &record.SplitResult{}, func(s *record.Reader, i int) bool {
		key := s.Batch[i].KeyIn(s.Buf)
		isAvoided := slices.ContainsFunc(args.Avoid, func(avoided []byte) bool { return bytes.Equal(avoided, key) })
		if !isAvoided || !result.IsFound {
			result.take(s, i)
		}
		return isAvoided
	})
})

func (r *seekResult) take(s *record.Reader, i int) {
	*r = seekResult{IsFound: true, Place: s.Place(i), Key: slices.Clone(s.Batch[i].KeyIn(s.Buf))}
}

func seekByProbes(env *task.Env, args *seekArgs, result *seekResult) error {
	s, err := record.Open(env, &args.SplitArgs, &record.SplitResult{})
	if err != nil {
		return err
	}
	extractors := make([]*keys.Extractor, len(args.Probes))
	for n, probe := range args.Probes {
		extractors[n] = keys.NewExtractor(probe.Spec)
	}
	var spans [scan.BatchSize]keys.Span
	for s.Next() {
		for n := range args.Probes {
			probe := &args.Probes[n]
			s.Buf = extractors[n].Keys(s.Buf, s.Rows, spans[:])
			for i, span := range spans[:len(s.Rows)] {
				if bytes.Equal(probe.Spec.Readable(s.Buf[span.Start:span.End]), probe.Key) {
					result.take(s, i)
					return nil
				}
			}
		}
	}
	return s.Err()
}
