package engine

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/internal/explain"
	"mrjoin/joincore/internal/keys"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Up to sampledMisses unmatched keys are each compared with the whole right
// table. Of more, a sample is compared with about sampledRight bytes of it.
const (
	sampledMisses = 10_000
	sampledRight  = 4 << 20
)

func (r *run) explainMisses(sample []shuffle.Segment) error {
	if err := r.findNearMisses(sample); err != nil {
		return err
	}
	if r.report.Left.Matched > 0 || r.report.Left.Rows == 0 || r.report.Right.Rows == 0 {
		return nil
	}
	return r.explainNoMatch()
}

func (r *run) findNearMisses(sample []shuffle.Segment) error {
	_, sampled := shuffle.Total(sample)
	if sampled == 0 {
		return nil
	}
	right := r.tables[spec.Right]
	estimated := sampled < r.tally.LeftOnly
	var tasks []*task.Task
	for _, input := range right.stretches(r.Workers, estimated) {
		tasks = append(tasks, r.task(task.Task{Op: task.Explain, Plan: &r.plan, Input: &input, Left: sample}, report.Check, "find near misses", scratch))
	}
	results, err := r.All(r.ctx, tasks...)
	if err != nil {
		return err
	}
	var rowsSeen int64
	counted := map[int]bool{}
	for _, result := range results {
		rowsSeen += result.Read.Rows
		for _, found := range result.NearMisses {
			miss := r.nearMiss(found.Rules)
			for i, key := range found.Samples {
				if !counted[key] {
					counted[key] = true
					if miss.Keys++; i < len(found.Examples) && len(miss.Examples) < explain.MaxExamples {
						miss.Examples = append(miss.Examples, found.Examples[i])
					}
				}
			}
		}
	}
	r.report.NearMisses = slices.DeleteFunc(r.report.NearMisses, func(m report.NearMiss) bool { return m.Keys == 0 })
	for i := range r.report.NearMisses {
		if miss := &r.report.NearMisses[i]; estimated {
			scale := float64(r.tally.LeftOnly) / float64(sampled) * float64(r.report.Right.Rows) / float64(rowsSeen)
			miss.Keys, miss.Sampled = min(int64(float64(miss.Keys)*scale), r.tally.LeftOnly), true
		}
	}
	slices.SortStableFunc(r.report.NearMisses, func(a, b report.NearMiss) int { return cmp.Compare(b.Keys, a.Keys) })
	return nil
}

// stretches covers the proved splits with a few ranges, or with evenly spread samples.
func (in *input) stretches(workers int, sample bool) []task.Input {
	var inputs []task.Input
	sample = sample && in.size > sampledRight
	const samples = 4
	stride := int64(0)
	if sample {
		stride = in.size / samples
	}
	var passed, due int64
	for _, s := range in.splits {
		read, last := s.result.Read, len(inputs)-1
		switch {
		case read.Begin == read.End:
		case sample && passed >= due:
			due += stride
			inputs = append(inputs, s.Input)
			inputs[last+1].Split.To = read.Begin + sampledRight/samples
		case sample:
		case last >= 0 && inputs[last].Blob == s.Blob && read.End-inputs[last].Split.From <= max(in.size/int64(2*workers), sampledRight):
			inputs[last].Split.To = s.Split.To
		default:
			inputs = append(inputs, s.Input)
		}
		passed += read.End - read.Begin
	}
	return inputs
}

func (r *run) nearMiss(rules []spec.Rule) *report.NearMiss {
	list := &r.report.NearMisses
	if i := slices.IndexFunc(*list, func(m report.NearMiss) bool { return slices.Equal(m.Rules, rules) }); i >= 0 {
		return &(*list)[i]
	}
	words := map[spec.Rule]string{spec.IgnoreCase: "upper and lower case", spec.CollapseSpace: "differences in inner spaces",
		spec.Number: "leading zeros and .0", spec.Date: "the spelling of dates"}
	var ignoring []string
	for _, rule := range rules {
		if !slices.Contains(r.options.Keys, rule) {
			ignoring = append(ignoring, words[rule])
		}
	}
	*list = append(*list, report.NearMiss{Rules: rules,
		Ignoring: cmp.Or(strings.Join(ignoring, ", and also "), "outer spaces and the two spellings of accents")})
	return &(*list)[len(*list)-1]
}

// explainNoMatch shows the first keys of both sides, and looks for columns that do overlap.
func (r *run) explainNoMatch() error {
	var shown [2][]string
	for side, in := range r.tables {
		s := in.splits[slices.IndexFunc(in.splits, func(s *split) bool { return s.result.Read.Rows > 0 })]
		input := s.Input
		input.Split = table.Split{From: s.Split.From, To: s.file.Size, Exact: true}
		results, err := r.All(r.ctx, r.task(task.Task{Op: task.Rows, Input: &input, Quota: 50}, report.Check, "show keys", scratch))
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
	candidates, err := r.candidates()
	for _, c := range candidates {
		if c.Overlap > 0 && !slices.Equal(r.report.Plan.On, []spec.KeyPair{c.Pair}) {
			r.report.NoMatch.Better = &c.Pair
			break
		}
	}
	return err
}
