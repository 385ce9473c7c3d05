// Package step is what all steps have in common. Each is a package below this one, which holds its planning
// beside its tasks. Package plan puts them in a tree and fuses them, and package run runs them.
package step

import (
	"cmp"

	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Step is planned work whose columns have been checked. A run does not change it.
type Step interface {
	// Columns describes the table that the step gives. Unless the step merges rows, that has the hidden columns of its input.
	Columns() *table.Columns
}

// Standalone is a step with tasks of its own, into which no other is fused.
type Standalone interface {
	Step
	// Run reads a stored table and adds its parts to out, in order. They must lie in the folder task.Rows.
	Run(c *Context, in *table.Table, out *table.Collector) error
}

// Settler is a step that may have questions which the files alone can raise. They are put before any step runs.
type Settler interface {
	// Settled returns the step with the answers.
	Settled(c *Context) (Step, error)
}

// Discovery is an error that says that the tables are not as the steps were planned for. A job goes on by
// recording it and planning again. Whoever cannot do that has a fault to show.
type Discovery interface {
	error
	// Record changes the tables' descriptions.
	Record()
}

// Merger is a step that makes one row of several.
type Merger interface {
	// GroupKeys returns keys that are equal just for a row that it takes and the row that this goes into.
	GroupKeys() (in, out keys.Spec)
}

// Context is what a step runs with.
type Context struct {
	*task.Runner
	*Outcome
	Mode
	Kind spec.StepKind
	// Options are the step's own, with their defaults and the job's settings.
	Options *spec.Options
	// SuggestKeys ranks the pairs of columns that could be a join's key.
	SuggestKeys func() ([]report.Candidate, error)
}

// Mode is how a whole job is run.
type Mode struct {
	// Untraced says that no rows are to be followed.
	Untraced      bool
	SecondarySort bool
	// IsReplay says that the job has run before, and now only answers a question about its rows. Nothing need be checked or told.
	IsReplay bool
	// IsTrial says that the job runs only for a hint's counts, and so needs no hints of its own.
	IsTrial bool
}

// Outcome is what the steps of one stage have to tell.
type Outcome struct {
	remark.Log
	Report report.Step
	Trace  report.Trace
	// Sentences say what each did.
	Sentences map[spec.StepKind]string
	// Linked is set by a search for duplicates.
	Linked *Linked
}

// Linked is what a search for duplicates leaves for a review.
type Linked struct {
	// Key has its settled forms.
	Key keys.Spec
	// Members lasts as long as the job's result.
	Members table.Part
}

// Tell says what the step has done.
func (c *Context) Tell(sentence string) {
	if c.Sentences == nil {
		c.Sentences = map[spec.StepKind]string{}
	}
	c.Sentences[c.Kind] = sentence
}

// Cut divides a table as the job's settings ask, for a pass that shuffles its rows or does not.
func (c *Context) Cut(t *table.Table, shuffled bool) []*table.Split {
	size := cmp.Or(c.Options.SplitSize, table.SplitSize(&c.Budget, t.Size, shuffled))
	return t.Cut(max(size, t.Size/table.MaxSplits+1), 0)
}
