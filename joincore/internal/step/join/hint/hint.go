// Package hint says why left rows found no partner. It tries their keys under other key rules and
// under conditions. Each trial makes its keys exactly as a run with those choices would, so what it
// finds is what that run would match. Its time is in proportion to the keys and the rows.
//
// Tasks note how keys are spelled, and the right table is read again only if a rule could then help.
// A looser rule that would merge keys whose rows differ is advised as a further pass.
package hint

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/shuffle"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/step/join/alike"
	"mrjoin/joincore/internal/step/join/partner"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Question is a join that has run, as far as hints need to know it.
type Question struct {
	Options *spec.Options
	// Report has its plan and its counts.
	Report *report.Step
	// Tables have been read, so their splits are proved.
	Tables      [2]*input.Table
	Reach       partner.Reach
	RightTraits keys.Traits
	Missed      Missed
	Verdicts    []alike.VerdictSet

	glance glance
	// evidence has an entry for each equal pair, once that side has been surveyed.
	evidence [2][]input.Evidence
}

// Missed describes the left keys that found no partner.
type Missed struct {
	// Buckets hold a record for each unmatched row or, under a condition, for some. All those of one key are in one bucket.
	Buckets [][]shuffle.Segment
	Traits  keys.Traits
	// Keys counts the different keys there, and Bytes is the size of one record for each.
	Keys, Bytes int64
}

// NearMisses lists the other choices under which unmatched keys would match, the most fruitful first.
func (q *Question) NearMisses(c *step.Context) ([]report.NearMiss, error) {
	if len(q.Missed.Buckets) == 0 || len(q.Options.Similar) > 0 || q.pairsOff() && q.Report.Right.Unmatched == 0 {
		return nil, nil
	}
	if err := q.takeGlance(c.Runner); err != nil {
		return nil, err
	}
	misses, err := q.underOtherRules(c)
	var better []report.NearMiss
	if err == nil && !q.mendsMost(misses) {
		better, err = q.underCondition(c)
	}
	if err == nil && better == nil && !q.mendsAll(misses) {
		better, err = q.underSimilarity(c.Runner, misses)
	}
	return q.withoutRefused(append(better, misses...)), err
}

func (q *Question) pairsOff() bool { return q.Options.Match == spec.MatchOnce }

func (q *Question) mendsAll(misses []report.NearMiss) bool {
	return slices.ContainsFunc(misses, func(m report.NearMiss) bool { return m.Keys >= q.Missed.Keys })
}

func (q *Question) mendsMost(misses []report.NearMiss) bool {
	return slices.ContainsFunc(misses, func(m report.NearMiss) bool { return 2*m.Keys >= q.Missed.Keys })
}

func (q *Question) underOtherRules(c *step.Context) ([]report.NearMiss, error) {
	trials, err := q.trials(c.Runner)
	if err != nil || trials == nil {
		return nil, err
	}
	found, sampled, err := q.tryRules(c, trials)
	if err != nil || sampled == 0 {
		return nil, err
	}
	var misses []report.NearMiss
	for i := range trials {
		trial := &trials[i]
		gain := gainOverFewerRules(trials, found, i)
		switch {
		case trial.Moves == nil:
			leaveOut(found[i+1:], found[i].Found)
		case found[i].AltersFigure, trial.dropsMarks() && regroupsDigits(found[i].Examples):
		case gain > 0 && (!trial.isBold() || 10*gain >= sampled):
			offered, err := q.offer(c.Runner, trial, found[i], sampled)
			if err != nil {
				return nil, err
			}
			misses = append(misses, offered...)
		}
	}
	few.Sort(misses, func(a, b report.NearMiss) int { return cmp.Compare(b.Keys, a.Keys) })
	return misses, nil
}

func (q *Question) tryRules(c *step.Context, trials []Trial) (found []partners, sampled int64, err error) {
	if q.Report.Plan.Condition != nil {
		found, err = q.tryByReverseLookup(c.Runner, trials, q.glance.Missed)
		return found, int64(len(q.glance.Missed)), err
	}
	sample, err := q.Missed.sample(c.Runner, q.Missed.shareFor(c.Runner, len(trials)))
	if err != nil || sample == nil {
		return nil, 0, err
	}
	_, sampled = shuffle.Total(sample)
	found, err = try(c.Runner, q.Tables[spec.Right], trials, sample)
	return found, sampled, err
}

func (q *Question) nearMiss(t *Trial, found partners, sampled int64) report.NearMiss {
	all, isCounted := q.missedKeys()
	miss := report.NearMiss{Rules: t.options.Keys, PairRules: t.options.Rules, Condition: t.condition, DateOrder: t.DateOrder, Decimal: t.Decimal,
		Ignoring: q.ignoredBy(t), Keys: int64(math.Round(all * float64(countBits(found.Found)) / float64(sampled))),
		Sampled: sampled < q.Missed.Keys || !isCounted, Examples: found.Examples, Remedy: q.remedy(t)}
	if q.pairsOff() {
		miss.Keys = min(miss.Keys, q.Report.Right.Unmatched)
		miss.AtMost = true
	}
	return miss
}

// missedKeys is how many different keys found no partner. Under a condition, tasks note only their first misses.
func (q *Question) missedKeys() (count float64, isCounted bool) {
	_, noted := shuffle.Total(slices.Concat(q.Missed.Buckets...))
	rows := q.Report.Left.Unmatched - q.Report.Left.BlankKeys
	count = float64(q.Missed.Keys)
	isCounted = q.Report.Plan.Condition == nil || noted >= rows
	// Where the noted rows keep coming back to the same keys, the others will bring few new ones.
	if !isCounted && 2*q.Missed.Keys > noted {
		count *= float64(rows) / float64(noted)
	}
	return count, isCounted
}

// gainOverFewerRules counts the keys that need all the rules of trial i. Rules for single pairs must also beat those for all.
func gainOverFewerRules(trials []Trial, found []partners, i int) int64 {
	own := []partners{{Found: slices.Clone(found[i].Found)}}
	for fewer := range i {
		if trials[i].includes(&trials[fewer]) || trials[i].isForSinglePairs() && !trials[fewer].isForSinglePairs() {
			leaveOut(own, found[fewer].Found)
		}
	}
	return countBits(own[0].Found)
}

func leaveOut(from []partners, set []byte) {
	for _, p := range from {
		for at, samples := range set {
			p.Found[at] &^= samples
		}
	}
}

func countBits(set []byte) (count int64) {
	for _, b := range set {
		count += int64(bits.OnesCount8(b))
	}
	return count
}
