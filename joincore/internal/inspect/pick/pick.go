// Package pick finds the rows behind the counts of a join that has run. It reads one table, and joins nothing.
package pick

import (
	"slices"
	"strings"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Side is one table of a finished join.
type Side struct {
	*join.Finished
	Side spec.Side
	// Tagged ends each row with its tag. It is for a table of files.
	Tagged bool
}

func (s Side) table() *input.Table { return s.Tables[s.Side] }

func (s Side) firstShown() int { return join.FirstShown(s.table().Columns, s.table().Key.AllColumns()) }

// Columns lists those of the table that picked rows have.
func (s Side) Columns() []int { return table.Every(s.table().Shown())[s.firstShown():] }

// Stored makes a table of picked rows.
func (s Side) Stored(parts []table.Part) *table.Table {
	return table.Stored(s.table().Pick(s.Columns()), parts)
}

// KeyOf returns the key's cells in a picked row.
func (s Side) KeyOf(row []string) (key []string) {
	t := s.table()
	cells := append(make([]string, s.firstShown()), row...)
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

// shown is part of the arguments of a task that picks rows. It says which cells to write.
type shown struct {
	// FirstColumn is the first, and EndColumn the one after the last. TagColumn follows them, unless it is 0.
	FirstColumn, EndColumn, TagColumn int
}

// prepare adapts the arguments with which the join read a split.
func (s Side) prepare(args *record.SplitArgs) shown {
	t := s.table()
	cells := shown{FirstColumn: s.firstShown(), EndColumn: t.Shown()}
	if !s.Tagged {
		return cells
	}
	cells.TagColumn = t.Count
	args.Tagged = true
	key := t.Key.Clone()
	s.makeRoomForTag(key.Columns)
	if key.Tail != nil {
		s.makeRoomForTag(key.Tail.Columns)
	}
	args.Plan.Inputs[s.Side].Key = key
	return cells
}

// makeRoomForTag moves the combined columns among some, as the tag comes before them.
func (s Side) makeRoomForTag(columns []int) {
	for i, column := range columns {
		if column >= s.table().Count {
			columns[i]++
		}
	}
}

// of cuts the margin and the hidden cells off a row.
func (s *shown) of(buf []byte, row scan.Row) []byte {
	start := scan.SkipCells(buf, int(row.Start), int(row.End), s.FirstColumn)
	cells := buf[start : scan.SkipCells(buf, start, int(row.End), s.EndColumn-s.FirstColumn)-1]
	if s.TagColumn == 0 {
		return cells
	}
	return slices.Concat(cells, []byte(","), scan.CellAt(buf, int(row.Start), int(row.End), s.TagColumn))
}

type pickResult struct {
	record.SplitResult
	Part table.Part
}

func partsOf(results []pickResult) []table.Part {
	parts := make([]table.Part, len(results))
	for i := range results {
		parts[i] = results[i].Part
	}
	return parts
}

type blankKeysArgs struct {
	record.SplitArgs
	Shown shown
}

// BlankKeys picks out the rows whose key, or a part of it, is blank.
func (s Side) BlankKeys(r *task.Runner) ([]table.Part, error) {
	splits := s.table().Splits
	results := make([]pickResult, len(splits))
	calls := make([]*task.Call, len(splits))
	for i, split := range splits {
		args := blankKeysArgs{SplitArgs: s.Reread(s.Side, split)}
		args.Shown = s.prepare(&args.SplitArgs)
		key := &args.Plan.Inputs[s.Side].Key
		key.KeepsRounded = s.table().Key.MatchBlank
		key.MatchBlank = false // Such keys then come out empty.
		call := blankKeysOp.Call(task.Numbered(report.Export, "pick blank keys", split.Role, i), task.Rows, args, &results[i])
		calls[i] = split.AsBefore(call, &results[i].Progress)
	}
	err := r.Run(calls...)
	return partsOf(results), err
}

var blankKeysOp = task.Define("blank-keys", func(env *task.Env, args *blankKeysArgs, result *pickResult) error {
	reader, err := record.Open(env, &args.SplitArgs, &result.SplitResult)
	if err != nil {
		return err
	}
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	for reader.Next() {
		for i, row := range reader.Rows {
			if len(reader.Batch[i].KeyIn(reader.Buf)) == 0 {
				out.Add(args.Shown.of(reader.Buf, row))
			}
		}
	}
	result.Part = out.Finish()
	return reader.Finish()
})
