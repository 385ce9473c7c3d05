package recount

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step/totals"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/spec"
)

// Remedy makes one row of each key's partners before the join, under their old names, so that the later totals stay as they are.
// ok is false where those would then give other figures, or where keys do not decide the partners.
func (f *Finding) Remedy() (_ fault.Remedy, ok bool) {
	join := f.Join.Step
	if join.Condition().Kind != "" || join.ReplacesKeys() || len(join.Or) > 0 {
		return fault.Remedy{}, false
	}
	// The key is named again, as it may be a guess or go by positions.
	changed := []string{"on"}
	var before []fault.Preparation
	for _, repeated := range spec.Sides {
		if f.columns[repeated] == nil {
			continue
		}
		side := repeated.Other()
		steps, ok := f.totalling(side)
		if !ok {
			return fault.Remedy{}, false
		}
		before = append(before, steps...)
		if len(join.InputTests(side)) > 0 {
			changed = append(changed, side.String()+"-where")
		}
	}
	remedy := spec.RemedyFor("Total before the join", &spec.Options{On: f.Join.Join().On}, changed...)
	remedy.Before = before
	remedy.Step = join.Stage
	remedy.HasOwnStep = true
	return remedy, true
}

// totalling returns the steps for one side. They take over its tests.
func (f *Finding) totalling(side spec.Side) (_ []fault.Preparation, ok bool) {
	join := f.Join.Step
	later := f.Totals.Step
	columns := f.Join.Inputs[side].Columns
	places := columns.Places()
	isOwn := func(id table.ID) bool {
		_, isThere := places[id]
		return isThere
	}
	groups := f.keyOf(side)
	// A lookup of the first match adds up none of the other right rows.
	passesOver := side == spec.Right && join.Match != spec.MatchAll
	if passesOver || len(groups) < len(f.Join.Join().On) || f.totalsBefore(side) != nil {
		return nil, false
	}
	for _, id := range groupsOf(f.Totals) {
		if isOwn(id) && !slices.Contains(groups, id) {
			groups = append(groups, id)
		}
	}
	isLost := func(id table.ID) bool { return isOwn(id) && !slices.Contains(groups, id) }
	for _, node := range f.between {
		for input := range node.Inputs {
			if slices.ContainsFunc(namedBy(node, spec.Side(input)), isLost) || node.Step.Kind == spec.UniqueStep {
				return nil, false
			}
		}
	}

	first := spec.Options{Where: join.InputTests(side), BlankKeys: later.BlankKeys, DateOrder: later.DateOrder, Decimal: later.Decimal}
	for _, id := range groups {
		first.GroupBy = append(first.GroupBy, columns.Ref(places[id]))
	}
	var second spec.Options
	var totalled []table.ID
	for _, total := range f.Totals.Planned.(*totals.Step).Plan.Totals {
		id := f.Totals.Inputs[0].Columns.ID(total.Column)
		isRepeatable := total.Op == spec.Sum || total.Op == spec.Min || total.Op == spec.Max
		switch {
		case total.Op == spec.Count:
			return nil, false
		case !isOwn(id), !isLost(id) && total.Op != spec.Sum && total.Op != spec.Mean:
		case !isRepeatable || !isLost(id) || slices.Contains(totalled, id):
			return nil, false
		default:
			name := columns.Name(places[id])
			totalled = append(totalled, id)
			first.Totals = append(first.Totals, spec.Total{Op: total.Op, Column: columns.Ref(places[id])})
			second.Rename = append(second.Rename, spec.Renaming{From: string(total.Op) + "_" + name, To: name})
		}
	}
	steps := []fault.Preparation{spec.PreparationFor(side, &first)}
	if second.Rename != nil {
		steps = append(steps, spec.PreparationFor(side, &second))
	}
	return steps, true
}
