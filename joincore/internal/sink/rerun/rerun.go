// Package rerun runs the stages of a finished job again, for cells that its rows had no room for.
package rerun

import (
	"slices"
	"strconv"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/sink"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/join"
	"mrjoin/joincore/internal/step/sorting"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// Stage is a stage that has run.
type Stage struct {
	*plan.Stage
	*step.Context
}

// Run gives the last stage's rows in their order, each followed by the extras of every stage. No stage may have totals.
func Run(runner *task.Runner, stages []Stage, extras []join.Extras) (rows *table.Table, err error) {
	count := 0
	for i, stage := range stages {
		count += extras[i].Count()
		if count == 0 {
			continue
		}
		own := runner.Within(strconv.Itoa(i))
		rows, err = stage.rerun(own, rows, extras[i], count)
		if err == nil {
			rows, err = stage.narrow(own, rows, count)
		}
		if err != nil {
			return nil, err
		}
		runner.Within(strconv.Itoa(i - 1)).Remove(task.Everything)
	}
	return rows, nil
}

// rerun gives the stage's rows with the join's columns and then count more: those that left has, and its own extras.
func (s Stage) rerun(runner *task.Runner, left *table.Table, extras join.Extras, count int) (*table.Table, error) {
	joining := runner.Within("join")
	parts, err := s.Join.Finished.RerunWith(joining, left, extras)
	if err != nil {
		return nil, err
	}
	rows := table.Stored(withExtras(s.Join.Columns(), count), parts)
	if rows.Rows != s.Report.ResultRows {
		return nil, fault.InputChanged("")
	}
	if s.Report.Sort == nil {
		return rows, nil
	}
	defer joining.Remove(task.Everything)
	return s.sort(runner.Within("sort"), rows)
}

func (s Stage) sort(runner *task.Runner, rows *table.Table) (*table.Table, error) {
	defer runner.Remove(task.Temporary)
	var keys []spec.SortKey
	for _, column := range s.Report.Sort.By {
		keys = append(keys, column.SortKey)
	}
	sorted, err := sorting.Plan(keys, s.Options.BlankKeys, s.Join.Columns())
	if err != nil {
		return nil, err
	}
	var out table.Collector
	err = sorted.Run(&step.Context{Runner: runner, Outcome: &step.Outcome{}, Options: s.Options}, rows, &out)
	return table.Stored(rows.Columns, out.Parts), err
}

// narrow leaves of the join's columns only those that the stage gives.
func (s Stage) narrow(runner *task.Runner, rows *table.Table, extras int) (*table.Table, error) {
	var keep []int
	for _, column := range s.Listed {
		isSame := func(joined table.Column) bool {
			return joined.Side == column.Side && joined.Index == column.Index && joined.Ref == column.Ref
		}
		keep = append(keep, slices.IndexFunc(s.Join.Listed, isSame))
	}
	keep = append(keep, table.Every(rows.Count)[rows.Count-extras:]...)
	parts, err := sink.Lines(runner, codec.Sheet{Columns: rows.Count, Keep: keep}, rows.Parts, sink.Plain)
	for i := range parts {
		parts[i].Rows = rows.Parts[i].Rows
	}
	return table.Stored(withExtras(s.Columns(), extras), parts), err
}

func withExtras(columns *table.Columns, extras int) *table.Columns {
	for range extras {
		columns = columns.With("", nil)
	}
	return columns
}
