package estimate

import (
	"math"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// sampleRows gives a standard error of at most 0.56 points.
const sampleRows = 8000

type sampleArgs struct {
	table.Input
	Reading *reading
	// Quota is the most rows to take.
	Quota int
}

type sampleResult struct {
	table.Progress
	// Hashes has those of the carried keys, row after row.
	Hashes words
}

// sampleOp takes each row of its split with the same chance. A split always gives the same rows.
var sampleOp = task.Define("rate-sample", func(env *task.Env, args *sampleArgs, result *sampleResult) error {
	reader, err := args.Reading.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	hashers, random, seen := newHashers(args.Reading.Carried), dice(args.Number+1), 0
	for reader.Next() {
		for row := range reader.Rows {
			place := seen
			seen++
			if place < args.Quota {
				result.Hashes = result.Hashes.grown(len(hashers))
			} else {
				place = random.below(seen)
			}
			if place < args.Quota {
				result.Hashes.setHashes(place*len(hashers), hashers, reader, row)
			}
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})

// dice is Knuth's linear congruential generator. In wasm, those of math/rand cost more than reading the row.
type dice uint64

func (d *dice) below(n int) int {
	*d = *d*6364136223846793005 + 1442695040888963407
	return int(uint64(*d) >> 32 * uint64(n) >> 32)
}

// sample draws from each split in proportion to its rows.
func (s *source) sample() (*rows, error) {
	splits := s.splits()
	results, quotas := make([]sampleResult, len(splits)), make([]int, len(splits))
	for i, split := range splits {
		// Rows are not counted yet, so bytes stand in for them, with some to spare.
		quotas[i] = 1 + shareOfSample(3*(split.Split.To-split.Split.From), 2*s.Table.Size)
	}
	pass := table.Pass[sampleArgs, sampleResult]{Op: sampleOp, Phase: report.Prepare, Verb: "sample", Folder: task.Scratch,
		Args: func(split *table.Split) sampleArgs {
			return sampleArgs{split.Needing(s.columns()...), &s.reading, quotas[split.Index]}
		}}
	if err := pass.Run(s.Runner, splits, results); err != nil {
		return nil, err
	}
	var total int64
	for _, split := range splits {
		total += split.Read.Rows
	}
	// A split has more than its share of the rows if they are short, or if the tests pass few others.
	var again []*task.Call
	for i, split := range splits {
		if due := shareOfSample(split.Read.Rows, total); quotas[i] < min(due, int(split.Read.Rows)) {
			quotas[i] = due
			again = append(again, pass.Call(split, &results[i]))
		}
	}
	if err := s.Run(again...); err != nil {
		return nil, err
	}
	sampled := newRows(len(s.Carried))
	for i, split := range splits {
		sampled.add(results[i].Hashes, split.Read.Rows)
	}
	return sampled, nil
}

func shareOfSample(part, whole int64) int {
	return int(math.Ceil(sampleRows * float64(part) / float64(max(whole, 1))))
}
