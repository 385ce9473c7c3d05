package join

import (
	"errors"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// share is a segment whose rows all come from one split.
type share struct {
	shuffle.Segment
	Split int `json:"n"`
}

func segmentsOf(shares []share) []shuffle.Segment {
	segments := make([]shuffle.Segment, len(shares))
	for i, share := range shares {
		segments[i] = share.Segment
	}
	return segments
}

type reduceArgs struct {
	Plan        *match.Plan
	Left, Right []share
	// Unguarded lets the task write however many rows it makes.
	Unguarded bool `json:",omitempty"`
	// Sweeps asks for the secondary sort under a condition, also where the right rows would fit.
	Sweeps bool `json:",omitempty"`
	// Fused is set in key order, where a reducer's rows are finished. In input order they are framed, for the weave.
	Fused *fused.Steps `json:",omitempty"`
}

func (a reduceArgs) Reads() []string { return shuffle.BlobsOf(segmentsOf(a.Left), segmentsOf(a.Right)) }

type reduceResult struct {
	match.Summary
	// Written is filled in key order, and Framed in input order.
	Written fused.Written
	Framed  []share `json:",omitempty"`

	Tally     match.Tally
	Misses    []shuffle.Segment `json:",omitempty"`
	Unmatched [2]match.StoredBits
	// Doubts has a record for each key that is in no sum for a reason of its own. Its partition is its side.
	Doubts []shuffle.Segment `json:",omitempty"`
	// Held is the most bytes of right rows in memory, and Spilled counts the records that were sorted on storage.
	Held, Spilled int64
}

// reducer joins one partition.
type reducer struct {
	*reduceArgs
	env     *task.Env
	buffers *buffers
	result  *reduceResult
	joiner  *match.Joiner
	ledger  *match.Ledger

	rightRows int64
	unmatched [2]match.Bits
	// noted counts the first left rows, whose misses the ledger has from a start that was given up.
	noted int64
}

var reduceOp = task.Define("reduce", func(env *task.Env, args *reduceArgs, result *reduceResult) error {
	held, buffers := partitionIndex(env), task.Cached[buffers](env.Own)
	var finished *fused.Outlet
	if args.Fused != nil {
		finished = buffers.openOutput(env, args.Fused)
	} else {
		buffers.output.Reset(env.Create(env.Out), env.Chunk, true)
	}
	size, records := shuffle.Total(segmentsOf(args.Right))
	r := reducer{reduceArgs: args, env: env, buffers: buffers, result: result, rightRows: records,
		joiner: match.NewJoiner(args.Plan, &buffers.output, args.Unguarded), ledger: match.NewLedger(env, args.Plan, &buffers.ledger)}
	r.joiner.Took(records)
	rule := args.Plan.Rule()
	needsSort := args.Plan.Order == spec.KeyOrder || args.Plan.HasCondition() && args.Sweeps
	switch {
	case !needsSort && rule.Footprint(size, records) <= args.Plan.Hold:
		if err := r.joinHeld(held); errors.Is(err, errKeysRepeat) {
			*held = partner.Table{}
			r.startAgain()
			r.joinSorted()
		} else if err != nil {
			return err
		}
	case args.Plan.HasCondition():
		*held = partner.Table{} // A sort needs its memory.
		r.joinSwept()
	default:
		*held = partner.Table{}
		r.joinSorted()
	}
	if finished != nil {
		result.Written = buffers.closeOutput(finished)
	} else {
		buffers.output.Finish()
	}
	result.Summary = r.joiner.Summary()
	_, result.Misses = r.ledger.Finish()
	for _, side := range spec.Sides {
		result.Unmatched[side] = r.unmatched[side].Store(env.Create(env.Kept + side.String()))
	}
	return nil
})

// joinHeld holds the right rows in memory and streams the left ones past them.
func (r *reducer) joinHeld(right *partner.Table) error {
	if err := right.Load(r.env.Files, segmentsOf(r.Right), r.Plan.Rule()); err != nil {
		return err
	}
	seeksSame := seeksSameRows(r.Plan)
	if seeksSame && int64(right.Groups) < r.rightRows {
		return errKeysRepeat
	}
	r.result.Held = int64(len(right.Arena) - index.First)
	counts, stream := make([]uint32, right.Counters()), &r.buffers.stream
	r.joiner.Taken = counts
	var taken int64
	for _, share := range r.Left {
		start := r.joiner.Out.Offset()
		stream.Reset(r.env.Files, []shuffle.Segment{share.Segment}, r.env.Chunk)
		for batch := stream.Batch(r.buffers.records[:]); len(batch) > 0; batch = stream.Batch(batch) {
			r.joiner.Probe(right, stream.Buf, batch)
			if seeksSame && len(r.joiner.Unpaired) > 0 {
				r.noted = taken
				return errKeysRepeat
			}
			match.CountHits(counts, r.joiner.Hits)
			for _, i := range r.joiner.Misses {
				r.ledger.Miss(match.Row{Record: &batch[i], Buf: stream.Buf})
				r.unmatched[spec.Left].Set(taken + int64(i))
			}
			for _, i := range r.joiner.Unpaired {
				r.unmatched[spec.Left].Set(taken + int64(i))
			}
			taken += int64(len(batch))
		}
		r.endSection(share.Split, start)
	}
	counts = right.GroupHits(counts)
	if r.joiner.WatchesRight() {
		at := index.First
		for _, share := range r.Right {
			start := r.joiner.Out.Offset()
			at = r.joiner.RightRowsDone(&right.Index, counts, at, share.Records)
			r.endSection(share.Split, start)
		}
	}
	match.TallyIndex(r.Plan, &r.result.Tally, &right.Index, counts)
	r.unmatched[spec.Right] = match.UnmatchedIn(r.Plan, &right.Index, counts, r.rightRows)
	return nil
}

// endSection notes that the framed output from start on belongs to a split.
func (r *reducer) endSection(split int, start int64) {
	size, framed := r.joiner.Out.Offset()-start, r.result.Framed
	if last := len(framed) - 1; last >= 0 && framed[last].Split == split {
		framed[last].Size += size
	} else if size > 0 {
		r.result.Framed = append(framed, share{shuffle.Segment{Blob: r.env.Out, Offset: start, Size: size}, split})
	}
}
