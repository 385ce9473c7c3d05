package interpret

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step/program"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// eachRow calls visit with every row of an input, while all is well. Line and Row count within the input.
func (w *worker) eachRow(in table.Input, source *program.Source, visit func(report.Record, *starlark.Dict)) (scan.Stats, error) {
	reader, err := in.Open(w.env, false)
	if err != nil {
		return scan.Stats{}, err
	}
	var count int64
	for reader.Next() && w.isWell() {
		for i := 0; i < len(reader.Rows) && w.isWell(); i, count = i+1, count+1 {
			text := reader.Bytes(reader.Rows[i])
			cells, row := scan.Strings(text)[:len(source.Columns)], starlark.NewDict(len(source.Columns))
			for column, name := range source.Columns {
				// A second column of a name must not hide the first.
				for _, isTaken, _ := row.Get(starlark.String(name)); isTaken; _, isTaken, _ = row.Get(starlark.String(name)) {
					name += "_"
				}
				_ = row.SetKey(starlark.String(name), starlark.String(cells[column])) // A text is a sound key.
			}
			w.guard.input += int64(len(text)) + 1
			visit(report.Record{Row: count, Line: int64(reader.Rows[i].Line) + 1, Cells: cells}, row)
		}
	}
	return reader.Stats, reader.Err()
}

func (w *worker) setUp(args *program.MapArgs) {
	var rows []starlark.Value
	for _, in := range args.Cache {
		read, err := w.eachRow(in, &args.Cached, func(record report.Record, row *starlark.Dict) {
			if log := w.log(); log != nil {
				record.Side, record.Row, record.Line = spec.Right, int64(len(rows)), in.Layout.Lines+record.Line
				log.Cache = append(log.Cache, record)
			}
			rows = append(rows, row)
		})
		if err != nil {
			w.result.Mistake = program.InCache(err, args.Cached.Name, in.Layout.Lines)
		}
		w.result.CachedRows, w.result.CachedBytes = w.result.CachedRows+read.Rows, w.result.CachedBytes+read.End-read.Begin
	}
	if args.Cache != nil && w.isWell() {
		given := func() string { return "the " + human.Count(len(rows), "row") + " of " + args.Cached.Name }
		w.run(report.Call{Function: report.SetupFunction}, len(rows), given, starlark.NewList(rows))
	}
}

func mapSplit(env *task.Env, args *program.MapArgs, result *program.Result) (err error) {
	w := newWorker(env, args.Plan, result)
	defer w.finish()
	w.mapper = args.Number
	var partitions shuffle.Writer
	partitions.Reset(env.Create(env.Out), max(args.Plan.Reducers, 1), 0, int(env.Memory/4))
	w.send = func(record *shuffle.Record, buf []byte) {
		partitions.Add(keys.Reducer(record.KeyIn(buf), args.Plan.Reducers), record, buf)
	}
	// Each pass of the combiner has a sorter, which the pass before it fills.
	var sorters []*shuffle.Sorter
	sends := []func(*shuffle.Record, []byte){w.send}
	for pass := range w.combinerPasses() {
		sorters = append(sorters, shuffle.NewSorter(env.Files, fmt.Sprint(env.Scratch, pass, "."), env.Memory/4))
		sends = slices.Insert(sends, pass, sorters[pass].Add)
	}
	w.send = sends[0]
	w.setUp(args)
	result.Read, err = w.eachRow(args.Input, &args.Source, func(record report.Record, row *starlark.Dict) {
		given := func() string { return "the row " + human.Quote(strings.Join(record.Cells, ",")) }
		w.run(report.Call{Function: report.MapFunction, Row: int(record.Row)}, 1, given, starlark.String(args.Source.Name), row)
		if log := w.log(); log != nil {
			log.Rows = append(log.Rows, record)
		}
		if result.Mistake != nil {
			result.Mistake.RowLine = record.Line
		}
	})
	for pass, sorter := range sorters {
		w.send = sends[pass+1]
		w.callForEachKey(report.CombineFunction, sorter)
	}
	result.Segments = partitions.Finish()
	return err
}

func (w *worker) combinerPasses() int {
	switch {
	case w.functions[report.CombineFunction] == nil || w.plan.Combiner == spec.CombineNever:
		return 0
	case w.plan.Combiner == spec.CombineTwice:
		return 2
	}
	return 1
}
