// Package keep drops and orders a table's columns, once the steps that read them are done.
// It makes one part of each, so that Hadoop's format still has a file for each reducer.
package keep

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
)

// Step is a planned choice of columns.
type Step struct {
	// Indexes lists the columns that stay, in their new order.
	Indexes []int

	columns *table.Columns
}

// New keeps some columns of a table.
func New(indexes []int, columns *table.Columns) *Step {
	return &Step{Indexes: indexes, columns: columns.Pick(indexes)}
}

// Find checks the columns to keep against those of a table.
func Find(refs []string, columns *table.Columns) (indexes []int, _ error) {
	isKept := make([]bool, columns.Count)
	for _, ref := range refs {
		column, err := columns.FindFor(ref, "to keep")
		if err != nil {
			return nil, err
		}
		if isKept[column] {
			return nil, fault.New(fault.Usage, "the column %s is kept twice", human.Quote(columns.Name(column))).Try("Name it once.")
		}
		isKept[column] = true
		indexes = append(indexes, column)
	}
	return indexes, nil
}

// Columns implements step.Step.
func (s *Step) Columns() *table.Columns { return s.columns }

// Run implements step.Step. in is a table that a step has written.
func (s *Step) Run(c *step.Context, in *table.Table, out *table.Collector) error {
	if err := c.CheckRoom("choice of columns", 2*in.Size); err != nil {
		return err
	}
	parts, calls := make([]table.Part, len(in.Parts)), make([]*task.Call, len(in.Parts))
	inOrder := task.NewInOrder(len(parts), func(i int) error { return out.Add(parts[i]) })
	for i, part := range in.Parts {
		whole := table.Input{Layout: scan.Plain(in.Count), Split: scan.Split{To: part.Size, Exact: true}}
		if part.Size > 0 {
			whole.Blob = part.Blob
		}
		label := task.Numbered(report.Export, "keep columns", fault.NoTable, i)
		calls[i] = inOrder.After(keepOp.Call(label, task.Rows, keepArgs{whole, s.Indexes}, &parts[i]), i)
	}
	return c.Run(calls...)
}

type keepArgs struct {
	table.Input
	Indexes []int
}

var keepOp = task.Define("keep", func(env *task.Env, args *keepArgs, part *table.Part) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	cells := make([][]byte, slices.Max(args.Indexes)+1)
	var kept []byte
	err := args.EachRow(env, &table.Progress{}, func(buf []byte, row scan.Row) bool {
		start := int(row.Start)
		for i := range cells {
			end := scan.CellEnd(buf, start, int(row.End))
			cells[i], start = buf[start:end], end+1
		}
		kept = kept[:0]
		for _, column := range args.Indexes {
			kept = append(append(kept, cells[column]...), ',')
		}
		out.Add(kept[:len(kept)-1])
		return out.Err() == nil
	})
	*part = out.Finish()
	return err
})
