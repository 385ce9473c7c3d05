package engine

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"mrjoin/joincore/internal/step/join/explain"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/work/shuffle"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// maxTriedKeys is how many unmatched keys are tried under other rules, if they fit
// a task's memory. Of more, a sample is. Either way they meet the whole right table.
const maxTriedKeys = 200_000

// misses are the left keys that found no partner.
type misses struct {
	// buckets hold a record for each unmatched row. All those of one key are in one bucket.
	buckets [][]shuffle.Segment
	traits  keys.Traits
	// bytes is the size of one record for each key.
	bytes int64
}

func (r *run) explainMisses(m *misses) error {
	if r.report.Left.Rows == 0 || r.report.Right.Rows == 0 {
		return nil
	}
	if err := r.findNearMisses(m); err != nil || r.report.Left.Matched > 0 {
		return err
	}
	return r.explainNoMatch()
}

func (r *run) findNearMisses(m *misses) error {
	if len(m.buckets) == 0 {
		return nil
	}
	trials, err := r.trials(m.traits)
	if err != nil || len(trials) == 0 {
		return err
	}
	sample, err := r.sampleMisses(m, len(trials))
	if err != nil || sample == nil {
		return err
	}
	found, err := r.try(trials, sample)
	if err != nil {
		return err
	}
	_, sampled := shuffle.Total(sample)
	for i, trial := range trials {
		if !findsMoreThanFewerRules(trials, found, i) {
			continue
		}
		share := float64(countBits(found[i].Found)) / float64(sampled)
		r.report.NearMisses = append(r.report.NearMisses, report.NearMiss{Rules: trial.Rules, DateOrder: trial.DateOrder, Ignoring: r.ignoredBy(trial.Rules),
			Keys: int64(math.Round(share * float64(r.tally.LeftOnly))), Sampled: sampled < r.tally.LeftOnly, Examples: found[i].Examples})
	}
	slices.SortStableFunc(r.report.NearMisses, func(a, b report.NearMiss) int { return cmp.Compare(b.Keys, a.Keys) })
	return nil
}

// sampleMisses stores each unmatched key once: all of them, or as many as a task can try.
func (r *run) sampleMisses(m *misses, trials int) ([]shuffle.Segment, error) {
	room := max(r.plan.Memory/4, 1<<20)
	share := min(1, maxTriedKeys/float64(r.tally.LeftOnly), float64(room)/float64(explain.Footprint(m.bytes, r.tally.LeftOnly, trials)))
	var tasks []*task.Task
	for _, bucket := range m.buckets {
		tasks = append(tasks, r.task(task.Task{Op: task.SampleMisses, Plan: &r.plan, Left: bucket, Share: share}, report.Check, "sample misses", scratch))
	}
	results, err := r.All(r.ctx, tasks...)
	if err != nil {
		return nil, err
	}
	var sample []shuffle.Segment
	for _, result := range results {
		sample = append(sample, result.Segments...)
	}
	return sample, nil
}

// try returns what each trial finds for the sample in the whole right table.
func (r *run) try(trials []task.Trial, sample []shuffle.Segment) ([]task.NearMiss, error) {
	var tasks []*task.Task
	for _, stretches := range r.tables[spec.Right].shares(r.Workers) {
		t := task.Task{Op: task.Explain, Plan: &r.plan, Stretches: stretches, Left: sample, Trials: trials}
		tasks = append(tasks, r.task(t, report.Check, "find near misses", scratch))
	}
	results, err := r.All(r.ctx, tasks...)
	if err != nil {
		return nil, err
	}
	all := results[0].NearMisses
	for _, result := range results[1:] {
		for i, more := range result.NearMisses {
			for at, found := range more.Found {
				all[i].Found[at] |= found
			}
			for _, pair := range more.Examples {
				shown := slices.ContainsFunc(all[i].Examples, func(other report.Pair) bool { return other.Left == pair.Left })
				if !shown && len(all[i].Examples) < explain.MaxExamples {
					all[i].Examples = append(all[i].Examples, pair)
				}
			}
		}
	}
	return all, nil
}

// shares deals the proved splits out to a few tasks, as each must first load the sample.
func (in *input) shares(workers int) [][]task.Input {
	const smallest, largest, mostFiles = 4 << 20, 256 << 20, 100
	limit := min(max(in.size/int64(workers)+1, smallest), largest)
	var shares [][]task.Input
	var share []task.Input
	var size int64
	for _, s := range in.splits {
		if s.result.Read.Rows == 0 {
			continue
		}
		if size >= limit || len(share) == mostFiles {
			shares, share, size = append(shares, share), nil, 0
		}
		if last := len(share) - 1; last >= 0 && share[last].Blob == s.Blob {
			share[last].Split.To = s.Split.To
		} else {
			share = append(share, s.Input)
		}
		size += s.result.Read.End - s.result.Read.Begin
	}
	return append(shares, share)
}

// findsMoreThanFewerRules reports whether some key needs all the rules of trial i.
func findsMoreThanFewerRules(trials []task.Trial, found []task.NearMiss, i int) bool {
	own := slices.Clone(found[i].Found)
	for fewer := range i {
		if !trials[i].Includes(&trials[fewer]) {
			continue
		}
		for at, keys := range found[fewer].Found {
			own[at] &^= keys
		}
	}
	return countBits(own) > 0
}

func countBits(set []byte) (count int) {
	for _, b := range set {
		count += bits.OnesCount8(b)
	}
	return count
}

// ignoredBy says in words what these rules overlook and those in force do not.
func (r *run) ignoredBy(rules []spec.Rule) string {
	words := map[spec.Rule]string{spec.IgnoreCase: "upper and lower case", spec.CollapseSpace: "differences in inner spaces",
		spec.Number: "leading zeros and .0", spec.Date: "the spelling of dates"}
	var ignored []string
	for _, rule := range rules {
		if !slices.Contains(r.options.Keys, rule) {
			ignored = append(ignored, words[rule])
		}
	}
	return cmp.Or(strings.Join(ignored, ", and also "), "outer spaces and the two spellings of accents")
}
