package join

import (
	"cmp"
	"fmt"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/shuffle/index"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// smallTable is always worth broadcasting. It is Spark's figure.
const smallTable = 10 << 20

// broadcastLimit is the memory that the right table of a map-side join may take.
func (r *run) broadcastLimit() int64 {
	// What a replay adds must not push out a table that fitted the first time.
	if r.IsReplay && r.Options.Strategy == spec.MapSide {
		return index.MaxSize
	}
	if r.SharedMemory {
		return min(r.plan.Hold*int64(r.Workers), index.MaxSize)
	}
	return r.plan.Hold
}

// estimatedIndex guesses the memory that the right table takes once indexed.
func (r *run) estimatedIndex() int64 {
	t, rule := r.tables[spec.Right], r.plan.Rule()
	return rule.Footprint(t.Size+shuffle.HeaderSize*t.Rows, t.Rows)
}

// hasOneKey reports whether all rows would meet in one reducer, as there is no equal key to part them by.
func (r *run) hasOneKey() bool { return len(r.tables[spec.Left].Key.Columns) == 0 }

func (r *run) chooseStrategy() (strategy spec.Strategy, why string) {
	left, right := r.tables[spec.Left].Size, r.tables[spec.Right].Size
	copies, size := int64(r.Workers), human.Size(right)
	if r.SharedMemory {
		copies = 1
	}
	switch options := r.Options; {
	case options.Strategy != spec.Auto:
		return options.Strategy, "that strategy was asked for"
	case options.Match == spec.MatchOnce:
		return spec.ReduceSide, "to pair rows off, one task must see all the rows of a key"
	case options.How.KeepsUnmatched(spec.Right):
		return spec.ReduceSide, fmt.Sprintf("a %s join must know which right rows stay unmatched, and only a shuffle tells that", options.How)
	case options.Order == spec.KeyOrder:
		return spec.ReduceSide, "key order comes from the shuffle"
	case options.Reducers > 0:
		return spec.ReduceSide, "a number of reducers was asked for"
	case r.estimatedIndex() > r.broadcastLimit():
		return spec.ReduceSide, fmt.Sprintf("the right table (%s) is too large for a mapper's memory", size)
	case right <= smallTable:
		return spec.MapSide, fmt.Sprintf("the right table is small (%s), so each mapper gets all of it and the join needs no shuffle", size)
	case r.hasOneKey():
		return spec.MapSide, fmt.Sprintf("the right table (%s) fits in memory, and without an equal key a shuffle would leave all the work to one reducer", size)
	case copies*right <= 2*(left+right):
		return spec.MapSide, fmt.Sprintf("the right table (%s) fits in memory, and giving it to every mapper moves less than shuffling both", size)
	}
	return spec.ReduceSide, fmt.Sprintf("shuffling both tables moves less than giving the right one (%s) to every mapper", size)
}

// adopt sizes the tasks for a strategy and cuts the splits.
func (r *run) adopt(strategy spec.Strategy, why string) error {
	left, right := r.tables[spec.Left], r.tables[spec.Right]
	stored := 2 * (left.Size + right.Size)
	if strategy == spec.ReduceSide {
		r.plan.Reducers, stored = cmp.Or(r.Options.Reducers, r.defaultReducers()), 3*(left.Size+right.Size)
	}
	if err := r.CheckRoom("join", stored); err != nil {
		return err
	}
	size := r.chooseSplitSize()
	left.Splits = left.Cut(size, 0)
	rightSize := size
	if strategy == spec.MapSide && r.Options.SplitSize == 0 {
		rightSize = broadcastSplitSize(right.Size, size, int64(r.Workers))
	} else if strategy == spec.MapSide {
		rightSize = cmp.Or(r.rightSplitSize, size)
	}
	r.rightSplitSize = rightSize
	right.Splits = right.Cut(rightSize, len(left.Splits))
	r.turn.leaveOutGone(r.tables)
	if !r.IsReplay && (r.turn.getsHints() || r.Options.Expect != "") {
		// Each bucket of unmatched keys should fit a task's memory, and a large table's should keep all workers busy.
		buckets := max(left.Size/max(r.TaskMemory/4, 1)+1, min(left.Size/smallTable, int64(r.Workers)))
		r.plan.MissBuckets = int(min(buckets, 256))
	}
	r.strategy = strategy
	r.splitSize = size
	told := &r.Report.Plan
	told.Strategy = strategy
	told.Why = why
	told.Reducers = r.plan.Reducers
	told.SplitSize = size
	return nil
}

// broadcastSplitSize gives each worker the same share of the right table, as all wait for the last.
func broadcastSplitSize(size, leftSplit, workers int64) int64 {
	largest := max(leftSplit, min(size, table.MinSplit))
	if size < 2*table.MinSplit*workers {
		return largest
	}
	rounds := (size-1)/(largest*workers) + 1
	return size/min(rounds*workers, table.MaxSplits) + 1
}

func (r *run) chooseSplitSize() int64 {
	if r.aliases != nil {
		return r.aliases.splitSize
	}
	left, size := r.tables[spec.Left].Size, r.Options.SplitSize
	larger := max(left, r.tables[spec.Right].Size)
	if size == 0 {
		size = table.SplitSize(&r.Budget, larger, r.plan.Reducers > 0)
		if mappers := int64(r.Options.Mappers); mappers > 0 {
			// The mappers of a shuffle read both tables, and a small left one must not cut the right one to shreds.
			shared := r.tables[spec.Left].Table
			if r.plan.Reducers > 0 && larger > left {
				shared = r.tables[spec.Right].Table
			}
			size = max(min(size, shared.ShareOf(mappers)), min(larger/64, table.MinSplit))
		}
	}
	least := (larger + table.MaxSplits - 1) / table.MaxSplits
	if size < least {
		r.Note("The split size was raised to %s, to keep to %s splits for a table.", human.Size(least), human.Number(table.MaxSplits))
	}
	return max(size, least)
}

// defaultReducers makes each partition's right rows fit a worker with room to spare.
func (r *run) defaultReducers() int {
	if r.plan.Order == spec.KeyOrder {
		return 1 // As in Hadoop. The order depends on the number, so the machine must not choose it.
	}
	if r.hasOneKey() {
		return 1
	}
	needed := r.estimatedIndex()
	each := max(min(max(32<<20, needed/32), r.plan.Hold*6/10), 1)
	reducers := max(int(needed/each)+1, 3)
	if r.tables[spec.Left].Size+r.tables[spec.Right].Size > smallTable {
		reducers = max(reducers, 3*r.Workers)
	}
	// Hadoop's hash is uneven modulo 31 and powers of two.
	for reducers%31 == 0 || reducers&(reducers-1) == 0 {
		reducers++
	}
	return min(reducers, 1021)
}
