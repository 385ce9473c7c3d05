// Package fused does the steps that follow another inside that one's tasks, so that they cost no pass of their own.
package fused

import (
	"slices"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
)

// Steps is part of the arguments of a task that makes finished rows. They pass Where, and then go to Keep or to Totals.
type Steps struct {
	Where filter.Filter `json:",omitempty"`
	// Keep, if set, lists the columns to write.
	Keep   []int        `json:",omitempty"`
	Totals *totals.Plan `json:",omitempty"`
	// Columns is the width of the rows, and Number the task's place in their order.
	Columns, Number int
}

// Numbered returns the steps for one task.
func (s Steps) Numbered(number int) Steps {
	s.Number = number
	return s
}

// Written is what became of such a task's rows: a part or, under totals, a partial.
type Written struct {
	Part     table.Part
	Partial  *totals.Partial `json:",omitempty"`
	Filtered filter.Stats    `json:",omitzero"`
}

// Output is where a step's rows go. Deliver takes what its tasks wrote, in order.
type Output struct {
	Steps
	Deliver func(*Written) error
}

// Outlet is the steps at work in one task.
type Outlet struct {
	made *table.Writer
	// checker and combiner are nil if their step is not fused.
	checker  *filter.Checker
	combiner *totals.Combiner
	columns  []scan.Column
	// kept takes the rows that pass, unless they are combined.
	kept  table.Writer
	keep  []int
	cells [][]byte
	row   []byte
}

// Open starts made on the task's Out, by way of the steps.
func (s *Steps) Open(env *task.Env, made *table.Writer) *Outlet {
	file := env.Create(env.Out)
	made.Reset(file, env.Chunk)
	o := &Outlet{made: made, keep: s.Keep}
	if len(s.Where) > 0 {
		o.checker = filter.NewChecker(s.Where)
	}
	if s.Keep != nil {
		o.cells = make([][]byte, slices.Max(s.Keep)+1)
	}
	switch {
	case s.Totals != nil:
		o.combiner = totals.NewCombiner(env, s.Totals, s.Number)
		o.columns = make([]scan.Column, s.Columns)
		made.Divert = o.combineRows
	case o.checker != nil || s.Keep != nil:
		o.kept.Reset(file, env.Chunk)
		made.Divert = o.keepRows
	}
	return o
}

func (o *Outlet) keepRows(rows []byte) {
	for start := 0; start < len(rows); {
		end := scan.RowEnd(rows, start)
		if o.checker == nil || o.checker.Passes(rows, start, end) {
			o.kept.Add(o.picked(rows, start, end))
		}
		start = end + 1
	}
}

// AddRows is for a task that has its rows at hand, and has tested them. They then need not be written out first.
func (o *Outlet) AddRows(buf []byte, rows []scan.Row) {
	to := o.made
	if o.keep != nil {
		to = &o.kept
	}
	for _, row := range rows {
		to.Add(o.picked(buf, int(row.Start), int(row.End)))
	}
}

func (o *Outlet) picked(buf []byte, start, end int) []byte {
	if o.keep == nil {
		return buf[start:end]
	}
	for i := range o.cells {
		cellEnd := scan.CellEnd(buf, start, end)
		o.cells[i] = buf[start:cellEnd]
		start = cellEnd + 1
	}
	o.row = o.row[:0]
	for _, column := range o.keep {
		o.row = append(o.row, o.cells[column]...)
		o.row = append(o.row, ',')
	}
	return o.row[:len(o.row)-1]
}

// combineRows takes rows that were written out after all, and finds their cells again.
func (o *Outlet) combineRows(rows []byte) {
	for start := 0; start < len(rows); {
		count := 0
		for i := range o.columns {
			o.columns[i] = scan.Column{Buf: rows, Cells: o.columns[i].Cells[:0]}
		}
		for ; count < scan.BatchSize && start < len(rows); count++ {
			end := scan.RowEnd(rows, start)
			for i := range o.columns {
				cell := scan.Cell{Start: uint32(start), End: uint32(scan.CellEnd(rows, start, end))}
				start = int(cell.End) + 1
				// A row of one blank cell is written "", as it would otherwise be a blank line.
				if string(rows[cell.Start:cell.End]) == `""` {
					cell.End = cell.Start
				}
				o.columns[i].Cells = append(o.columns[i].Cells, cell)
			}
			start = end + 1
		}
		o.Combine(o.columns, count)
	}
}

// Combine hands a batch of so many rows to the totals.
func (o *Outlet) Combine(columns []scan.Column, rows int) {
	if o.checker != nil {
		rows = o.checker.KeepPassing(columns)
	}
	o.combiner.Add(columns, rows)
}

// Finish writes what is left.
func (o *Outlet) Finish() Written {
	result := Written{Part: o.made.Finish()}
	o.made.Divert = nil // The worker keeps made, which must not keep the combiner.
	if o.checker != nil {
		result.Filtered = o.checker.Stats
	}
	switch {
	case o.combiner != nil:
		result.Part = table.Part{}
		result.Partial = o.combiner.Finish()
	case o.checker != nil || o.keep != nil:
		result.Part = o.kept.Finish()
	}
	return result
}
