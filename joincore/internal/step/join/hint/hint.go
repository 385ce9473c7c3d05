// Package hint says why left rows found no partner. It tries their keys under
// other key rules, and each trial makes its keys exactly as a run under its rules
// would, so what it finds is what that run would match. Its time is in proportion to the keys and the rows.
package hint

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"

	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/join/input"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Question is a join that has run, as far as hints need to know it.
type Question struct {
	// Tables have been read, so their splits are proved.
	Tables      [2]*input.Table
	RightTraits keys.Traits
	Missed      Missed
}

// Missed describes the left keys that found no partner.
type Missed struct {
	// Buckets hold a record for each unmatched row. All those of one key are in one bucket.
	Buckets [][]shuffle.Segment
	Traits  keys.Traits
	// Keys counts the different keys, and Bytes is the size of one record for each.
	Keys, Bytes int64
}

// NearMisses lists the other rules under which unmatched keys would match, the most fruitful first.
func (q *Question) NearMisses(c *step.Context) ([]report.NearMiss, error) {
	if len(q.Missed.Buckets) == 0 {
		return nil, nil
	}
	trials, err := q.trials(c)
	if err != nil || len(trials) == 0 {
		return nil, err
	}
	sample, err := q.Missed.sample(c.Runner, len(trials))
	if err != nil || sample == nil {
		return nil, err
	}
	found, err := try(c.Runner, q.Tables[spec.Right], trials, sample)
	if err != nil {
		return nil, err
	}
	_, sampled := shuffle.Total(sample)
	var misses []report.NearMiss
	for i, trial := range trials {
		if !findsMoreThanFewerRules(trials, found, i) {
			continue
		}
		share := float64(countBits(found[i].Found)) / float64(sampled)
		misses = append(misses, report.NearMiss{Rules: trial.Rules, DateOrder: trial.DateOrder, Ignoring: ignoredBy(trial.Rules, c.Options.Keys),
			Keys: int64(math.Round(share * float64(q.Missed.Keys))), Sampled: sampled < q.Missed.Keys, Examples: found[i].Examples, Remedy: trial.remedy()})
	}
	slices.SortStableFunc(misses, func(a, b report.NearMiss) int { return cmp.Compare(b.Keys, a.Keys) })
	return misses, nil
}

// try returns what each trial finds for the sample in the whole right table.
func try(r *task.Runner, right *input.Table, trials []Trial, sample []shuffle.Segment) ([]partners, error) {
	shares := shareOut(right, r.Workers)
	results, calls := make([][]partners, len(shares)), make([]*task.Call, len(shares))
	for i, stretches := range shares {
		calls[i] = tryOp.Call(task.Named(report.Check, "find near misses"), task.Scratch, tryArgs{right.Plan, stretches, sample, trials}, &results[i])
	}
	if err := r.Run(calls...); err != nil {
		return nil, err
	}
	all := results[0]
	for _, result := range results[1:] {
		for i, more := range result {
			all[i].add(more)
		}
	}
	return all, nil
}

func (p *partners) add(more partners) {
	for at, found := range more.Found {
		p.Found[at] |= found
	}
	for _, pair := range more.Examples {
		shown := slices.ContainsFunc(p.Examples, func(other report.Pair) bool { return other.Left == pair.Left })
		if !shown && len(p.Examples) < maxExamples {
			p.Examples = append(p.Examples, pair)
		}
	}
}

// shareOut deals the proved splits out to a few tasks, as each must first load the sample.
func shareOut(right *input.Table, workers int) [][]table.Input {
	const smallest, largest, mostFiles = 4 << 20, 256 << 20, 100
	limit := min(max(right.Size/int64(workers)+1, smallest), largest)
	var shares [][]table.Input
	var share []table.Input
	var size int64
	for _, s := range right.Splits {
		if s.Read.Rows == 0 {
			continue
		}
		if size >= limit || len(share) == mostFiles {
			shares, share, size = append(shares, share), nil, 0
		}
		if last := len(share) - 1; last >= 0 && share[last].Blob == s.Blob && share[last].Split.To <= s.Split.To {
			share[last].Split.To = s.Split.To
		} else {
			share = append(share, s.Input)
		}
		size += s.Read.End - s.Read.Begin
	}
	return append(shares, share)
}

// findsMoreThanFewerRules reports whether some key needs all the rules of trial i.
func findsMoreThanFewerRules(trials []Trial, found []partners, i int) bool {
	own := slices.Clone(found[i].Found)
	for fewer := range i {
		if !trials[i].includes(&trials[fewer]) {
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
func ignoredBy(rules, inForce []spec.Rule) string {
	words := map[spec.Rule]string{spec.IgnoreCase: "upper and lower case", spec.CollapseSpace: "differences in inner spaces",
		spec.Number: "leading zeros and .0", spec.Date: "the spelling of dates"}
	var ignored []string
	for _, rule := range rules {
		if !slices.Contains(inForce, rule) {
			ignored = append(ignored, words[rule])
		}
	}
	return cmp.Or(strings.Join(ignored, ", and also "), "outer spaces and the two spellings of accents")
}
