package engine

import (
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// explainNoMatch shows the first keys of both sides, and looks for columns that do overlap.
func (r *run) explainNoMatch() error {
	var shown [2][]string
	for side, in := range r.tables {
		s := in.splits[slices.IndexFunc(in.splits, func(s *split) bool { return s.result.Read.Rows > 0 })]
		input := s.Input
		input.Split = scan.Split{From: s.Split.From, To: s.file.Size, Exact: true}
		const mostRows, mostBytes = 50, 1 << 20
		rows := min(mostBytes*r.report.Table(in.side).Rows/max(in.size, 1)+1, mostRows)
		results, err := r.All(r.ctx, r.task(task.Task{Op: task.Rows, Input: &input, Quota: rows}, report.Check, "show keys", scratch))
		if err != nil {
			return err
		}
		for _, row := range results[0].Rows {
			var cells []string
			for _, column := range r.plan.Keys[side].Columns {
				cells = append(cells, row[column])
			}
			if key := keys.ShowParts(cells); len(shown[side]) < 5 && !slices.Contains(shown[side], key) {
				shown[side] = append(shown[side], key)
			}
		}
	}
	r.report.NoMatch = &report.NoMatch{LeftKeys: shown[spec.Left], RightKeys: shown[spec.Right]}
	// Where other rules would mend most keys, other columns must fit very well to be worth a word.
	least := 0.5
	if slices.ContainsFunc(r.report.NearMisses, func(m report.NearMiss) bool { return 2*m.Keys >= r.tally.LeftOnly }) {
		least = 0.9
	}
	candidates, err := r.candidates()
	for _, c := range candidates {
		if c.Doubt == "" && c.Overlap > 0 && c.Score >= least && !slices.Contains(r.report.Plan.On, c.Pair) {
			r.report.NoMatch.Better = &c.Pair
			break
		}
	}
	return err
}
