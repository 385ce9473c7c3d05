package notation

import (
	"bytes"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

type surveyArgs struct {
	table.Input
	Column int
	// Dates asks for the evidence on dates, in place of that on amounts.
	Dates bool
}

type evidence struct {
	table.Progress
	Amounts value.AmountEvidence
	Dates   keys.DateEvidence
}

var surveyOp = task.Define("survey-values", func(env *task.Env, args *surveyArgs, seen *evidence) error {
	var unquoter scan.Unquoter
	return args.EachRow(env, &seen.Progress, func(buf []byte, row scan.Row) bool {
		text := unquoter.Text(scan.CellAt(buf, int(row.Start), int(row.End), args.Column))
		if args.Dates {
			seen.Dates.See(text)
		} else {
			seen.Amounts.See(text)
		}
		return true
	})
})

func survey(r *task.Runner, origins []table.Origin, dates bool) (*evidence, error) {
	all := &evidence{}
	for _, origin := range origins {
		splits := origin.Table.CutEvenly(&r.Budget)
		pass := table.Pass[surveyArgs, evidence]{Op: surveyOp, Phase: report.Prepare, Verb: "survey", Folder: task.Scratch,
			Args: func(s *table.Split) surveyArgs { return surveyArgs{s.Input, origin.Column, dates} },
			Proved: func(_ *table.Split, seen *evidence) error {
				all.Amounts.Add(seen.Amounts)
				all.Dates.Add(seen.Dates)
				return nil
			}}
		if err := pass.Run(r, splits, make([]evidence, len(splits))); err != nil {
			return nil, err
		}
	}
	return all, nil
}

type locateArgs struct {
	table.Input
	Column int
	// Start is how the cell begins, and Size is its length.
	Start []byte
	Size  int
}

type location struct {
	table.Progress
	// Line counts from 1 within the split. It is 0 if the split has no such cell.
	Line int64
}

var locateOp = task.Define("locate", func(env *task.Env, args *locateArgs, found *location) error {
	var unquoter scan.Unquoter
	return args.EachRow(env, &found.Progress, func(buf []byte, row scan.Row) bool {
		text := unquoter.Text(scan.CellAt(buf, int(row.Start), int(row.End), args.Column))
		if len(text) == args.Size && bytes.HasPrefix(text, args.Start) {
			found.Line = int64(row.Line) + 1
		}
		return found.Line == 0
	})
})

// Locate gives a fault the file and the first line on which a column's origins have a cell
// of that size and start. It leaves the fault as it is if they have none.
func Locate(c *step.Context, failure *fault.Error, origins []table.Origin, start []byte, size int) error {
	for _, origin := range origins {
		splits := origin.Table.CutEvenly(&c.Budget)
		pass := table.Pass[locateArgs, location]{Op: locateOp, Phase: report.Check, Verb: "search", Folder: task.Scratch,
			Args: func(s *table.Split) locateArgs { return locateArgs{s.Input, origin.Column, start, size} },
			Proved: func(s *table.Split, found *location) error {
				if found.Line == 0 {
					return nil
				}
				return failure.In(s.File.Name).At(s.Line + found.Line)
			}}
		if err := pass.Run(c.Runner, splits, make([]location, len(splits))); err != nil {
			return err
		}
	}
	return failure
}
