package engine

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/source"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// guessKey is a plan.KeyFinder.
func (p *planning) guessKey(join *spec.Step, inputs [2]*plan.Node) ([]spec.KeyPair, error) {
	if combined := slices.Concat(join.LeftCombine, join.RightCombine); combined != nil {
		return nil, fault.New(fault.Column, "there is a combined column %s, but no key is named", human.Quote(combined[0].Name)).
			Try("Say which column of the other table it is to match.").Offer(fault.Ask("Choose the key", "on"))
	}
	candidates, err := p.suggest(join, inputs)
	if err != nil {
		return nil, err
	}
	if whole := wholeRows(join, inputs, candidates); whole != nil {
		p.log(join.Stage).Advise(fault.Ask("Choose the key", "on"), "No column is clearly the key, so whole rows were compared, "+
			"and a row that changed counts as removed and added. To see what changed in a row, name the columns that tell rows apart.")
		return whole, nil
	}
	pair, err := source.ObviousKey(candidates, inputs[spec.Left].As(spec.Left), inputs[spec.Right].As(spec.Right))
	if err != nil {
		return nil, p.withSteps(fault.From(err), join, inputs)
	}
	p.isGuessed[join.Stage] = true
	p.log(join.Stage).Note("Joined on %s = %s, the one obvious pair of key columns.", human.Quote(pair.Left), human.Quote(pair.Right))
	return []spec.KeyPair{pair}, nil
}

// wholeRows returns the key of a comparison that has no obvious one: all the columns that it would compare.
// It is nil where a choice needs a changed row to keep its partner.
func wholeRows(join *spec.Step, inputs [2]*plan.Node, candidates []report.Candidate) (all []spec.KeyPair) {
	if join.How != spec.Compare || report.Obvious(candidates) || join.Changed != "" || join.Tolerance != "" {
		return nil
	}
	columns := [2]*table.Columns{inputs[spec.Left].Columns, inputs[spec.Right].Columns}
	var leftOut [2][]bool
	for side, own := range columns {
		for column := range own.Count {
			leftOut[side] = append(leftOut[side], column < own.Margin || column >= own.Shown())
		}
		for _, ref := range join.Ignore {
			if column, err := own.Find(ref); err == nil && (spec.Side(side) == spec.Left || !columns[spec.Left].Has(ref)) {
				leftOut[side][column] = true
			}
		}
	}
	for column, partner := range table.PairByName(columns, leftOut)[spec.Left] {
		if partner >= 0 {
			all = append(all, spec.KeyPair{Left: columns[spec.Left].Ref(column), Right: columns[spec.Right].Ref(partner)})
		}
	}
	return all
}

// warnAboutKey tells of what may be wrong with the key of a join that has run.
func (p *planning) warnAboutKey(finished *run.Run, join *plan.Node) {
	stage := join.Step.Stage
	outcome := finished.Outcome(stage)
	if p.isGuessed[stage] && outcome.Report.NoMatch != nil {
		pair := join.Step.On[0]
		outcome.Advise(fault.Ask("Choose the key", "on"), "The key %s = %s was guessed, and no row matched on it. If it is the wrong one, name another.",
			human.Quote(pair.Left), human.Quote(pair.Right))
	}
	if outcome.Report.Left.Matched == 0 {
		return
	}
	for _, side := range spec.Sides {
		for _, origin := range join.Join().KeyOrigins(side) {
			for _, earlier := range finished.Fillers(join.Inputs[side], origin.Table) {
				if null := *earlier.Step.Null; null != "" {
					finished.Outcome(earlier.Step.Stage).Advise(fault.Set("Leave missing cells blank", "null", ""),
						"Missing cells got the text %s, and step %d may have taken that for a key. Blank cells would match nothing.", human.Quote(null), stage+1)
				}
			}
		}
	}
}
