package join

import (
	"slices"

	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/step/join/match"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// IsNullWithout reports whether a listed column holds the null text in every row that has no partner on a side.
func (s *Step) IsNullWithout(side spec.Side, column table.Column) bool {
	return column.Side == side && column.Index != table.WorkedOut && s.filledFrom(column) < 0
}

// HasNullRow reports whether a row of one side holds the null text in all the given columns.
// If none does, those cells tell a joined row that has no partner there.
func (f *Finished) HasNullRow(r *task.Runner, side spec.Side, columns []int) (bool, error) {
	t := f.tables[side]
	results, calls := make([]nullRowResult, len(t.Splits)), make([]*task.Call, len(t.Splits))
	for i, split := range t.Splits {
		args := nullRowArgs{input.Args{Input: split.Input, Plan: &t.Plan}, columns, *f.options.Null}
		call := nullRowOp.Call(task.Numbered(report.Export, "survey", split.Role, i), task.Scratch, args, &results[i])
		calls[i] = asBefore(call, split, &results[i].Progress)
	}
	err := r.Run(calls...)
	return slices.ContainsFunc(results, func(result nullRowResult) bool { return result.Found }), err
}

type nullRowArgs struct {
	input.Args
	Columns []int
	Null    string
}

type nullRowResult struct {
	table.Progress
	Found bool
}

var nullRowOp = task.Define("survey-nulls", func(env *task.Env, args *nullRowArgs, result *nullRowResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	var unquoter scan.Unquoter
	isNull := func(row scan.Row) bool {
		for _, column := range args.Columns {
			if string(unquoter.Text(scan.CellAt(reader.Buf, int(row.Start), int(row.End), column))) != args.Null {
				return false
			}
		}
		return true
	}
	for reader.Next() {
		result.Found = result.Found || slices.ContainsFunc(reader.Rows, isNull)
	}
	result.Read = reader.Stats
	return reader.Err()
})

// RerunWithStatus runs the join and its filter again. wider is its left table with more columns at the end, or nil
// for that table as it is. The rows come as they did, each followed by those further cells and then by its status.
func (f *Finished) RerunWithStatus(runner *task.Runner, wider *table.Table) ([]table.Part, error) {
	defer runner.Remove(task.Temporary)
	var out table.Collector
	r := f.newRerun(runner, &out)
	r.writing.Where = f.step.Where
	if wider != nil {
		r.widenLeft(wider)
	}
	r.plan.Shape.Cells = append(r.plan.Shape.Cells, match.Cell{Left: -1, Right: -1, Tells: match.Status})
	r.plan.Shape.Whole = false
	_, err := r.join()
	return out.Parts, err
}

// widenLeft moves the hidden columns out of the way of the new ones, and adds those to the result.
func (r *run) widenLeft(wider *table.Table) {
	left, shape := r.tables[spec.Left], &r.plan.Shape
	visible, added := left.Count, wider.Count-left.Count
	moved := func(column int) int {
		if column >= visible {
			return column + added
		}
		return column
	}
	// Its splits hold other rows, so their aliases must be found again.
	left.Table, left.Key, r.aliases = wider, left.Key.Clone(), nil
	move := func(columns []int) {
		for part, column := range columns {
			columns[part] = moved(column)
		}
	}
	if move(left.Key.Columns); left.Key.Tail != nil {
		move(left.Key.Tail.Columns)
	}
	r.plan.Inputs[spec.Left] = left.Plan
	for i, cell := range shape.Cells {
		shape.Cells[i].Left = moved(cell.Left)
	}
	for column := visible; column < wider.Count; column++ {
		shape.Cells = append(shape.Cells, match.Cell{Left: column, Right: -1})
	}
	shape.LeftColumns += added
}
