package sorting

import (
	"cmp"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

type mapArgs struct {
	input.Args
	By []Key
	// Bounds has the least key of each range but the first.
	Bounds           [][]byte
	Reducers, Slices int
}

type mapResult struct {
	table.Progress
	Segments []shuffle.Segment
}

var mapOp = task.Define("sort-map", func(env *task.Env, args *mapArgs, result *mapResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	out, encoder := task.Cached[shuffle.Writer](env.Own), newEncoder(args.By)
	out.ResetSliced(env.Create(env.Out), args.Reducers, args.Slices, int(args.Split.To-args.Split.From)*3/2, BufferSize(env.Memory))
	ranges := newRanges(args.Bounds)
	columns := scan.NewColumns(len(args.By))
	var made scan.Column
	for reader.Next() {
		for i, by := range args.By {
			columns[i].Take(reader.Buf, reader.Rows, cmp.Or(by.Twin, by.Column), args.Width())
		}
		// All keys are made first, as the processor is slow to read words from bytes that it has just written.
		encoder.fill(&made, args.By, columns)
		for i, row := range reader.Rows {
			key := made.At(i)
			out.AddPair(ranges.find(key), key, reader.Bytes(row))
		}
	}
	result.Read, result.Segments = reader.Stats, out.Finish()
	return reader.Err()
})

type reduceResult struct {
	Part    table.Part
	Spilled int64
}

var reduceOp = task.Define("sort-reduce", func(env *task.Env, args *Partition, result *reduceResult) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	result.Spilled = args.Each(env, func(_, row []byte) { out.Add(row) })
	result.Part = out.Finish()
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
