package sorting

import (
	"bytes"
	"cmp"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/report"
)

type mapArgs struct {
	table.Input
	By []Key
	// Bounds has the least key of each range but the first.
	Bounds [][]byte
}

type mapResult struct {
	table.Progress
	Segments []shuffle.Segment
}

var mapOp = task.Define("sort-map", func(env *task.Env, args *mapArgs, result *mapResult) error {
	reader, err := args.Open(env, false)
	if err != nil {
		return err
	}
	out, encoder := task.Cached[shuffle.Writer](env.Own), newEncoder(args.By)
	out.Reset(env.Create(env.Out), len(args.Bounds)+1, int(args.Split.To-args.Split.From)*3/2, BufferSize(env.Memory))
	var unquoter scan.Unquoter
	var key []byte
	for reader.Next() && env.Err() == nil {
		for _, row := range reader.Rows {
			key = key[:0]
			for i := range args.By {
				by := &args.By[i]
				cell := scan.CellAt(reader.Buf, int(row.Start), int(row.End), cmp.Or(by.Twin, by.Column))
				key = encoder.append(key, by, unquoter.Text(cell))
			}
			partition, _ := slices.BinarySearchFunc(args.Bounds, key, compareAsBound)
			// A record's key and value must lie in one buffer.
			start := len(reader.Buf)
			reader.Buf = word.Room(append(reader.Buf, key...), 0)
			out.Add(partition, &shuffle.Record{Key: keys.Span{Start: uint32(start), End: uint32(len(reader.Buf))}, Value: keys.Span{Start: row.Start, End: row.End}}, reader.Buf)
			reader.Buf = reader.Buf[:start]
		}
	}
	result.Read, result.Segments = reader.Stats, out.Finish()
	return reader.Err()
})

// compareAsBound never reports equality, so that a search ends past all the bounds that equal the key.
func compareAsBound(bound, key []byte) int {
	if bytes.Compare(bound, key) > 0 {
		return 1
	}
	return -1
}

// Partition is the arguments of a task that reduces some segments.
type Partition struct{ Segments []shuffle.Segment }

// Reads implements task.Args.
func (p Partition) Reads() []string { return shuffle.BlobsOf(p.Segments) }

// Sort takes all of a partition's records into a sorter, which has most of the task's memory.
func (p Partition) Sort(env *task.Env) *shuffle.Sorter {
	env.DropCaches()
	sorter := shuffle.NewSorter(env.Files, env.Scratch+"sort", sortMemory(env.Memory))
	sorter.Expect(shuffle.Total(p.Segments))
	var stream shuffle.Stream
	var record shuffle.Record
	for stream.Reset(env.Files, p.Segments, env.Chunk); stream.Next(&record); {
		sorter.Add(&record, stream.Buf)
	}
	return sorter
}

type reduceResult struct {
	Part    table.Part
	Spilled int64
}

var reduceOp = task.Define("sort-reduce", func(env *task.Env, args *Partition, result *reduceResult) error {
	sorter := args.Sort(env)
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	for record, buf := range sorter.Sorted() {
		out.Add(record.ValueIn(buf))
	}
	result.Part, result.Spilled = out.Finish(), sorter.Spilled
	return nil
})

// WriteInOrder makes a part of each partition, whose records have rows for values, in the order of their keys.
// It returns each part's number of rows, and how many records had to be sorted on storage.
func WriteInOrder(r *task.Runner, phase report.Phase, verb string, partitions [][]shuffle.Segment, out *table.Collector) (written []int64, spilled int64, err error) {
	results, calls := make([]reduceResult, len(partitions)), make([]*task.Call, len(partitions))
	inOrder := task.NewInOrder(len(partitions), func(i int) error {
		written, spilled = append(written, results[i].Part.Rows), spilled+results[i].Spilled
		return out.Add(results[i].Part)
	})
	for i, segments := range partitions {
		calls[i] = inOrder.After(reduceOp.Call(task.Numbered(phase, verb, fault.NoTable, i), task.Rows, Partition{segments}, &results[i]), i)
	}
	err = r.Run(calls...)
	return written, spilled, err
}
