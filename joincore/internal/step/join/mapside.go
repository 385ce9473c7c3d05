package join

import (
	"errors"
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

var errTooLargeToBroadcast = errors.New("the right table does not fit")

func joinMapSide(r *run) (*findings, error) {
	found := &findings{}
	right, err := broadcastRight(r, found)
	if errors.Is(err, errTooLargeToBroadcast) {
		return turnToShuffle(r)
	} else if err != nil {
		return nil, err
	}

	splits := r.tables[spec.Left].Splits
	results := make([]probeResult, len(splits))
	inOrder := task.NewInOrder(len(splits), func(i int) error {
		if r.plan.IsFramed {
			part := results[i].Written.Part
			found.framed = append(found.framed, woven{Reducers: 1, Rows: []shuffle.Segment{{Blob: part.Blob, Size: part.Size}}})
			return nil
		}
		return r.out.Deliver(&results[i].Written)
	})
	unguarded := r.unguarded
	isInDoubt := func(result *probeResult) bool { return r.presumed != nil && result.Keys.NotPlain > 0 }
	probe := table.Pass[probeArgs, probeResult]{Op: probeOp, Phase: report.Map, Verb: "map", Folder: task.Rows,
		Args: func(s *table.Split) probeArgs {
			return probeArgs{r.argsFor(spec.Left, s), right, unguarded, r.out.Numbered(s.Index)}
		},
		Proved: func(s *table.Split, result *probeResult) error {
			if result.HeldBack || isInDoubt(result) {
				return nil
			}
			return inOrder.Ready(s.Index)
		}}
	if err := probe.Run(r.Runner, splits, results); err != nil {
		return nil, err
	}
	if doubtful := splitsWhere(splits, results, isInDoubt); doubtful != nil {
		if err := r.settleLeft(); err != nil {
			return nil, err
		}
		if err := probeAgain(r, probe, doubtful, results); err != nil {
			return nil, err
		}
	}
	noteProbes(r, found, right, results)
	if err := r.check(found); err != nil {
		return nil, err
	}

	unguarded = true
	heldBack := splitsWhere(splits, results, func(result *probeResult) bool { return result.HeldBack })
	if err := probeAgain(r, probe, heldBack, results); err != nil {
		return nil, err
	}
	for i := range results {
		found.histories = append(found.histories, results[i].Histories...)
		found.unmatched[spec.Left] = append(found.unmatched[spec.Left], record.StretchOf(0, results[i].Unmatched, 0, results[i].Read.Rows))
	}
	return found, nil
}

func splitsWhere(splits []*table.Split, results []probeResult, test func(*probeResult) bool) (chosen []*table.Split) {
	for i, s := range splits {
		if test(&results[i]) {
			chosen = append(chosen, s)
		}
	}
	return chosen
}

// probeAgain replaces the results of some proved splits.
func probeAgain(r *run, probe table.Pass[probeArgs, probeResult], splits []*table.Split, results []probeResult) error {
	calls := make([]*task.Call, len(splits))
	for i, s := range splits {
		r.Discard(s.Call)
		results[s.Index] = probeResult{}
		calls[i] = probe.Call(s, &results[s.Index])
		calls[i].Done = func(failure *fault.Error) ([]*task.Call, error) {
			if failure != nil {
				return nil, s.Place(failure)
			}
			return nil, probe.Proved(s, &results[s.Index])
		}
	}
	return r.Run(calls...)
}

// broadcastRight turns the right table into records for every mapper.
func broadcastRight(r *run, found *findings) (segments []shuffle.Segment, err error) {
	var needed int64
	rule := r.plan.Rule()
	_, err = r.mapTable(spec.Right, report.Broadcast, "load", func(_ *table.Split, result *mapResult) error {
		found.noteSplit(spec.Right, &result.SplitResult, nil)
		segments, needed = append(segments, result.Segments...), needed+rule.Footprint(shuffle.Total(result.Segments))
		if needed > r.broadcastLimit() {
			return errTooLargeToBroadcast
		}
		return nil
	})
	return segments, err
}

// turnToShuffle is for a right table that is larger than its sample promised.
func turnToShuffle(r *run) (*findings, error) {
	right := r.tables[spec.Right]
	if r.Options.Strategy == spec.MapSide {
		return nil, fault.New(fault.Limit, "the table is too large for a map-side join, which has %s of memory for it", human.Size(r.broadcastLimit())).
			Try("Raise the memory budget, or use the reduce-side join, which has no such limit.").
			Offer(fault.Set("Use the reduce-side join", "strategy", string(spec.ReduceSide)), fault.Ask("Raise the memory budget", "memory")).
			In(right.Label).About(right.Role)
	}
	r.Remove(task.Mapped)
	if err := r.adopt(spec.ReduceSide, fmt.Sprintf("the right table (%s) turned out too large for a mapper's memory", human.Size(right.Size))); err != nil {
		return nil, err
	}
	if err := r.findAliases(); err != nil {
		return nil, err
	}
	return joinReduceSide(r)
}

// noteProbes adds up what the mappers found, and leaves a task that tallies the right keys by their hits.
func noteProbes(r *run, found *findings, right []shuffle.Segment, results []probeResult) {
	var hits []shuffle.Segment
	for i := range results {
		result := &results[i]
		found.noteSplit(spec.Left, &result.SplitResult, nil)
		found.noteTask(&result.Summary, result.Misses, [2]match.StoredBits{result.Unmatched})
		found.probed = append(found.probed, result.Rows)
		hits = append(hits, result.Hits...)
	}
	size, _ := shuffle.Total(right)
	r.Report.Plan.MappersRun = min(r.Workers, len(results))
	found.counters = report.Counters{MapOutputRecords: found.rows, HeldBytes: size, BroadcastBytes: size * int64(r.Report.Plan.MappersRun)}

	var counted countHitsResult
	count := countHitsOp.Call(task.Named(report.Check, "count matches"), task.Scratch, countHitsArgs{&r.plan, right, hits}, &counted)
	found.pending = append(found.pending, count.Then(func() error {
		found.tally.Merge(&counted.Tally)
		found.alone[spec.Right] = counted.Unmatched.Marked
		found.histories = append(found.histories, counted.Histories...)
		for _, s := range r.tables[spec.Right].Splits {
			found.unmatched[spec.Right] = append(found.unmatched[spec.Right], record.StretchOf(0, counted.Unmatched, s.Row, s.Read.Rows))
		}
		return nil
	}))
}

type probeArgs struct {
	record.SplitArgs
	// Right is the broadcast table.
	Right []shuffle.Segment
	// Unguarded lets the task write however many rows it makes.
	Unguarded bool `json:",omitempty"`
	Fused     fused.Steps
}

func (a probeArgs) Reads() []string { return append(shuffle.BlobsOf(a.Right), a.Input.Reads()...) }

type probeResult struct {
	record.SplitResult
	match.Summary
	Written      fused.Written
	Hits, Misses []shuffle.Segment `json:",omitempty"`
	Unmatched    match.StoredBits
}

// probeOp joins a left split with the broadcast table and writes result rows. Nothing is shuffled.
var probeOp = task.Define("probe", func(env *task.Env, args *probeArgs, result *probeResult) error {
	right, err := loadBroadcast(env, args.Plan, args.Right)
	if err != nil {
		return err
	}
	s, err := record.Open(env, &args.SplitArgs, &result.SplitResult)
	if err != nil {
		return err
	}
	s.SetBadRowsAside(env)
	buffers := task.Cached[buffers](env.Own)
	finish := func() fused.Written { return fused.Written{Part: buffers.output.Finish()} }
	if args.Plan.IsFramed {
		buffers.output.Reset(env.Create(env.Out), env.Chunk, true)
	} else {
		out := buffers.openOutput(env, &args.Fused)
		finish = func() fused.Written { return buffers.closeOutput(out) }
	}
	joiner, ledger := match.NewJoiner(args.Plan, &buffers.output, args.Unguarded), match.NewLedger(env, args.Plan, &buffers.ledger)
	var unmatched match.Bits
	for s.Next() {
		joiner.Probe(right, s.Buf, s.Batch)
		ledger.Hits(joiner.Hits)
		first := s.FirstRow()
		for _, i := range joiner.Misses {
			ledger.Miss(match.Row{Record: &s.Batch[i], Buf: s.Buf})
			unmatched.Set(first + int64(i))
		}
	}
	result.Written = finish()
	result.Summary = joiner.Summary()
	result.Hits, result.Misses = ledger.Finish()
	result.Unmatched = unmatched.Store(env.Create(env.Kept + "left"))
	return s.Finish()
})
