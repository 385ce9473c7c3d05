package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

const chainSeeds = 500

func TestChainsAgreeWithOracle(t *testing.T) {
	for seed := range uint64(chainSeeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := newChainSample(seed, 24)
			for range 2 {
				r := newRig(t)
				if c.oneIn(3) {
					r.isolate(1 << c.IntN(13))
				}
				c.choosePlan()
				r.checkChain(c, c.oneIn(4))
			}
		})
	}
}

func TestChainsInTinyMemory(t *testing.T) {
	var sortSpills, totalSpills, flushes int64
	for seed := range uint64(60) {
		// A combiner looks at its memory once for each batch of 256 rows.
		r, c := newRig(t), newChainSample(seed, []int{150, 150, 700}[seed%3])
		r.Memory = 2 << 10 << c.IntN(4)
		if seed%2 == 0 {
			r.isolate(256)
		}
		c.choosePlan()
		c.options.Strategy, c.options.SplitSize = spec.Auto, 0
		result := r.checkChain(c, seed%5 == 0)
		if result == nil {
			continue
		}
		for number, told := range result.Report.Steps {
			if told.Sort != nil {
				sortSpills += told.Sort.SpilledRecords
			}
			if told.Totals != nil {
				totalSpills += told.Totals.SpilledRecords
				flushes += repeatedFlushes(c, number, result)
			}
		}
	}
	if sortSpills == 0 || totalSpills == 0 || flushes == 0 {
		t.Errorf("sorts spilled %d records, totals spilled %d, and combiners sent %d groups again", sortSpills, totalSpills, flushes)
	}
}

// repeatedFlushes counts the records beyond what combiners that flush once can send.
func repeatedFlushes(c *chainSample, number int, result *engine.Result) int64 {
	step := &c.steps[number]
	if slices.ContainsFunc(step.choices.Totals, func(total spec.Total) bool { return total.Op == spec.Distinct }) {
		return 0
	}
	spellings, most := len(step.filtered.groups(step.choices.GroupBy, strings.Clone)), 0
	for _, split := range traceOf(result, number).Totals.Splits {
		most += split.Count * spellings
	}
	return max(result.Report.Steps[number].Totals.CombineOutputRecords-int64(most), 0)
}

func TestRandomChainsReachEveryFeature(t *testing.T) {
	reached, refusals := map[string]int{}, 0
	for seed := range uint64(chainSeeds) {
		c := newChainSample(seed, 24)
		if c.refused {
			refusals++
			continue
		}
		for number := range c.steps {
			for feature, has := range c.features(number) {
				reached[feature] += map[bool]int{true: 1}[has]
			}
		}
	}
	for feature, count := range reached {
		if count < 3 {
			t.Errorf("only %d steps have %s", count, feature)
		}
	}
	if refusals == 0 || refusals > chainSeeds/20 {
		t.Errorf("%d of %d chains are refused", refusals, chainSeeds)
	}
}

// features tells what a step has. Most count only where the step gives rows.
func (c *chainSample) features(number int) map[string]bool {
	step, isLast := &c.steps[number], number == len(c.steps)-1
	o, rows := &step.choices, step.result.rows
	someCell := func(test func(string) bool) bool { return slices.ContainsFunc(slices.Concat(rows...), test) }
	has := map[string]bool{
		"two joins before it": number == 2,
		"a table used again":  slices.Contains(c.uses[:number+1], c.uses[number+1]),
		"key order":           o.Order == spec.KeyOrder,
		"a star":              slices.Contains(o.Select, "left.*") && slices.Contains(o.Select, "right.*"),
		"swapped names":       len(o.Rename) == 2,
		"a combined match":    o.LeftCombine != nil && o.RightCombine != nil && step.counts(spec.Left).Matched > 0,
		"no header":           step.result.headerless && isLast,
		"one column":          len(step.result.names) == 1 && !isLast,
		"a blank row":         !isLast && slices.ContainsFunc(rows, func(row []string) bool { return strings.Join(row, "") == "" }),
		"quotes and breaks":   !isLast && someCell(func(cell string) bool { return strings.ContainsAny(cell, "\"\n") }),
		"many groups":         step.hasTotals() && len(rows) > 15,
		"a huge total":        o.GroupBy == nil && o.Totals != nil && someCell(func(cell string) bool { return len(cell) > 30 }),
		"several sort keys":   len(o.Sort) > 1,
	}
	around := strings.Fields("left-where right-where left-combine right-combine right-prefix rename status where group-by total sort keep left-file right-file")
	for _, option := range spec.AllOptions {
		if slices.Contains(around, option.Name) {
			has[option.Name] = option.Get(o) != nil
		}
	}
	for _, how := range joinKinds {
		has["a join of kind "+string(how)] = o.How == how
	}
	for _, match := range []spec.Match{spec.MatchAll, spec.MatchFirst, spec.MatchLast} {
		has["match "+string(match)] = o.Match == match
	}
	for _, op := range []spec.Operation{spec.Count, spec.Sum, spec.Mean, spec.Min, spec.Max, spec.Distinct} {
		has[string(op)] = slices.ContainsFunc(o.Totals, func(total spec.Total) bool { return total.Op == op })
	}
	for is := range strings.FieldsSeq("= != ~ < <= > >=") {
		has["the test "+is] = slices.ContainsFunc(slices.Concat(o.LeftWhere, o.RightWhere, o.Where), func(test spec.Test) bool { return string(test.Is) == is })
	}
	for kind := range strings.FieldsSeq("amounts instants text") {
		for _, descending := range []bool{false, true} {
			has[fmt.Sprint("a sort of blanks and ", kind, ", descending ", descending)] = slices.ContainsFunc(o.Sort, func(key spec.SortKey) bool {
				cells := step.sorted.column(key.Column)
				return key.Descending == descending && string(kindOf(cells...)) == kind && slices.Contains(cells, "")
			})
		}
	}
	for feature := range has {
		has[feature] = has[feature] && len(rows) > 0
	}
	has["an empty table"], has["an empty result so far"] = step.inputs[spec.Right].count() == 0, len(rows) == 0 && !isLast
	return has
}
