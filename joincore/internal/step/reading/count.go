package reading

import (
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Count returns the number of a table's sound rows.
func Count(r *task.Runner, t *table.Table) (rows int64, err error) {
	plan := &input.Plan{SkipBad: t.SkipsBad}
	splits := t.CutEvenly(&r.Budget)
	pass := table.Pass[input.Args, table.Progress]{Op: countOp, Phase: report.Prepare, Verb: "count", Folder: task.Scratch,
		Args: func(split *table.Split) input.Args { return plan.ForKeys(split.Input, 0) },
		Proved: func(_ *table.Split, counted *table.Progress) error {
			rows += counted.Read.Rows
			return nil
		}}
	err = pass.Run(r, splits, make([]table.Progress, len(splits)))
	return rows, err
}

var countOp = task.Define("count-table", func(env *task.Env, args *input.Args, counted *table.Progress) error {
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	for reader.Next() {
	}
	counted.Read = reader.Stats
	return reader.Err()
})
