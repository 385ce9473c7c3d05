// Package reading goes through a table once, for the steps that have no join to be fused into.
package reading

import (
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/fused"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Step is one with tasks of its own that do the reading too, so that files need not be stored first.
type Step interface {
	step.Step
	// TakesFiles is false if it needs a stored table after all.
	TakesFiles() bool
	// Read takes a source without tests, and adds its parts to out, in order. They must lie in the folder task.Rows.
	Read(c *step.Context, source input.Source, out *table.Collector) (*input.Account, error)
}

// Run hands on the rows that pass the source's tests. The output must have no tests of its own.
// A stored table gives one part for each of its own, so that Hadoop's format still has a file for each reducer.
func Run(c *step.Context, source input.Source, out *fused.Output) (*input.Account, error) {
	if out.Totals == nil {
		if err := c.CheckRoom("step", 2*source.Size); err != nil {
			return nil, err
		}
	}
	t := source.Under(input.Plan{}, source.Columns)
	pass := table.Pass[args, result]{Op: readOp, Phase: report.Map, Verb: "map", Folder: task.Rows,
		Args: func(split *table.Split) args {
			return args{needed(&t.Plan, split.Input, &out.Steps), out.Numbered(split.Index)}
		},
		Proved: func(split *table.Split, result *result) error {
			if stop := result.Written.Stop; stop != nil && !t.IsStored {
				stop.Place = locate.Place{File: split.File.Name, Line: split.Line + stop.InSplit}
			}
			return out.Deliver(&result.Written)
		}}
	if t.IsStored {
		t.Splits = t.CutAtParts()
		pass.Phase = report.Export
		pass.Verb = "read rows"
	} else {
		t.Splits = c.Cut(t.Table, out.Totals != nil)
	}
	results := make([]result, len(t.Splits))
	if err := pass.Run(c.Runner, t.Splits, results); err != nil {
		return nil, err
	}
	read := make([]*input.SplitResult, len(results))
	for i := range results {
		read[i] = &results[i].SplitResult
	}
	t.WarnAboutRows(&c.Log, read)
	return t.Account(read), nil
}

// needed lets a columnar file leave out the columns that no step reads.
func needed(plan *input.Plan, in table.Input, steps *fused.Steps) input.Args {
	if steps.Totals == nil && steps.Keep == nil {
		return input.Args{Input: in, Plan: plan}
	}
	return plan.ForKeys(in, append(steps.Reads(), steps.Unadded(steps.Keep)...)...)
}

type args struct {
	input.Args
	Steps fused.Steps
}

type result struct {
	input.SplitResult
	Written fused.Written
}

var readOp = task.Define("read", func(env *task.Env, args *args, result *result) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	reader.SetBadRowsAside(env)
	outlet := args.Steps.Open(env, task.Cached[table.Writer](env.Own))
	for reader.Next() {
		outlet.AddRows(reader.Buf, reader.Rows)
	}
	result.Written = outlet.Finish()
	return reader.Finish(&result.SplitResult)
})
