package pick

import (
	"math"

	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// SetAside makes a table of another's bad rows. It is as wide as the longest, and has no header, as none fits them.
func SetAside(r *task.Runner, of *table.Table, blobs []input.BadRows) (*table.Table, error) {
	widths := make([]int, len(blobs))
	calls := make([]*task.Call, len(blobs))
	for i, blob := range blobs {
		calls[i] = widestOp.Call(task.Named(report.Export, "measure skipped rows"), task.Scratch, asInput(blob, 1), &widths[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	width := of.Shown()
	for _, widest := range widths {
		width = max(width, widest)
	}
	parts := make([]table.Part, len(blobs))
	for i, blob := range blobs {
		calls[i] = setAsideOp.Call(task.Named(report.Export, "read skipped rows"), task.Rows, asInput(blob, width), &parts[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	// Its cells are a file's text, and no figures of a step.
	rows := table.Stored(&table.Columns{Label: of.Label, Count: width, IsResult: true}, parts)
	for column := range width {
		rows.Origins = append(rows.Origins, []table.Origin{{Table: rows, Column: column}})
	}
	return rows, nil
}

// asInput reads bad rows as rows of so many columns. Those that are longer are measured.
func asInput(rows input.BadRows, columns int) table.Input {
	layout := scan.Layout{Dialect: rows.Dialect, Columns: columns, Unnamed: math.MaxInt32 / 2, Ragged: true}
	return table.Input{Blob: rows.Blob, Layout: layout, Split: scan.Split{To: math.MaxInt64 / 2, Exact: true}}
}

var widestOp = task.Define("measure-skipped", func(env *task.Env, in *table.Input, widest *int) error {
	var progress table.Progress
	err := in.EachRow(env, &progress, func([]byte, scan.Row) bool { return false })
	*widest = progress.Read.Widest
	return err
})

var setAsideOp = task.Define("read-skipped", func(env *task.Env, in *table.Input, part *table.Part) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	err := in.EachRow(env, &table.Progress{}, func(buf []byte, row scan.Row) bool {
		out.Add(buf[row.Start:row.End])
		return out.Err() == nil
	})
	*part = out.Finish()
	return err
})
