package hint

import (
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// A head is so small that a join which needs no hint does not feel it.
const headRows, headBytes = 256, 64 << 10

// Head returns a table's first rows, as its step reads them.
func Head(r *task.Runner, t *input.Table) (rows [][]string, err error) {
	splits := t.Cut(t.Size+1, 0)
	if len(splits) == 0 {
		return nil, nil
	}
	args := input.Args{Input: splits[0].Input, Plan: &t.Plan}
	args.Split.To = min(args.Split.To, args.Split.From+headBytes)
	err = r.Run(headOp.Call(task.Named(report.Check, "glance at rows"), task.Scratch, args, &rows))
	return rows, err
}

var headOp = task.Define("first-rows", func(env *task.Env, args *input.Args, rows *[][]string) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	for size := 0; reader.Next(); {
		for _, row := range reader.Rows {
			size += int(row.End - row.Start)
			if size > headBytes || len(*rows) == headRows {
				return nil
			}
			*rows = append(*rows, scan.Strings(reader.Bytes(row)))
		}
	}
	return reader.Err()
})
