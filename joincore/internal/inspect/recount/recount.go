// Package recount finds the sums and means that count a table's row several times because a join has repeated it.
// It goes by the joins' counts and reads no row.
package recount

import (
	"fmt"
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/step/compute"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// Finding is one join that has repeated the rows which some totals add up.
type Finding struct {
	Totals, Join *plan.Node
	// between lists the steps from the totals down to the join, without those two.
	between []*plan.Node
	// columns names the totalled ones of each side that was repeated.
	columns [2][]string
	told    *report.Step
}

// Find returns nil for a node that is not totals.
func Find(finished *run.Run, node *plan.Node) (findings []*Finding) {
	planned, isTotals := node.Planned.(*totals.Step)
	if !isTotals {
		return nil
	}
	rows := node.Inputs[0].Columns
	for _, total := range planned.Plan.Totals {
		if total.Op != spec.Sum && total.Op != spec.Mean {
			continue
		}
		found, side := follow(finished, node, rows.ID(total.Column))
		if found == nil {
			continue
		}
		if at := slices.IndexFunc(findings, func(other *Finding) bool { return other.Join == found.Join }); at >= 0 {
			found = findings[at]
		} else {
			findings = append(findings, found)
		}
		if name := rows.Name(total.Column); !slices.Contains(found.columns[side], name) {
			found.columns[side] = append(found.columns[side], name)
		}
	}
	return findings
}

// follow goes back to the nearest join that repeated a column's rows. A formula of both sides' columns belongs to neither.
func follow(finished *run.Run, from *plan.Node, column table.ID) (*Finding, spec.Side) {
	f := &Finding{Totals: from}
	ids := []table.ID{column}
	for node := from.Inputs[0]; node.Step != nil && !node.Effect().Has(spec.Merges); {
		if formulas, isAdded := node.Planned.(*compute.Step); isAdded {
			ids = madeFrom(formulas, node, ids)
		}
		side := spec.Side(slices.IndexFunc(node.Inputs, func(input *plan.Node) bool { return hasAll(input, ids) }))
		if side < 0 || ids == nil {
			break
		}
		if node.Join() != nil {
			f.Join = node
			f.told = &finished.Outcome(node.Step.Stage).Report
			if f.repeats(side) && !f.isUniqueBy(side) && !f.isOnceInEachGroup(side) {
				return f, side
			}
		}
		f.between = append(f.between, node)
		node = node.Inputs[side]
	}
	return nil, 0
}

func hasAll(node *plan.Node, ids []table.ID) bool {
	places := node.Columns.Places()
	return !slices.ContainsFunc(ids, func(id table.ID) bool {
		_, isThere := places[id]
		return !isThere
	})
}

// madeFrom puts, in the place of each column that a step's formulas make, those that they take.
func madeFrom(formulas *compute.Step, node *plan.Node, ids []table.ID) (sources []table.ID) {
	taken := node.Inputs[0].Columns
	var add func(formula int)
	seen := map[int]bool{}
	add = func(formula int) {
		for _, column := range formulas.Programs[formula : formula+1].Reads() {
			switch {
			case seen[column]:
			case column >= taken.Count:
				add(column - taken.Count)
			case !taken.IsHidden(column):
				sources = append(sources, taken.ID(column))
			}
			seen[column] = true
		}
	}
	for _, id := range ids {
		if id.Role == table.Computed && id.Maker == node.Step.Stage {
			add(id.Index)
		} else {
			sources = append(sources, id)
		}
	}
	return sources
}

// repeats reports whether some row of a side is in several of the join's rows.
func (f *Finding) repeats(side spec.Side) bool {
	switch join := f.Join.Step; {
	case join.How.Filters() || join.How == spec.Compare:
		return false
	case join.Match == spec.MatchFirst || join.Match == spec.MatchLast:
		return side == spec.Right && (f.told.SharedKeys > 0 || f.told.Left.Matched > f.told.Right.Matched)
	}
	return f.told.Pairs() > f.told.Table(side).Matched
}

// isUniqueBy reports whether a later step keeps one row for each key of a side's own columns.
func (f *Finding) isUniqueBy(side spec.Side) bool {
	return slices.ContainsFunc(f.between, func(node *plan.Node) bool {
		ids := namedBy(node, spec.Left)
		return node.Step.Kind == spec.UniqueStep && ids != nil && hasAll(f.Join.Inputs[side], ids)
	})
}

func namedBy(node *plan.Node, side spec.Side) []table.ID {
	return idsOf(node.Inputs[side].Columns, node.Step.Names(side))
}

func idsOf(columns *table.Columns, refs []string) (ids []table.ID) {
	for _, ref := range refs {
		if column, err := columns.Find(ref); err == nil {
			ids = append(ids, columns.ID(column))
		}
	}
	return ids
}

func groupsOf(node *plan.Node) []table.ID { return idsOf(node.Inputs[0].Columns, node.Step.GroupBy) }

// keyOf lists a side's columns in the join's equal pairs.
func (f *Finding) keyOf(side spec.Side) []table.ID {
	var refs []string
	for _, pair := range f.Join.Join().On {
		refs = append(refs, pair.Of(side))
	}
	return idsOf(f.Join.Inputs[side].Columns, refs)
}

// totalsBefore returns the totals that gave the rows of a side, or nil.
func (f *Finding) totalsBefore(side spec.Side) *plan.Node {
	for node := f.Join.Inputs[side]; node.Step != nil && !node.Effect().Has(spec.Multiplies); node = node.Inputs[0] {
		if node.Step.Kind == spec.TotalsStep {
			return node
		}
	}
	return nil
}

// isOnceInEachGroup reports whether a row's partners differ only in columns that the totals group by.
func (f *Finding) isOnceInEachGroup(side spec.Side) bool {
	before := f.totalsBefore(side.Other())
	if before == nil {
		return false
	}
	key := f.keyOf(side.Other())
	groups := groupsOf(f.Totals)
	beside := slices.DeleteFunc(groupsOf(before), func(id table.ID) bool { return slices.Contains(key, id) })
	return len(beside) > 0 && !slices.ContainsFunc(beside, func(id table.ID) bool { return !slices.Contains(groups, id) })
}

// Sentence says what is counted again, and what to do. Only the join's counts are known, so a step that drops rows leaves a doubt.
func (f *Finding) Sentence() string {
	verb := "count"
	if slices.ContainsFunc(f.between, func(node *plan.Node) bool { return node.Join() == nil && node.Effect().Has(spec.Drops) }) {
		verb = "may count"
	}
	var text string
	var others []string
	for _, side := range spec.Sides {
		if f.columns[side] != nil {
			own, other := f.told.Table(side), f.told.Table(side.Other())
			text += fmt.Sprintf("The totals of %s %s rows of %s more than once: once for each of their partners in %s. ",
				human.List(f.columns[side]), verb, own.Name, other.Name)
			others = append(others, other.Name)
		}
	}
	return text + "If each is to count once, total " + strings.Join(others, " and ") + " by the key before the join."
}
