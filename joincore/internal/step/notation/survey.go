package notation

import (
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
			Args: func(s *table.Split) surveyArgs { return surveyArgs{s.Needing(origin.Column), origin.Column, dates} },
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
