package marks

import (
	"slices"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// hasNullRow reports whether a row of one side holds the null text in all the given columns.
// If none does, those cells tell a joined row that has no partner there.
func hasNullRow(r *task.Runner, f *join.Finished, side spec.Side, columns []int) (bool, error) {
	t := f.Tables[side]
	results := make([]nullRowResult, len(t.Splits))
	calls := make([]*task.Call, len(t.Splits))
	for i, split := range t.Splits {
		args := nullRowArgs{t.ForKeys(split.Input, columns...), columns, f.Plan.Shape.Null}
		call := nullRowOp.Call(task.Numbered(report.Export, "survey", split.Role, i), task.Scratch, args, &results[i])
		calls[i] = split.AsBefore(call, &results[i].Progress)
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
