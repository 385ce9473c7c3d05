package join

import (
	"slices"

	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// IsNullWithout reports whether a listed column holds the null text in every row that has no partner on a side.
func (s *Step) IsNullWithout(side spec.Side, column table.Column) bool {
	return column.Side == side && column.Index != table.WorkedOut && s.filledFrom(column) < 0
}

// HasNullRow reports whether a row of one side holds the null text in all the given columns.
// If none does, those cells tell a joined row that has no partner there.
func (f *Finished) HasNullRow(r *task.Runner, side spec.Side, columns []int) (bool, error) {
	t := f.tables[side]
	results, calls := make([]nullRowResult, len(t.Splits)), make([]*task.Call, len(t.Splits))
	for i, split := range t.Splits {
		args := nullRowArgs{t.ForKeys(split.Input, columns...), columns, *f.options.Null}
		call := nullRowOp.Call(task.Numbered(report.Export, "survey", split.Role, i), task.Scratch, args, &results[i])
		calls[i] = asBefore(call, split, &results[i].Progress)
	}
	err := r.Run(calls...)
	return slices.ContainsFunc(results, func(result nullRowResult) bool { return result.Found }), err
}

type nullRowArgs struct {
	input.Args
	Columns []int
	Null    string
}

type nullRowResult struct {
	table.Progress
	Found bool
}

var nullRowOp = task.Define("survey-nulls", func(env *task.Env, args *nullRowArgs, result *nullRowResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	var unquoter scan.Unquoter
	isNull := func(row scan.Row) bool {
		for _, column := range args.Columns {
			if string(unquoter.Text(scan.CellAt(reader.Buf, int(row.Start), int(row.End), column))) != args.Null {
				return false
			}
		}
		return true
	}
	for reader.Next() {
		result.Found = result.Found || slices.ContainsFunc(reader.Rows, isNull)
	}
	result.Read = reader.Stats
	return reader.Err()
})
