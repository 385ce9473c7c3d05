package pick

import (
	"mrjoin/joincore/internal/step/join/record"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
)

// Unmatched picks out the rows that have no partner. The join has left a bit for each row.
func (s Side) Unmatched(r *task.Runner) ([]table.Part, error) {
	return s.choose(r, "pick unmatched", func(*record.Choice) {})
}

// Matched picks out the rows that Unmatched leaves.
func (s Side) Matched(r *task.Runner) ([]table.Part, error) {
	return s.choose(r, "pick matched", func(choice *record.Choice) { choice.Unmatched = false })
}

// All picks out every row that the join took.
func (s Side) All(r *task.Runner) ([]table.Part, error) {
	return s.choose(r, "pick rows", func(choice *record.Choice) {
		choice.Unmatched = false
		choice.Stretches = nil
	})
}

// choose lets adapt change the choice of each split's unmatched rows.
func (s Side) choose(r *task.Runner, verb string, adapt func(*record.Choice)) ([]table.Part, error) {
	splits := s.table().Splits
	results := make([]pickResult, len(splits))
	var calls []*task.Call
	for i, split := range splits {
		args := chosenArgs{Choice: s.Finished.Unmatched(s.Side, split)}
		adapt(&args.Choice)
		if args.Unmatched && args.Stretches == nil {
			continue
		}
		args.Shown = s.prepare(&args.SplitArgs)
		call := chosenOp.Call(task.Numbered(report.Export, verb, split.Role, i), task.Rows, args, &results[i])
		calls = append(calls, split.AsBefore(call, &results[i].Progress))
	}
	err := r.Run(calls...)
	return partsOf(results), err
}

type chosenArgs struct {
	record.Choice
	Shown shown
}

var chosenOp = task.Define("unmatched", func(env *task.Env, args *chosenArgs, result *pickResult) error {
	var out table.Writer
	out.Reset(env.Create(env.Out), env.Chunk)
	err := args.Each(env, &result.SplitResult, func(reader *record.Reader, i int) bool {
		out.Add(args.Shown.of(reader.Buf, reader.Rows[i]))
		return true
	})
	result.Part = out.Finish()
	return err
})
