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
	reading
	// Quota is the most rows to take.
	Quota int
}

type sampleResult struct {
	table.Progress
	// Hashes has those of the keys, row after row.
	Hashes words
}

// sampleOp takes each row of its split with the same chance. A split always gives the same rows.
var sampleOp = task.Define("rate-sample", func(env *task.Env, args *sampleArgs, result *sampleResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	hashers := newHashers(args.Keys)
	random := dice(args.Number + 1)
	seen := 0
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
func (s *side) sample() (*sample, error) {
	splits := s.CutEvenly(&s.Budget)
	results := make([]sampleResult, len(splits))
	quotas := make([]int, len(splits))
	for i, split := range splits {
		// Rows are not counted yet, so bytes stand in for them, with some to spare.
		quotas[i] = 1 + shareOfSample(3*(split.Split.To-split.Split.From), 2*s.Size)
	}
	pass := table.Pass[sampleArgs, sampleResult]{Op: sampleOp, Phase: report.Prepare, Verb: "sample", Folder: task.Scratch,
		Args: func(split *table.Split) sampleArgs {
			return sampleArgs{s.reading(split), quotas[split.Index]}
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
	sampled := &sample{keys: len(s.halves), isWhole: true}
	for i, split := range splits {
		sampled.add(results[i].Hashes, split.Read.Rows)
	}
	return sampled, nil
}

func shareOfSample(part, whole int64) int {
	return int(math.Ceil(sampleRows * float64(part) / float64(max(whole, 1))))
}

// sample is the left rows that were drawn.
type sample struct {
	// hashes has so many keys for each row, and weights says how many rows each stands for.
	hashes  words
	keys    int
	weights []float64
	// isWhole says that all rows were drawn.
	isWhole bool
}

// add takes in what was drawn from a split of so many rows.
func (s *sample) add(hashes words, outOf int64) {
	count := hashes.len() / s.keys
	for range count {
		s.weights = append(s.weights, float64(outOf)/float64(count))
	}
	s.hashes = append(s.hashes, hashes...)
	s.isWhole = s.isWhole && int64(count) == outOf
}

// shareOf returns the share of the rows for which one key was found.
func (s *sample) shareOf(key int, isFound map[uint64]bool) float64 {
	var matched, all float64
	for row, weight := range s.weights {
		all += weight
		if isFound[s.hashes.at(row*s.keys+key)] {
			matched += weight
		}
	}
	return matched / all
}
