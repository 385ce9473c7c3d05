// Package sink takes a table's rows out of the store: a few for the screen, or all of them as a file.
package sink

import (
	"slices"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Row is the text of a row, and its place in its table from 0.
type Row struct {
	Number int64
	Cells  []string
}

// Rows returns up to count rows of so many columns, from the one numbered first, counting from 0.
func Rows(r *task.Runner, parts []table.Part, columns int, first, count int64) ([][]string, error) {
	pages := make([][][]string, len(parts))
	var calls []*task.Call
	for i, part := range parts {
		if first >= part.Rows {
			first -= part.Rows
			continue
		}
		var start table.Mark
		for _, mark := range part.Marks {
			if mark.Row <= first {
				start = mark
			}
		}
		taken := min(count, part.Rows-first)
		in := table.Input{Blob: part.Blob, Layout: scan.Plain(columns), Split: scan.Split{From: start.Offset, To: part.Size, Exact: true}}
		calls = append(calls, pageOp.Call(task.Named(report.Export, "read rows"), task.Scratch, pageArgs{in, first - start.Row, taken}, &pages[i]))
		first, count = 0, count-taken
		if count == 0 {
			break
		}
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	return slices.Concat(pages...), nil
}

type pageArgs struct {
	table.Input
	// Count rows are wanted, after the first Skip.
	Skip, Count int64
}

var pageOp = task.Define("rows", func(env *task.Env, args *pageArgs, rows *[][]string) error {
	env.Chunk = min(env.Chunk, 256<<10)
	reader, err := args.Open(env, false)
	if err != nil {
		return err
	}
	for place := int64(0); place < args.Skip+args.Count && reader.Next(); {
		for _, row := range reader.Rows {
			if place >= args.Skip && place < args.Skip+args.Count {
				*rows = append(*rows, scan.Strings(reader.Bytes(row)))
			}
			place++
		}
	}
	return reader.Err()
})
