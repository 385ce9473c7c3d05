package workspace

import (
	"slices"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// outline finds the columns at each point. Unless strict, it pauses a choice whose column is not there.
func (j *PlannedJoin) outline(chosen *join, left []source, rightPlace int, strict bool) {
	o := &j.Options
	if len(j.Pairs) == 0 || j.waiting || slices.ContainsFunc(j.Pairs, Pair.IsHalf) {
		return
	}
	if !strict {
		j.pauseIdleRules()
	}
	if o.How.Filters() {
		o.Select = only(o.Select, func(selector string) bool {
			side, ref, _ := spec.CutSide(selector)
			return side == spec.Left || ref == "*"
		})
	}
	// soFar gets the choices one point after another.
	soFar := o.UpTo(spec.JoinStep)
	var heading *engine.Heading
	// A point without choices has the heading of the one before, which spares a wide table the work.
	reach := func(point **engine.Heading, choices int) bool {
		if choices > 0 {
			heading, j.Fault = j.Tables[spec.Left].Join(j.Tables[spec.Right], soFar)
		}
		*point = heading
		return j.Fault == nil
	}
	fits := func(ref string) bool { return strict || heading.Index(ref) >= 0 }
	if !reach(&j.unnamed, len(j.Pairs)) {
		return
	}

	joined := j.joinedSources(left, rightPlace)
	chosen.follow(atUnnamed, j.unnamed, joined)
	o.Rename = only(chosen.Rename, func(r spec.Renaming) bool { return fits(r.From) })
	soFar.Rename = o.Rename
	if !reach(&j.Joined, len(o.Rename)) {
		return
	}

	chosen.follow(atJoined, j.Joined, joined)
	o.Where = only(chosen.Where, func(test spec.Test) bool { return fits(test.Column) })
	o.GroupBy, o.Totals = chosen.GroupBy, chosen.Totals
	if slices.ContainsFunc(totalledColumns(o), func(ref string) bool { return !fits(ref) }) {
		o.GroupBy, o.Totals = nil, nil
	}
	soFar.Where, soFar.GroupBy, soFar.Totals = o.Where, o.GroupBy, o.Totals
	if !reach(&j.Final, len(o.Where)+len(o.GroupBy)+len(o.Totals)) {
		return
	}

	j.sources = j.finalSources(joined)
	chosen.follow(atFinal, j.Final, j.sources)
	o.Sort = only(chosen.Sort, func(key spec.SortKey) bool { return fits(key.Column) })
	columns := chosen.arrangementUnder(o)
	o.Keep = columns.Keep
	if columns.Keep != nil && columns.Seen != nil {
		j.Fault = j.arrange(columns)
	}
	if j.Fault != nil {
		return
	}
	// The whole stage is planned, so that a step which has no form here is checked too.
	upToTotals := soFar.Args()
	soFar = *o
	reach(&j.given, len(soFar.Args())-len(upToTotals))
}

func totalledColumns(o *spec.Options) []string {
	refs := slices.Clone(o.GroupBy)
	for _, total := range o.Totals {
		if total.Column != "" {
			refs = append(refs, total.Column)
		}
	}
	return refs
}
