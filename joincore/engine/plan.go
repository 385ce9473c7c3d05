package engine

import (
	"cmp"
	"fmt"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/work/index"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/spec"
)

const (
	// smallTable is always worth broadcasting. It is Spark's figure.
	smallTable = 10 << 20
	// minSplit keeps the cost of a task small beside its work; maxSplits keeps the scheduler's lists small.
	minSplit  = 256 << 10
	maxSplits = 4096
)

// shareMemory gives three quarters of the budget to the workers. The rest is for blobs and slack.
func (r *run) shareMemory() {
	memory := r.report.Plan.Memory
	r.Workers = cmp.Or(r.options.Mappers, max(min(r.engine.Workers, int(memory>>24)), 1))
	r.report.Plan.Mappers = r.Workers
	r.plan.Memory = memory * 3 / 4 / int64(r.Workers)
	r.plan.Hold = min(r.plan.Memory*7/10, index.MaxSize)
}

func (r *run) broadcastLimit() int64 {
	// The IDs of followed rows must not push out a table that fitted the first time.
	if r.variant.lineage || r.variant.follow != nil {
		return index.MaxSize
	}
	if r.engine.SharedMemory {
		return min(r.plan.Hold*int64(r.Workers), index.MaxSize)
	}
	return r.plan.Hold
}

// estimatedIndex guesses the memory that the right table takes once indexed.
func (r *run) estimatedIndex() int64 {
	right := r.tables[spec.Right]
	return index.Footprint(right.size+shuffle.HeaderSize*right.estimatedRows, right.estimatedRows)
}

func (r *run) chooseStrategy() error {
	left, right := r.tables[spec.Left].size, r.tables[spec.Right].size
	copies := int64(r.Workers)
	if r.engine.SharedMemory {
		copies = 1
	}
	size := human.Size(right)
	strategy := spec.ReduceSide
	var why string
	switch {
	case r.options.Strategy != spec.Auto:
		strategy, why = r.options.Strategy, "that strategy was asked for"
	case r.options.How.KeepsUnmatched(spec.Right):
		why = fmt.Sprintf("a %s join must know which right rows stay unmatched, and only a shuffle tells that", r.options.How)
	case r.options.Order == spec.KeyOrder:
		why = "key order comes from the shuffle"
	case r.options.Reducers > 0:
		why = "a number of reducers was asked for"
	case r.estimatedIndex() > r.broadcastLimit():
		why = fmt.Sprintf("the right table (%s) is too large for a mapper's memory", size)
	case right <= smallTable:
		strategy, why = spec.MapSide, fmt.Sprintf("the right table is small (%s), so every mapper gets it and nothing is shuffled", size)
	case copies*right <= 2*(left+right):
		strategy, why = spec.MapSide, fmt.Sprintf("the right table (%s) fits in memory, and giving it to every mapper moves less than shuffling both", size)
	default:
		why = fmt.Sprintf("shuffling both tables moves less than giving the right one (%s) to every mapper", size)
	}
	return r.adopt(strategy, why)
}

// adopt sizes the tasks for a strategy and cuts the splits.
func (r *run) adopt(strategy spec.Strategy, why string) error {
	plan, left, right := &r.report.Plan, r.tables[spec.Left], r.tables[spec.Right]
	plan.Strategy, plan.Why = strategy, why
	larger, stored := max(left.size, right.size), 2*(left.size+right.size)
	if strategy == spec.ReduceSide {
		r.plan.Reducers = cmp.Or(r.options.Reducers, r.defaultReducers())
		plan.Reducers, stored = r.plan.Reducers, 3*(left.size+right.size)
	}
	if capacity := r.engine.Capacity; capacity > 0 && stored > capacity {
		return fault.New(fault.Storage, "this join needs about %s of room, and without storage on disk there is only %s of memory for it",
			human.Size(stored), human.Size(capacity)).
			Try("Browsers offer no storage over plain http or where site data is blocked, nor always in a private window. " +
				"Open the page over https in a normal window that allows site data, or use the mrjoin command.")
	}
	plan.SplitSize = r.options.SplitSize
	if plan.SplitSize == 0 {
		plan.SplitSize = r.defaultSplitSize(larger)
		if mappers := int64(r.options.Mappers); mappers > 0 {
			plan.SplitSize = max(min(plan.SplitSize, (left.size+mappers-1)/mappers), min(larger/64, minSplit), 1)
		}
	}
	if least := (larger + maxSplits - 1) / maxSplits; plan.SplitSize < least {
		plan.SplitSize = least
		r.note("The split size was raised to %s, to keep to %s splits for a table.", human.Size(least), human.Number(maxSplits))
	}
	left.cut(plan.SplitSize, 0)
	right.cut(plan.SplitSize, len(left.splits))
	// Each bucket of unmatched keys should fit a task's memory, and a large table's should keep all workers busy.
	buckets := max(left.size/max(r.plan.Memory/4, 1)+1, min(left.size/smallTable, int64(r.Workers)))
	if r.plan.MissBuckets = int(min(buckets, 256)); r.variant.quiet {
		r.plan.MissBuckets = 0
	}
	return nil
}

// defaultSplitSize gives each worker the same number of splits, so that they end together.
func (r *run) defaultSplitSize(size int64) int64 {
	var each, largest int64
	switch {
	case r.plan.Reducers > 0: // A shuffle reads a segment for each split and reducer.
		each, largest = 3, 64<<20
	case r.engine.SharedMemory: // Tasks are cheap, and short ones deliver sooner.
		each, largest = 8, 32<<20
	default: // A Web Worker waits for each file that a task makes or opens.
		each, largest = 2, 64<<20
	}
	largest = max(min(largest, r.plan.Memory/4), minSplit)
	workers := int64(r.Workers)
	each = max(each, size/(largest*workers)+1)
	return max(size/(each*workers)+1, minSplit)
}

// defaultReducers makes each partition's right rows fit a worker with room to spare.
func (r *run) defaultReducers() int {
	if r.options.Order == spec.KeyOrder {
		return 1 // As in Hadoop. The order depends on the number, so the machine must not choose it.
	}
	needed := r.estimatedIndex()
	each := max(min(max(32<<20, needed/32), r.plan.Hold*6/10), 1)
	reducers := max(int(needed/each)+1, 3)
	if r.tables[spec.Left].size+r.tables[spec.Right].size > smallTable {
		reducers = max(reducers, 3*r.Workers)
	}
	// Hadoop's hash is uneven modulo 31 and powers of two.
	for reducers%31 == 0 || reducers&(reducers-1) == 0 {
		reducers++
	}
	return min(reducers, 1021)
}
