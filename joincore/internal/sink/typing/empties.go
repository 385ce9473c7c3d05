package typing

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// RuleOutEmpties clears Empties for the columns whose blanks are in doubt, but which come from small tables that have none.
// Those of a lookup mostly stand for a missing partner, and reading it costs far less than a second run.
func RuleOutEmpties(r *task.Runner, sheet *codec.Sheet, columns *table.Columns, parts []table.Part) {
	var size int64
	for _, part := range parts {
		size += part.Size
	}
	filled := map[*table.Table][]bool{}
	mayBeEmpty := func(origin table.Origin) bool {
		t := origin.Table
		if t.IsStored || 4*t.Size > size {
			return true
		}
		if filled[t] == nil {
			filled[t] = filledColumns(r, t)
		}
		return origin.Column >= len(filled[t]) || !filled[t][origin.Column]
	}
	for i, column := range sheet.Keep {
		if t := &sheet.Types[i]; t.Nulls && t.Empties {
			t.Empties = slices.ContainsFunc(columns.Origins[column], mayBeEmpty)
		}
	}
}

// filledColumns tells of each column whether it has no blank cell. If the table cannot be read, none is known to.
func filledColumns(r *task.Runner, t *table.Table) []bool {
	filled := slices.Repeat([]bool{true}, t.Count)
	pass := table.Pass[table.Input, blanks]{Op: blanksOp, Phase: report.Export, Verb: "survey", Folder: task.Scratch,
		Args: func(s *table.Split) table.Input { return s.Input },
		Proved: func(_ *table.Split, found *blanks) error {
			for column, isBlank := range found.Columns[:min(len(found.Columns), len(filled))] {
				filled[column] = filled[column] && !isBlank
			}
			return nil
		}}
	splits := t.CutEvenly(&r.Budget)
	if pass.Run(r, splits, make([]blanks, len(splits))) != nil {
		clear(filled)
	}
	return filled
}

type blanks struct {
	table.Progress
	// Columns says of each whether it has a blank cell.
	Columns []bool
}

var blanksOp = task.Define("survey-blanks", func(env *task.Env, in *table.Input, found *blanks) error {
	var cells [][]byte
	return in.EachRow(env, &found.Progress, func(buf []byte, row scan.Row) bool {
		cells = scan.Cells(cells[:0], buf[row.Start:row.End])
		if found.Columns == nil {
			found.Columns = make([]bool, len(cells))
		}
		for column, cell := range cells {
			if len(cell) == 0 || string(cell) == `""` {
				found.Columns[column] = true
			}
		}
		return true
	})
})
