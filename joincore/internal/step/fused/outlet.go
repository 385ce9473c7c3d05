package fused

import (
	"slices"

	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// Outlet is the steps at work in one task.
type Outlet struct {
	made *table.Writer
	// checker, later and combiner are nil if their steps are not fused.
	checker  *filter.Checker
	later    *calculation
	combiner *totals.Combiner
	// found has the cells that are read of a batch of rows, and handed those of a batch that came as columns. Both end with the added ones.
	found, handed []scan.Column
	reads         []int
	width         int
	batch         []scan.Row
	// to takes the rows that pass, unless they are combined. It is made itself if they stay as they are.
	to    *table.Writer
	keep  []int
	cells [][]byte
}

// Open starts made on the task's Out, by way of the steps.
func (s *Steps) Open(env *task.Env, made *table.Writer) *Outlet {
	file := env.Create(env.Out)
	made.Reset(file, env.Chunk)
	o := &Outlet{made: made, to: made, keep: s.Keep, reads: s.Reads(), width: s.Columns}
	columns := s.Columns
	if len(s.Where) > 0 {
		o.checker = filter.NewChecker(s.Where)
	}
	if s.Later != nil {
		o.later = newCalculation(s.Later, s.Columns)
		columns += o.later.added
	}
	o.found = make([]scan.Column, columns)
	o.handed = make([]scan.Column, columns)
	if s.Keep != nil {
		o.cells = make([][]byte, slices.Max(append(s.Unadded(s.Keep), -1))+1)
	}
	switch {
	case s.Totals != nil:
		o.combiner = totals.NewCombiner(env, s.Totals, s.Number)
		made.Divert = o.takeWritten
	case o.checker != nil || o.later != nil || s.Keep != nil:
		o.to = task.Cached[table.Writer](env.Own.Fused())
		o.to.Reset(file, env.Chunk)
		made.Divert = o.takeWritten
	}
	return o
}

// takeWritten finds the rows again that were written out.
func (o *Outlet) takeWritten(rows []byte) {
	for start := 0; start < len(rows); {
		o.batch = o.batch[:0]
		for len(o.batch) < scan.BatchSize && start < len(rows) {
			next := scan.RowEnd(rows, start) + 1
			end := next - 1
			// A row of one blank cell is written "", as it would otherwise be a blank line.
			if string(rows[start:end]) == `""` {
				end = start
			}
			if o.checker == nil || o.checker.Passes(rows, start, end) {
				o.batch = append(o.batch, scan.Row{Start: uint32(start), End: uint32(end)})
			}
			start = next
		}
		o.AddRows(rows, o.batch)
	}
}

// AddRows is for a task that has a batch of rows at hand, and has tested them by Where. It may reorder rows.
func (o *Outlet) AddRows(buf []byte, rows []scan.Row) {
	scan.TakeAll(o.found, o.reads, buf, rows, o.width)
	if o.later != nil {
		rows = rows[:o.later.run(o.found, len(rows), rows)]
	}
	if o.combiner != nil {
		o.combiner.Add(o.found, len(rows))
		return
	}
	if o.keep == nil {
		o.writeWhole(buf, rows)
		return
	}
	for i, row := range rows {
		start := len(o.to.Buf)
		o.findCells(buf, row)
		o.to.Buf = o.appendKept(o.to.Buf, i)
		o.to.End(start)
	}
}

// writeWhole writes rows with their added cells.
func (o *Outlet) writeWhole(buf []byte, rows []scan.Row) {
	added := o.found[o.width:]
	size := len(rows) * (len(added) + len(`""`) + 1)
	for _, row := range rows {
		size += int(row.End - row.Start)
	}
	for i := range added {
		size += len(added[i].Buf)
	}
	o.to.Buf = appendWhole(word.Room(o.to.Buf, size), buf, rows, added)
	o.to.Rows += int64(len(rows))
	o.to.Drain()
}

// appendWhole needs room for all in dst. It calls nothing in wasm.
func appendWhole(dst, buf []byte, rows []scan.Row, added []scan.Column) []byte {
	end := len(dst)
	for i, row := range rows {
		start := end
		word.Copy(dst, end, buf, int(row.Start), int(row.End-row.Start))
		end += int(row.End - row.Start)
		for column := range added {
			cell := added[column].Cells[i]
			word.Store32(dst, end, ',')
			word.Copy(dst, end+1, added[column].Buf, int(cell.Start), int(cell.End-cell.Start))
			end += 1 + int(cell.End-cell.Start)
		}
		if end == start { // A blank line would read as no row.
			word.Store32(dst, end, '"'|'"'<<8)
			end += 2
		}
		word.Store32(dst, end, '\n')
		end++
	}
	return dst[:end]
}

func (o *Outlet) findCells(buf []byte, row scan.Row) {
	start := int(row.Start)
	for i := range o.cells {
		end := scan.CellEnd(buf, start, int(row.End))
		o.cells[i] = buf[start:end]
		start = end + 1
	}
}

func (o *Outlet) appendKept(dst []byte, row int) []byte {
	for _, column := range o.keep {
		if column < o.width {
			dst = append(dst, o.cells[column]...)
		} else {
			dst = append(dst, o.found[column].At(row)...)
		}
		dst = append(dst, ',')
	}
	return dst[:len(dst)-1]
}

// Combine takes a batch of so many rows as columns, for the totals.
func (o *Outlet) Combine(columns []scan.Column, rows int) {
	if o.checker != nil {
		rows = o.checker.KeepPassing(columns, rows, nil)
	}
	copy(o.handed, columns)
	if o.later != nil {
		rows = o.later.run(o.handed, rows, nil)
	}
	o.combiner.Add(o.handed, rows)
}

// Finish writes what is left.
func (o *Outlet) Finish() Written {
	result := Written{Part: o.made.Finish()}
	o.made.Divert = nil // The worker keeps made, which must not keep the combiner.
	if o.checker != nil {
		result.Filtered = o.checker.Stats
	}
	if o.later != nil {
		result.Later = o.later.stats()
		result.Stop = o.later.stop
	}
	switch {
	case o.combiner != nil:
		result.Part = table.Part{}
		result.Partial = o.combiner.Finish()
	case o.to != o.made:
		result.Part = o.to.Finish()
	}
	return result
}
