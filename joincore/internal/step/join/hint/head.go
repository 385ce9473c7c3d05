package hint

import (
	"strings"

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

var headOp = task.Define("first-rows", func(env *task.Env, args *input.Args, rows *[][]string) (err error) {
	*rows, err = firstRows(env, args, headRows, headBytes)
	return err
})

// firstRows reads the cells of a split's first rows, up to either limit.
func firstRows(env *task.Env, args *input.Args, mostRows, mostBytes int) (rows [][]string, err error) {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return nil, err
	}
	for size := 0; reader.Next(); {
		for _, row := range reader.Rows {
			size += int(row.End - row.Start)
			if size > mostBytes || len(rows) == mostRows {
				return rows, nil
			}
			rows = append(rows, scan.Strings(reader.Bytes(row)))
		}
	}
	return rows, reader.Err()
}

// FilledCells returns the cells of one column that are not blank, without outer spaces.
func FilledCells(rows [][]string, column int) (filled []string) {
	for _, row := range rows {
		if cell := strings.TrimSpace(row[column]); cell != "" {
			filled = append(filled, cell)
		}
	}
	return filled
}
