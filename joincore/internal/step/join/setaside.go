package join

import (
	"math"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// SetAside makes a table of one side's bad rows. It is as wide as the longest, and has no header, as none fits them.
func (f *Finished) SetAside(r *task.Runner, side spec.Side) (*table.Table, error) {
	blobs := f.badRows[side]
	widths := make([]int, len(blobs))
	calls := make([]*task.Call, len(blobs))
	for i, blob := range blobs {
		calls[i] = widestOp.Call(task.Named(report.Export, "measure skipped rows"), task.Scratch, blob.input(1), &widths[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	width := f.tables[side].Shown()
	for _, widest := range widths {
		width = max(width, widest)
	}
	parts := make([]table.Part, len(blobs))
	for i, blob := range blobs {
		calls[i] = setAsideOp.Call(task.Named(report.Export, "read skipped rows"), task.Rows, blob.input(width), &parts[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	// Its cells are a file's text, and no figures of a step.
	rows := table.Stored(&table.Columns{Label: f.tables[side].Label, Count: width, IsResult: true}, parts)
	for column := range width {
		rows.Origins = append(rows.Origins, []table.Origin{{Table: rows, Column: column}})
	}
	return rows, nil
}

// BadRows lists the blobs of one side's rows that were set aside, as they stood in their files.
func (f *Finished) BadRows(side spec.Side) (names []string) {
	for _, blob := range f.badRows[side] {
		names = append(names, blob.name)
	}
	return names
}

// badRows is those of one split, in the dialect of their file.
type badRows struct {
	name    string
	dialect scan.Dialect
}

// input reads them as rows of so many columns. Those that are longer are measured.
func (b badRows) input(columns int) table.Input {
	layout := scan.Layout{Dialect: b.dialect, Columns: columns, Unnamed: math.MaxInt32 / 2, Ragged: true}
	return table.Input{Blob: b.name, Layout: layout, Split: scan.Split{To: math.MaxInt64 / 2, Exact: true}}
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
