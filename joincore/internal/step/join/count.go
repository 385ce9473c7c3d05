package join

import (
	"bytes"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
)

type countHitsArgs struct {
	Plan *match.Plan
	// Right is the broadcast table, and Hits lists the group of each left row that found one.
	Right, Hits []shuffle.Segment
}

func (a countHitsArgs) Reads() []string { return shuffle.BlobsOf(a.Right, a.Hits) }

type countHitsResult struct {
	Tally     match.Tally
	Histories []*match.History `json:",omitempty"`
	Unmatched match.StoredBits
}

// countHitsOp tallies the broadcast table's keys, once every mapper has listed its hits.
var countHitsOp = task.Define("count-hits", func(env *task.Env, args *countHitsArgs, result *countHitsResult) error {
	right, err := loadBroadcast(env, args.Plan, args.Right)
	if err != nil {
		return err
	}
	buffers := task.Cached[buffers](env.Own)
	counts, stream := make([]uint32, right.Counters()), &buffers.stream
	for stream.Reset(env.Files, args.Hits, env.Chunk); stream.Need(4); {
		hits := stream.Buf[stream.Pos:]
		match.CountHits(counts, hits[:len(hits)&^3])
		stream.Pos += len(hits) &^ 3
	}
	counts = right.GroupHits(counts)
	match.TallyIndex(args.Plan, &result.Tally, &right.Index, counts)
	_, records := shuffle.Total(args.Right)
	result.Unmatched = match.UnmatchedIn(args.Plan, &right.Index, counts, records).Store(env.Create(env.Kept + "right"))
	buffers.output.Reset(env.Create(env.Out), env.Chunk, false)
	if joiner := match.NewJoiner(args.Plan, &buffers.output, true); joiner.WatchesRight() {
		joiner.RightRowsDone(&right.Index, counts, index.First, records)
		result.Histories = joiner.Summary().Histories
	}
	return nil
})

type countMissesArgs struct {
	Bucket []shuffle.Segment
	Key    *keys.Spec
}

func (a countMissesArgs) Reads() []string { return shuffle.BlobsOf(a.Bucket) }

type countMissesResult struct {
	Tally  match.Tally
	Traits keys.Traits
	// Bytes is the size of one record for each key.
	Bytes int64
}

// countMissesOp tallies one bucket of unmatched left keys, and sums up how they are spelled.
var countMissesOp = task.Define("count-misses", func(env *task.Env, args *countMissesArgs, result *countMissesResult) error {
	normalizer := keys.NewNormalizer(nil)
	add := func(first *shuffle.Record, buf []byte, rows int64) {
		result.Tally.Add(args.Key.Readable(first.KeyIn(buf)), rows, 0)
		result.Traits |= normalizer.Traits(args.Key.Spelled(first.KeyIn(buf)))
		result.Bytes += int64(first.Size())
	}
	if index.Footprint(shuffle.Total(args.Bucket)) > env.Memory/4 {
		countSorted(env, args.Bucket, add)
		return nil
	}
	var misses index.Index
	if err := misses.Load(env.Files, args.Bucket, true); err != nil {
		return err
	}
	misses.EachGroup(func(first *shuffle.Record, rows int64) { add(first, misses.Arena, rows) })
	return nil
})

func countSorted(env *task.Env, bucket []shuffle.Segment, add func(*shuffle.Record, []byte, int64)) {
	sorter, stream := shuffle.NewSorter(env.Files, env.Scratch+"sort", env.Memory/6), &task.Cached[buffers](env.Own).stream
	var first shuffle.Record
	for stream.Reset(env.Files, bucket, env.Chunk); stream.Next(&first); {
		sorter.Add(&first, stream.Buf)
	}
	var held []byte
	var rows int64
	for record, buf := range sorter.Sorted() {
		if rows > 0 && !bytes.Equal(record.KeyIn(buf), first.KeyIn(held)) {
			add(&first, held, rows)
			rows = 0
		}
		rows++
		if rows == 1 {
			held = record.Append(held[:0], buf)
			first.Decode(held, 0)
		}
	}
	if rows > 0 {
		add(&first, held, rows)
	}
}
