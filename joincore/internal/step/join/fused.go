package join

import (
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
)

// writing is part of the arguments of a task that makes the join's finished rows.
// It holds the steps that are fused into that task.
type writing struct {
	Where  filter.Filter `json:",omitempty"`
	Totals *totals.Plan  `json:",omitempty"`
	// Columns is the width of the rows, and Number the task's place in their order.
	Columns, Number int
}

func (w writing) numbered(number int) writing {
	w.Number = number
	return w
}

// written is what became of such a task's rows: a part or, under totals, a partial.
type written struct {
	Part     table.Part
	Partial  *totals.Partial `json:",omitempty"`
	Filtered filter.Stats    `json:",omitzero"`
}

// destination is a writing at work.
type destination struct {
	joined *match.Output
	// checker and combiner are nil if their step is not fused. kept takes the rows that pass, unless they are combined.
	checker  *filter.Checker
	combiner *totals.Combiner
	kept     table.Writer
	columns  []scan.Column
}

// open starts joined on the task's Out, by way of the fused steps.
func (w *writing) open(env *task.Env, joined *match.Output) *destination {
	d, file := &destination{joined: joined}, env.Create(env.Out)
	joined.Reset(file, env.Chunk, false)
	if len(w.Where) > 0 {
		d.checker, joined.Divert = filter.NewChecker(w.Where), d.filter
		d.kept.Reset(file, env.Chunk)
	}
	if w.Totals != nil {
		d.combiner, d.columns = totals.NewCombiner(env, w.Totals, w.Number), scan.NewColumns(w.Columns)
		joined.Divert, joined.TakeColumns = d.combineRows, d.combine
	}
	return d
}

func (d *destination) filter(rows []byte) {
	for start := 0; start < len(rows); {
		end := scan.RowEnd(rows, start)
		if d.checker.Passes(rows, start, end) {
			d.kept.Add(rows[start:end])
		}
		start = end + 1
	}
}

// combineRows takes rows that were written out after all, and finds their cells again.
func (d *destination) combineRows(rows []byte) {
	for start := 0; start < len(rows); {
		count := 0
		for i := range d.columns {
			d.columns[i].Buf, d.columns[i].Cells = rows, d.columns[i].Cells[:0]
		}
		for ; count < scan.BatchSize && start < len(rows); count++ {
			end := scan.RowEnd(rows, start)
			for i := range d.columns {
				cell := scan.Cell{Start: uint32(start), End: uint32(scan.CellEnd(rows, start, end))}
				start = int(cell.End) + 1
				// A row of one blank cell is written "", as it would otherwise be a blank line.
				if string(rows[cell.Start:cell.End]) == `""` {
					cell.End = cell.Start
				}
				d.columns[i].Cells = append(d.columns[i].Cells, cell)
			}
			start = end + 1
		}
		d.combine(d.columns, count)
	}
}

func (d *destination) combine(columns []scan.Column, rows int) {
	if d.checker != nil {
		rows = d.checker.KeepPassing(columns)
	}
	d.combiner.Add(columns, rows)
}

func (d *destination) finish() written {
	result := written{Part: d.joined.Finish()}
	d.joined.Divert, d.joined.TakeColumns = nil, nil // The worker keeps joined, which must not keep the combiner.
	if d.checker != nil {
		result.Part, result.Filtered = d.kept.Finish(), d.checker.Stats
	}
	if d.combiner != nil {
		result.Part, result.Partial = table.Part{}, d.combiner.Finish()
	}
	return result
}
