package sorting

import (
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/task"
)

// Partition is the arguments of a task that reduces some segments.
type Partition struct{ Segments []shuffle.Segment }

// Reads implements task.Args.
func (p Partition) Reads() []string { return shuffle.BlobsOf(p.Segments) }

// Sort takes all of a partition's records into a sorter, which has most of the task's memory.
func (p Partition) Sort(env *task.Env) *shuffle.Sorter {
	sorter := newSorter(env)
	sorter.AddSegments(p.Segments)
	return sorter
}

// Each visits the records slice by slice, and those of a slice in the order of their keys. It returns how many were sorted on storage.
func (p Partition) Each(env *task.Env, visit func(key, value []byte)) (spilled int64) {
	var bySlice [][]shuffle.Segment
	for _, segment := range p.Segments {
		for len(bySlice) <= segment.Slice {
			bySlice = append(bySlice, nil)
		}
		bySlice[segment.Slice] = append(bySlice[segment.Slice], segment)
	}
	sorter := newSorter(env)
	for _, segments := range bySlice {
		sorter.Reset()
		sorter.AddSegments(segments)
		for record, buf := range sorter.Sorted() {
			visit(record.KeyIn(buf), record.ValueIn(buf))
		}
	}
	return sorter.Spilled
}

func newSorter(env *task.Env) *shuffle.Sorter {
	env.DropCaches()
	return shuffle.NewSorter(env.Files, env.Scratch+"sort", sortMemory(env.Memory))
}

// Slices says into how many each reducer's share of so many bytes is divided. A slice should fit the processor's
// cache, but the mappers' buffer must still give segments that are worth reading.
func Slices(size int64, reducers, buffer int) int {
	const sliceSize, leastSegment = 2 << 20, 128 << 10
	return max(int(min(size/sliceSize, int64(buffer/leastSegment)))/reducers, 1)
}

// SliceOf picks one of so many slices by a hash's low bits, so that those by which its sort starts still differ.
func SliceOf(hash uint32, slices int) int { return int(uint64(hash<<16) * uint64(slices) >> 32) }
