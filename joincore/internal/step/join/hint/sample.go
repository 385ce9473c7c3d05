package hint

import (
	"hash/maphash"
	"slices"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
)

// These bound how many unmatched keys are tried under other rules, if they fit a
// task's memory. Of more, a sample is. Either way they meet the whole right table.
const (
	maxTriedKeys          = 200_000
	maxTriedKeysAllTrials = 1_000_000
)

// shareFor is the part of the keys that a task can try.
func (m *Missed) shareFor(r *task.Runner, trials int) float64 {
	room := max(r.TaskMemory/4, 1<<20)
	return min(float64(min(maxTriedKeys, maxTriedKeysAllTrials/trials))/float64(m.Keys), float64(room)/float64(footprint(m.Bytes, m.Keys, trials)))
}

// sample stores a share of the unmatched keys, each once.
func (m *Missed) sample(r *task.Runner, share float64) ([]shuffle.Segment, error) {
	results := make([][]shuffle.Segment, len(m.Buckets))
	calls := make([]*task.Call, len(m.Buckets))
	for i, bucket := range m.Buckets {
		calls[i] = sampleOp.Call(task.Named(report.Check, "sample misses"), task.Scratch, sampleArgs{bucket, share}, &results[i])
	}
	err := r.Run(calls...)
	return slices.Concat(results...), err
}

type sampleArgs struct {
	Bucket []shuffle.Segment
	// Share is the part of the keys to take: all from 1 up.
	Share float64
}

func (a sampleArgs) Reads() []string { return shuffle.BlobsOf(a.Bucket) }

// sampleOp writes the cells of each different key of a bucket once, for a share
// of the keys. A fixed hash picks them, so every run tries the same ones.
var sampleOp = task.Define("sample-misses", func(env *task.Env, args *sampleArgs, result *[]shuffle.Segment) error {
	var out shuffle.Writer
	out.Reset(env.Create(env.Out), 1, 0, env.Chunk)
	seed := maphash.MakeSeed()
	written := map[uint64]bool{}
	var stream shuffle.Stream
	var miss shuffle.Record
	for stream.Reset(env.Files, args.Bucket, env.Chunk); stream.Next(&miss); {
		if float64(word.Hash(0, stream.Buf, int(miss.Key.Start), int(miss.Key.End))) >= args.Share*(1<<32) {
			continue
		}
		if hash := maphash.Bytes(seed, miss.KeyIn(stream.Buf)); !written[hash] {
			written[hash] = true
			out.Add(0, &shuffle.Record{Value: miss.Value}, stream.Buf)
		}
	}
	*result = out.Finish()
	return nil
})
