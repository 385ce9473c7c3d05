package follow

import (
	"strconv"
	"strings"

	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// numberMark starts each row's number, so that no text for missing cells is taken for one.
const numberMark = "\x7f"

// numberIn returns the number that a row carries as a key's only column. ok is false if it has none there.
func numberIn(row sink.Row, key keys.Spec) (number int64, ok bool) {
	if len(key.Columns) != 1 {
		return 0, false
	}
	digits, isMarked := strings.CutPrefix(row.Cells[key.Columns[0]], numberMark)
	number, err := strconv.ParseInt(digits, 10, 64)
	return number, isMarked && err == nil
}

// number copies a table, with each row's number in place of the columns that it carried.
func number(r *task.Runner, t *table.Table, id table.ID) (*table.Table, error) {
	own := t.Count - len(t.Carried())
	splits := t.CutEvenly(&r.Budget)
	count := table.Pass[table.Input, table.Progress]{Op: countOp, Phase: report.Export, Verb: "count rows", Folder: task.Scratch,
		Args: func(split *table.Split) table.Input { return split.Input }}
	if err := count.Run(r, splits, make([]table.Progress, len(splits))); err != nil {
		return nil, err
	}
	results := make([]numberResult, len(splits))
	calls := make([]*task.Call, len(splits))
	for i, split := range splits {
		call := numberOp.Call(task.Numbered(report.Export, "number rows", split.Role, i), task.Rows, numberArgs{split.Input, own, split.Row}, &results[i])
		calls[i] = split.AsBefore(call, &results[i].Progress)
	}
	err := r.Run(calls...)
	parts := make([]table.Part, len(results))
	for i := range results {
		parts[i] = results[i].Part
	}
	columns := t.Pick(table.Every(own))
	columns.Margin = t.Margin
	columns.Add(id, "", nil)
	return table.Stored(columns, parts), err
}

var countOp = task.Define("count-rows", func(env *task.Env, in *table.Input, progress *table.Progress) error {
	return in.EachRow(env, progress, func([]byte, scan.Row) bool { return false })
})

type numberArgs struct {
	table.Input
	// Own counts the cells that stay, and First is the number of the split's first row.
	Own   int
	First int64
}

type numberResult struct {
	table.Progress
	Part table.Part
}

var numberOp = task.Define("number-rows", func(env *task.Env, args *numberArgs, result *numberResult) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	var numbered []byte
	err := args.EachRow(env, &result.Progress, func(buf []byte, row scan.Row) bool {
		end := int(row.End)
		if args.Own < args.Width() {
			end = scan.SkipCells(buf, int(row.Start), end, args.Own) - 1
		}
		numbered = append(numbered[:0], buf[row.Start:end]...)
		numbered = append(numbered, ","+numberMark...)
		numbered = strconv.AppendInt(numbered, args.First+out.Rows, 10)
		out.Add(numbered)
		return out.Err() == nil
	})
	result.Part = out.Finish()
	return err
})

// read returns the rows of a stored table that have some numbers.
func read(r *task.Runner, t *table.Table, numbers []int64) (rows []sink.Row, _ error) {
	for _, number := range numbers {
		cells, err := sink.Rows(r, t.Parts, t.Count, number, 1)
		if err != nil {
			return nil, err
		}
		rows = append(rows, sink.Row{Number: number, Cells: cells[0]})
	}
	return rows, nil
}

func keysOf(rows []sink.Row, key keys.Spec) (all [][]byte) {
	extractor := keys.NewExtractor(key)
	for _, row := range rows {
		all = append(all, extractor.KeyOf(row.Cells))
	}
	return all
}

// found counts some rows of a table, and has the numbers of the first MostRows.
type found struct {
	table.Progress
	Numbers []int64
	Count   int64
	isCut   bool
}

// find looks for the rows that have one of some keys.
func find(r *task.Runner, t *table.Table, key keys.Spec, wanted [][]byte) (all found, err error) {
	splits := t.CutEvenly(&r.Budget)
	pass := table.Pass[findArgs, found]{Op: findOp, Phase: report.Export, Verb: "find rows", Folder: task.Scratch,
		Args: func(split *table.Split) findArgs { return findArgs{split.Input, key, wanted} },
		Proved: func(split *table.Split, some *found) error {
			for _, place := range some.Numbers[:min(len(some.Numbers), MostRows-len(all.Numbers))] {
				all.Numbers = append(all.Numbers, split.Row+place)
			}
			all.Count += some.Count
			return nil
		}}
	err = pass.Run(r, splits, make([]found, len(splits)))
	return all, err
}

type findArgs struct {
	table.Input
	Key    keys.Spec
	Wanted [][]byte
}

var findOp = task.Define("find-rows", func(env *task.Env, args *findArgs, result *found) error {
	reader, err := (&input.Plan{Key: args.Key}).Open(env, args.Input)
	if err != nil {
		return err
	}
	isWanted := map[string]bool{}
	for _, key := range args.Wanted {
		isWanted[string(key)] = true
	}
	var spans [scan.BatchSize]keys.Span
	for first := int64(0); reader.Next(); first += int64(len(reader.Rows)) {
		reader.Buf = reader.Keys.Keys(reader.Buf, reader.Rows, spans[:])
		for i, key := range spans[:len(reader.Rows)] {
			if !isWanted[string(reader.Buf[key.Start:key.End])] {
				continue
			}
			result.Count++
			if result.Count <= MostRows {
				result.Numbers = append(result.Numbers, first+int64(i))
			}
		}
	}
	result.Read = reader.Stats
	return reader.Err()
})
