package hint

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// NoMatch shows the first keys of both tables, which must have rows, and looks for columns other than the key's that do overlap. The report must have its near misses.
func (q *Question) NoMatch(c *step.Context) (*report.NoMatch, error) {
	none := &report.NoMatch{}
	err := c.Run(showKeys(q.Tables[spec.Left], &none.LeftKeys), showKeys(q.Tables[spec.Right], &none.RightKeys))
	if err != nil || q.Report.Plan.Condition != nil || q.Report.Plan.Similar != nil {
		return none, err
	}
	// Where other rules would mend most keys, other columns must fit very well to be worth a word.
	least := 0.5
	if q.mendsMost(q.Report.NearMisses) {
		if !slices.ContainsFunc(q.Report.Plan.On, func(pair spec.KeyPair) bool { return pair.Left != pair.Right }) {
			return none, nil // The names agree as well, so the key is the right one.
		}
		least = 0.9
	}
	candidates, err := c.SuggestKeys()
	for _, candidate := range candidates {
		if candidate.Doubt == "" && candidate.Overlap > 0 && candidate.Score >= least && !slices.Contains(q.Report.Plan.On, candidate.Pair) {
			none.Better, none.Remedy = &candidate.Pair, fault.Set("Join on those", "on", candidate.Pair.String())
			break
		}
	}
	return none, err
}

func showKeys(t *input.Table, shown *[]string) *task.Call {
	return showKeysOp.Call(task.Named(report.Check, "show keys"), task.Scratch, fromFirstRow(t), shown)
}

// fromFirstRow reads a table, which must have rows, from there to the end of that file.
func fromFirstRow(t *input.Table) input.Args {
	first := t.Splits[slices.IndexFunc(t.Splits, func(s *table.Split) bool { return s.Read.Rows > 0 })]
	args := input.Args{Input: first.Input, Plan: &t.Plan}
	args.Split.To = first.File.Size
	return args
}

var showKeysOp = task.Define("show-keys", func(env *task.Env, args *input.Args, shown *[]string) error {
	const mostKeys, mostRows, mostBytes = 5, 50, 1 << 20
	reader, err := args.Plan.Open(env, args.Input)
	if err != nil {
		return err
	}
	rows, size := 0, 0
	for reader.Next() {
		for _, row := range reader.Rows {
			if key := args.Plan.Key.ShowCells(scan.Strings(reader.Keys.AppendCells(nil, reader.Buf, row))); !slices.Contains(*shown, key) {
				*shown = append(*shown, key)
			}
			rows, size = rows+1, size+int(row.End-row.Start)
			if len(*shown) == mostKeys || rows == mostRows || size > mostBytes {
				return nil
			}
		}
	}
	return reader.Err()
})
