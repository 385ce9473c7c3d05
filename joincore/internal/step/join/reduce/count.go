package reduce

import (
	"bytes"

	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/work/index"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
)

// CountHits tallies the broadcast table's keys, once every mapper has listed its hits.
func CountHits(t *task.Task, files *shuffle.Files, buffers *match.Buffers, right *index.Index, result *task.Result) {
	counts, stream := make([]uint32, right.Groups), &buffers.Stream
	for stream.Reset(files, t.Left, files.Chunk); stream.Need(4); {
		hits := stream.Buf[stream.Pos:]
		match.CountHits(counts, hits[:len(hits)&^3])
		stream.Pos += len(hits) &^ 3
	}
	match.TallyIndex(t.Plan, &result.Tally, right, counts)
	buffers.Output.Reset(files.Create(t.Out), files.Chunk, false)
	if joiner := match.NewJoiner(t, &buffers.Output); joiner.WatchesRight() {
		_, records := shuffle.Total(t.Right)
		joiner.RightRowsDone(right, counts, index.First, records)
		joiner.Finish(result)
	}
}

// CountMisses tallies one bucket of unmatched left keys, and sums up how they are spelled.
func CountMisses(t *task.Task, files *shuffle.Files, buffers *match.Buffers, result *task.Result) error {
	normalizer := keys.NewNormalizer(nil)
	add := func(first *shuffle.Record, buf []byte, rows int64) {
		result.Tally.Add(first.KeyIn(buf), rows, 0)
		result.Traits |= normalizer.Traits(first.KeyIn(buf))
		result.MissBytes += int64(first.Size())
	}
	if index.Footprint(shuffle.Total(t.Left)) <= t.Plan.Memory/4 {
		var misses index.Index
		if err := misses.Load(files, t.Left, true); err != nil {
			return err
		}
		misses.EachGroup(func(first *shuffle.Record, rows int64) { add(first, misses.Arena, rows) })
	} else {
		countSorted(t, files, &buffers.Stream, add)
	}
	return nil
}

func countSorted(t *task.Task, files *shuffle.Files, stream *shuffle.Stream, add func(*shuffle.Record, []byte, int64)) {
	sorter := shuffle.NewSorter(files, t.Aside+"sort", t.Plan.Memory/6)
	var first shuffle.Record
	for stream.Reset(files, t.Left, files.Chunk); stream.Next(&first); {
		sorter.Add(&first, stream.Buf)
	}
	var held []byte
	var rows int64
	for record, buf := range sorter.Sorted() {
		if rows > 0 && !bytes.Equal(record.KeyIn(buf), first.KeyIn(held)) {
			add(&first, held, rows)
			rows = 0
		}
		if rows++; rows == 1 {
			held = record.Append(held[:0], buf)
			first.Decode(held, 0)
		}
	}
	if rows > 0 {
		add(&first, held, rows)
	}
}
