package join

import (
	"bytes"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Picked makes a table of rows that were picked from one side.
func (f *Finished) Picked(side spec.Side, parts []table.Part) (*table.Table, []table.Column) {
	t := f.tables[side]
	first := firstShown(t.Columns, t.Key.AllColumns())
	return table.Stored(t.Pick(table.Every(t.Shown())[first:]), parts), t.List(spec.Left)[first:]
}

// KeyOfPicked returns the key's cells in a row of such a table.
func (f *Finished) KeyOfPicked(side spec.Side, row []string) (key []string) {
	t := f.tables[side]
	cells := append(make([]string, firstShown(t.Columns, t.Key.AllColumns())), row...)
	for _, column := range t.Key.Columns {
		if column < t.Count {
			key = append(key, cells[column])
			continue
		}
		var filled []string
		for _, part := range t.Combine[column-t.Count] {
			if text := strings.TrimSpace(cells[part]); text != "" {
				filled = append(filled, text)
			}
		}
		key = append(key, strings.Join(filled, " "))
	}
	return key
}

// rereading is part of the arguments of a task that reads a split as the join did, to pick rows from it.
type rereading struct {
	splitArgs
	// FirstColumn is the first to write, and EndColumn the one after the last.
	FirstColumn, EndColumn int
}

func (f *Finished) rereading(side spec.Side, split *table.Split) rereading {
	t, plan := f.tables[side], f.plan
	plan.Tracing, plan.Shape = match.Tracing{}, match.Shape{}
	return rereading{splitArgs{split.Input, side, &plan}, firstShown(t.Columns, t.Key.AllColumns()), t.Shown()}
}

func (a *rereading) open(env *task.Env, result *splitResult) (*records, error) {
	s, err := openRecords(env, &a.splitArgs, result)
	if err != nil {
		return nil, err
	}
	s.BadRows = nil // The join has them already.
	return s, nil
}

// shown cuts the margin and the hidden cells off a row.
func (a *rereading) shown(buf []byte, row scan.Row) []byte {
	start := scan.SkipCells(buf, int(row.Start), int(row.End), a.FirstColumn)
	cells := buf[start : scan.SkipCells(buf, start, int(row.End), a.EndColumn-a.FirstColumn)-1]
	if a.Plan.Inputs[a.Side].Tagged {
		return slices.Concat(cells, buf[bytes.LastIndexByte(buf[:row.End], ','):row.End])
	}
	return cells
}

// asBefore has a call fail unless it read of its split just what the join did.
func asBefore(call *task.Call, split *table.Split, progress *table.Progress) *task.Call {
	call.Done = func(failure *fault.Error) ([]*task.Call, error) {
		if failure != nil {
			return nil, split.Place(failure)
		}
		if progress.Read != split.Read {
			return nil, fault.InputChanged(split.File.Name)
		}
		return nil, nil
	}
	return call
}

type pickResult struct {
	splitResult
	Part table.Part
}

func partsOf(results []pickResult) []table.Part {
	parts := make([]table.Part, len(results))
	for i := range results {
		parts[i] = results[i].Part
	}
	return parts
}

// BlankKeys picks out one side's rows whose key, or a part of it, is blank.
func (f *Finished) BlankKeys(r *task.Runner, side spec.Side) ([]table.Part, error) {
	splits := f.tables[side].Splits
	results, calls := make([]pickResult, len(splits)), make([]*task.Call, len(splits))
	for i, split := range splits {
		args := f.rereading(side, split)
		args.Plan.Inputs[side].Key.MatchBlank = false // Such keys then come out empty.
		call := blankKeysOp.Call(task.Numbered(report.Export, "pick blank keys", split.Role, i), task.Rows, args, &results[i])
		calls[i] = asBefore(call, split, &results[i].Progress)
	}
	err := r.Run(calls...)
	return partsOf(results), err
}

var blankKeysOp = task.Define("blank-keys", func(env *task.Env, args *rereading, result *pickResult) error {
	s, err := args.open(env, &result.splitResult)
	if err != nil {
		return err
	}
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	for s.next() {
		for i, row := range s.Rows {
			if len(s.batch[i].KeyIn(s.Buf)) == 0 {
				out.Add(args.shown(s.Buf, row))
			}
		}
	}
	result.Read, result.Part = s.Stats, out.Finish()
	return s.Err()
})
