package compute

import (
	"mrjoin/joincore/internal/expr"
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// Adder is one formula at work in a task.
type Adder struct {
	program *expr.Program
	machine *expr.Machine
}

// NewAdder prepares a formula.
func NewAdder(program *expr.Program) *Adder {
	return &Adder{program: program, machine: expr.NewMachine(program)}
}

// Fill gives a column its cells for a batch of so many rows. If one has no value, it returns that row and why.
func (a *Adder) Fill(made *scan.Column, columns []scan.Column, rows int) (row int, _ *Stop) {
	a.machine.Start(columns, rows)
	buf, cells := made.Buf[:0], made.Cells[:0]
	var stop *Stop
	for ; row < rows && stop == nil; row++ {
		start := len(buf)
		if given := a.machine.At(row); given.Failure() == nil {
			buf = given.AppendCell(buf)
		} else {
			stop = a.stopAt(given.Failure(), columns, row)
		}
		cells = append(cells, scan.Cell{Start: uint32(start), End: uint32(len(buf))})
	}
	made.Buf = word.Room(buf, 0)
	made.Cells = cells
	if stop != nil {
		return row - 1, stop
	}
	return rows, nil
}

// Tally is that of the rows so far.
func (a *Adder) Tally() expr.Tally { return a.machine.Tally }

// Stop is the first row for which a formula has no value. It is no fault of its task, as only the
// first in the order of the rows is reported, whichever task ends first.
type Stop struct {
	// Program counts the formulas of its step, and Fused the steps that run in the task.
	Program, Fused int
	Cause          expr.Cause
	At             syntax.Span
	// Text is what could not be taken.
	Text locate.Excerpt
	// Input is the one to blame, or -1. Cells has the row's cell of each.
	Input int
	Cells []locate.Excerpt
	// InSplit is the row's line in its split, from 1. It gives the Place if the task has read a file.
	InSplit int64
	locate.Place
}

func (s *Stop) Error() string { return "a formula has no value for a row" }

func (a *Adder) stopAt(failure *expr.Failure, columns []scan.Column, row int) *Stop {
	stop := &Stop{Cause: failure.Cause, At: failure.Term.Span, Text: locate.NewExcerpt(failure.Text), Input: -1}
	var unquoter scan.Unquoter
	for _, input := range a.program.Inputs {
		stop.Cells = append(stop.Cells, locate.NewExcerpt(unquoter.Text(columns[input.Column].At(row))))
	}
	blamed := failure.Term
	if failure.Cause == expr.ZeroDivisor {
		blamed = blamed.Args[1]
	}
	if blamed.Op == expr.Read && blamed.Args[0].Op == expr.Column {
		stop.Input = blamed.Args[0].Input
	}
	return stop
}
