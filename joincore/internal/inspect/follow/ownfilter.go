package follow

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/filter"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// ownFilter translates between two ways to count a join's rows: as they were given to it, and as its own tests kept them.
type ownFilter struct {
	runner *task.Runner
	table  *input.Table
}

// rowCount counts rows in both ways.
type rowCount struct{ Given, Kept int64 }

// never is a count that no table reaches.
const never = 1 << 53

// kept returns the number of a given row among those that were kept.
func (f ownFilter) kept(given int64) (row int64, isKept bool, err error) {
	count, isKept, err := f.countUntil(rowCount{given + 1, never})
	return count.Kept - 1, isKept, err
}

// given is the inverse of kept.
func (f ownFilter) given(kept int64) (int64, error) {
	count, _, err := f.countUntil(rowCount{never, kept + 1})
	return count.Given - 1, err
}

// countUntil counts rows until either count reaches its limit, and reports whether the last of them was kept.
func (f ownFilter) countUntil(limit rowCount) (count rowCount, isKept bool, err error) {
	if len(f.table.OwnTests()) == 0 {
		rows := min(limit.Given, limit.Kept)
		return rowCount{rows, rows}, true, nil
	}
	splits := f.table.Splits
	results := make([]countResult, len(splits))
	calls := make([]*task.Call, len(splits))
	for i, split := range splits {
		calls[i] = f.call(split, rowCount{never, never}, &results[i])
	}
	if err := f.runner.Run(calls...); err != nil {
		return count, false, err
	}
	for i, whole := range results {
		rest := rowCount{limit.Given - count.Given, limit.Kept - count.Kept}
		if whole.reaches(rest) {
			var last countResult
			err := f.runner.Run(f.call(splits[i], rest, &last))
			return count.plus(last.rowCount), last.IsKept, err
		}
		count = count.plus(whole.rowCount)
	}
	return count, false, fault.InputChanged(f.table.Label)
}

func (c rowCount) reaches(limit rowCount) bool { return c.Given >= limit.Given || c.Kept >= limit.Kept }

func (c rowCount) plus(more rowCount) rowCount {
	return rowCount{c.Given + more.Given, c.Kept + more.Kept}
}

func (f ownFilter) call(split *table.Split, limit rowCount, result *countResult) *task.Call {
	own := f.table.OwnTests()
	earlier := f.table.Plan
	earlier.Where = earlier.Where[:len(earlier.Where)-len(own)]
	args := countArgs{input.Args{Input: split.Input, Plan: &earlier}, own, limit}
	return countKeptOp.Call(task.Numbered(report.Export, "count kept rows", split.Role, split.Index), task.Scratch, args, result)
}

type countArgs struct {
	input.Args
	Own   filter.Filter
	Limit rowCount
}

type countResult struct {
	rowCount
	IsKept bool
}

var countKeptOp = task.Define("count-kept", func(env *task.Env, args *countArgs, result *countResult) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	own := filter.NewChecker(args.Own)
	for reader.Next() {
		for _, row := range reader.Rows {
			result.Given++
			result.IsKept = own.Passes(reader.Buf, int(row.Start), int(row.End))
			if result.IsKept {
				result.Kept++
			}
			if result.reaches(args.Limit) {
				return nil
			}
		}
	}
	return reader.Err()
})
