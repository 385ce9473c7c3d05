// Package reduce runs the tasks after the shuffle: it joins a partition, weaves
// the reducers' rows back into input order, and counts keys for the report.
package reduce

import (
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/work/index"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/spec"
)

type reducer struct {
	*task.Task
	files   *shuffle.Files
	buffers *match.Buffers
	result  *task.Result
	joiner  *match.Joiner
	ledger  *match.Ledger
}

// Reduce joins one partition. Each input segment's Part is the split that it
// came from. In input order the output is framed, with segments by split.
func Reduce(t *task.Task, files *shuffle.Files, buffers *match.Buffers, held *index.Index, result *task.Result) error {
	buffers.Output.Reset(files.Create(t.Out), files.Chunk, t.Plan.Order == spec.InputOrder)
	r := reducer{t, files, buffers, result, match.NewJoiner(t, &buffers.Output), match.NewLedger(t, files, &buffers.Aside)}
	size, records := shuffle.Total(t.Right)
	r.joiner.Took(records)
	if t.Plan.Order == spec.InputOrder && index.Footprint(size, records) <= t.Plan.Hold {
		if err := r.joinHashed(held); err != nil {
			return err
		}
	} else {
		*held = index.Index{} // The sort needs its memory.
		r.joinSorted()
	}
	r.joiner.Finish(result)
	r.ledger.Finish(result)
	return nil
}

// joinHashed holds the right rows in an index and streams the left ones past it.
func (r *reducer) joinHashed(right *index.Index) error {
	if err := right.Load(r.files, r.Right, r.Plan.MatchBlank()); err != nil {
		return err
	}
	r.result.Held = int64(len(right.Arena) - index.First)
	counts := make([]uint32, right.Groups)
	stream := &r.buffers.Stream
	for i, segment := range r.Left {
		start := r.joiner.Out.Offset()
		stream.Reset(r.files, r.Left[i:i+1], r.files.Chunk)
		for records := r.buffers.Records[:]; ; {
			if records = stream.Batch(records); len(records) == 0 {
				break
			}
			r.joiner.Probe(right, stream.Buf, records)
			match.CountHits(counts, r.joiner.Hits)
			for _, i := range r.joiner.Misses {
				r.ledger.Miss(match.Row{Record: &records[i], Buf: stream.Buf})
			}
		}
		r.endSection(segment.Part, start)
	}
	if r.joiner.WatchesRight() {
		at := index.First
		for _, segment := range r.Right {
			start := r.joiner.Out.Offset()
			at = r.joiner.RightRowsDone(right, counts, at, segment.Records)
			r.endSection(segment.Part, start)
		}
	}
	match.TallyIndex(r.Plan, &r.result.Tally, right, counts)
	return nil
}

// endSection notes that the output from start on belongs to a split.
func (r *reducer) endSection(split int, start int64) {
	size := r.joiner.Out.Offset() - start
	segments := r.result.Segments
	if last := len(segments) - 1; last >= 0 && segments[last].Part == split {
		segments[last].Size += size
	} else if size > 0 {
		r.result.Segments = append(segments, shuffle.Segment{Blob: r.Out, Part: split, Offset: start, Size: size})
	}
}
