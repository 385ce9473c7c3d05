// Package step is what all steps have in common. A step takes a table and gives
// a table and its part of the report. Each is a package below this one, which
// holds its planning beside its tasks; package plan puts them in order.
package step

import (
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Step is planned work whose columns have been checked.
type Step interface {
	// Columns describes the table that the step gives.
	Columns() *table.Columns
	// Run reads in and adds its parts to out, in order. They must lie in the folder task.Rows.
	Run(c *Context, in *table.Table, out *table.Collector) error
}

// Context is what a step runs with.
type Context struct {
	*task.Runner
	*Outcome
	// Options are those of the step's join, with their defaults.
	Options *spec.Options
	// Untraced says that no rows are to be followed.
	Untraced bool
	// SecondarySort is that of the job.
	SecondarySort bool
	// SuggestKeys ranks the pairs of columns that could be the join's key.
	SuggestKeys func() ([]report.Candidate, error)
}

// Within returns a context whose blobs go to a folder of their own.
func (c *Context) Within(name string) *Context {
	inner := *c
	inner.Runner = c.Runner.Within(name)
	return &inner
}

// Outcome is what a join and the steps that follow it have to tell.
type Outcome struct {
	remark.Log
	Report report.Step
	Trace  report.Trace
}
