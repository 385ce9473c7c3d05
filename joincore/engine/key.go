package engine

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/source"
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
	pair, err := source.ObviousKey(candidates, inputs[spec.Left].As(spec.Left), inputs[spec.Right].As(spec.Right))
	if err != nil {
		return nil, p.withSteps(fault.From(err), join, inputs)
	}
	p.isGuessed[join.Stage] = true
	p.log(join.Stage).Note("Joined on %s = %s, the one obvious pair of key columns.", human.Quote(pair.Left), human.Quote(pair.Right))
	return []spec.KeyPair{pair}, nil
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
