package engine

import (
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/work/index"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// gather lists one kind of segment from a table's splits, in order.
func (in *input) gather(pick func(*task.Result) []shuffle.Segment) []shuffle.Segment {
	var all []shuffle.Segment
	for _, s := range in.splits {
		all = append(all, pick(s.result)...)
	}
	return all
}

// traits are those of the keys of a table that has been mapped.
func (in *input) traits() keys.Traits {
	var all keys.Traits
	for _, s := range in.splits {
		all |= s.result.Traits
	}
	return all
}

func records(r *task.Result) []shuffle.Segment { return r.Segments }

// broadcast turns the right table into records for every mapper. If they do not fit, auto turns to a shuffle.
func (r *run) broadcast() (fits bool, err error) {
	right, limit := r.tables[spec.Right], r.broadcastLimit()
	tooLarge := fault.New(fault.Limit, "the table is too large for a map-side join, which has %s of memory for it", human.Size(limit)).In(right.File).
		Try("Raise the memory budget, or use the reduce-side join, which has no such limit.").With("--strategy reduce or --memory")
	var needed int64
	err = r.read(right, pass{template: task.Task{Op: task.Map}, phase: report.Broadcast, verb: "load", folder: mapped,
		proved: func(s *split) error {
			if needed += index.Footprint(shuffle.Total(s.result.Segments)); needed > limit {
				return tooLarge
			}
			return nil
		}})
	if needed <= limit || r.options.Strategy == spec.MapSide {
		return err == nil, err
	}
	r.remove(mapped)
	return false, r.adopt(spec.ReduceSide, fmt.Sprintf("the right table (%s) turned out too large for a mapper's memory", human.Size(right.size)))
}

func (r *run) joinMapSide() error {
	left := r.tables[spec.Left]
	table := r.tables[spec.Right].gather(records)
	r.plan.RightTraits = r.tables[spec.Right].traits()
	if err := r.beginDelivery(len(left.splits)); err != nil {
		return err
	}
	probe := pass{template: task.Task{Op: task.Probe, Right: table, Unguarded: r.unguarded()}, phase: report.Map, verb: "map", folder: delivered}
	probe.proved = func(s *split) error {
		if r.report.ResultRows += s.result.Part.Rows; s.result.HeldBack {
			return nil
		}
		return r.deliver(s.index, s.result.Part)
	}
	if err := r.read(left, probe); err != nil {
		return err
	}
	size, _ := shuffle.Total(table)
	counters := &r.report.Counters
	counters.HeldBytes, counters.BroadcastBytes = size, size*int64(min(r.Workers, len(left.splits)))
	counters.MapOutputRecords = r.report.ResultRows

	hits := task.Task{Op: task.CountHits, Plan: &r.plan, Right: table, Left: left.gather(func(r *task.Result) []shuffle.Segment { return r.Hits })}
	misses := left.gather(func(r *task.Result) []shuffle.Segment { return r.Misses })
	if err := r.check(misses, r.task(hits, report.Check, "count matches", scratch)); err != nil {
		return err
	}

	probe.template.Unguarded = true
	var again []*task.Task
	for _, s := range left.splits {
		if s.result.HeldBack {
			r.Discard(s.result.Attempt)
			again = append(again, r.splitTask(&probe, s))
		}
	}
	return r.Run(r.ctx, again, func(t *task.Task, result *task.Result) ([]*task.Task, error) {
		s := left.splits[t.Input.Number]
		if s.result = result; result.Fault != nil {
			return nil, s.place(result.Fault)
		}
		return nil, r.deliver(s.index, result.Part)
	})
}

// unguarded reports whether tasks may write whatever they make, as no refusal can follow.
func (r *run) unguarded() bool { return r.options.AllowLarge || r.variant.quiet }
