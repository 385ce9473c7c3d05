package shuffle

import (
	"bytes"
	"cmp"
	"container/heap"
	"iter"
	"slices"
	"strconv"
)

// smallestRead is the least that is worth reading from a run at once.
const smallestRead = 4 << 10

// merge yields the records of all runs in order. Each run needs room for a
// record, so where there are too many for the budget they are first merged into fewer.
func (s *Sorter) merge(yield func(*Record, []byte) bool) {
	if len(s.entries) > 0 {
		s.spill()
	}
	s.arena, s.entries = nil, nil
	s.radix = radix{}
	s.file.Finish()
	atOnce := max(s.budget/max(s.largest, smallestRead), 4)
	for pass := 1; len(s.runs) > atOnce && s.files.Err() == nil; pass++ {
		s.mergeInGroups(atOnce, s.files.Create(s.name+strconv.Itoa(pass)))
	}
	defer s.files.Remove(s.file.Name)
	s.merged(s.runs)(yield)
}

func (s *Sorter) mergeInGroups(size int, to *File) {
	var runs []Segment
	var chunk []byte
	for group := range slices.Chunk(s.runs, size) {
		start := to.Size
		for record, buf := range s.merged(group) {
			chunk = record.Append(chunk, buf)
			if len(chunk) >= s.files.Chunk {
				to.Put(chunk)
				chunk = chunk[:0]
			}
		}
		to.Put(chunk)
		chunk = chunk[:0]
		runs = append(runs, Segment{Blob: to.Name, Offset: start, Size: to.Size - start})
	}
	to.Finish()
	s.files.Remove(s.file.Name)
	s.file, s.runs = to, runs
}

func (s *Sorter) merged(runs []Segment) iter.Seq2[*Record, []byte] {
	return func(yield func(*Record, []byte) bool) {
		var heads runHeap
		for i := range runs {
			run := &runHead{number: i}
			run.Reset(s.files, runs[i:i+1], min(max(s.budget/len(runs), smallestRead), s.files.Chunk))
			if run.Next(&run.record) {
				heads = append(heads, run)
			}
		}
		heap.Init(&heads)
		// A run that fails ends the merge, as the records of the others would come with gaps.
		for whole := s.files.Err() == nil; whole && len(heads) > 0 && yield(&heads[0].record, heads[0].Buf); {
			if first := heads[0]; first.Next(&first.record) {
				heap.Fix(&heads, 0)
			} else {
				heap.Pop(&heads)
				whole = s.files.Err() == nil
			}
		}
	}
}

type runHead struct {
	Stream
	record Record
	number int
}

type runHeap []*runHead

func (h runHeap) Len() int      { return len(h) }
func (h runHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h runHeap) Less(i, j int) bool {
	a, b := h[i], h[j]
	return cmp.Or(bytes.Compare(a.record.KeyIn(a.Buf), b.record.KeyIn(b.Buf)), a.number-b.number) < 0
}

// Push is never called: runs only end.
func (h *runHeap) Push(run any) { *h = append(*h, run.(*runHead)) }

func (h *runHeap) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}
