package engine

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/inspect/recount"
	"mrjoin/joincore/internal/inspect/reshape"
	"mrjoin/joincore/internal/plan"
	"mrjoin/joincore/internal/run"
	"mrjoin/joincore/internal/step/input"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/spec"
)

// offerSteps tells of a step that a table should take before a join that has run.
func (p *planning) offerSteps(finished *run.Run, join *plan.Node) error {
	if join.Step.Or != nil {
		return nil // Its trials know only one key.
	}
	stage := join.Step.Stage
	outcome := finished.Outcome(stage)
	asked := reshape.Join{Step: join.Step, Tables: finished.Joins[stage].Tables, Told: &outcome.Report,
		Input: func(side spec.Side) (*plan.Node, error) { return finished.FromStored(join.Inputs[side]) },
		Fits:  func(remedy fault.Remedy) bool { return p.fits(finished.Root, remedy) }}
	offer, err := p.findOffer(&asked)
	switch {
	case offer == nil:
	case offer.Loss != "":
		outcome.Advise(offer.Remedy, "%s %s", offer.Sentence(), offer.Loss)
	default:
		outcome.Report.NearMisses = slices.Insert(outcome.Report.NearMisses, 0, offer.NearMiss)
	}
	return err
}

// withSteps adds such a step to the fault of a join that has no obvious key. Tables that other steps would have to make first get none.
func (p *planning) withSteps(failure *fault.Error, join *spec.Step, inputs [2]*plan.Node) error {
	asked := reshape.Join{Step: join, Fits: func(fault.Remedy) bool { return true },
		Input: func(side spec.Side) (*plan.Node, error) { return inputs[side], nil }}
	for side, node := range inputs {
		if node.Table == nil || p.headsOnly {
			return failure
		}
		asked.Tables[side] = input.Source{Table: node.Table}.Under(input.Plan{}, node.Columns)
	}
	offer, err := p.findOffer(&asked)
	if err != nil {
		return err
	}
	if offer != nil {
		failure.Advice += " " + offer.Sentence()
		failure.Remedies = slices.Insert(failure.Remedies, 0, offer.Remedy)
	}
	return failure
}

func (p *planning) findOffer(asked *reshape.Join) (*reshape.Offer, error) {
	runner, done := p.runner.Within("reshape").InStage(asked.Step.Stage).Aside()
	defer done()
	defer runner.Remove(task.Everything)
	offer := asked.Find(runner)
	return offer, runner.Ctx.Err()
}

// fits reports whether the job's other steps still find their columns after a remedy.
func (p *planning) fits(root *plan.Node, remedy fault.Remedy) bool {
	return p.planAfter(root, remedy) != nil
}

// planAfter is nil if the job would not go on after a remedy.
func (p *planning) planAfter(root *plan.Node, remedy fault.Remedy) *plan.Node {
	options := settledOptions(p.job, root)
	if options.Apply(remedy) != nil {
		return nil
	}
	tree, err := options.Tree()
	if err == nil {
		tree, err = tree.Resolved()
	}
	if err != nil {
		return nil
	}
	after, _ := plan.New(&tree.Branch, p.tables(), plan.NoKey)
	return after
}

// warnAboutTotals tells of those that count a row several times. A remedy must leave the result its columns.
func (p *planning) warnAboutTotals(finished *run.Run) {
	for node := range finished.Root.All() {
		if node.Step == nil || finished.IsEarlier(node) {
			continue
		}
		for _, found := range recount.Find(finished, node) {
			warning := fault.Warning{Text: found.Sentence()}
			if remedy, ok := found.Remedy(); ok {
				if after := p.planAfter(finished.Root, remedy); after != nil && slices.Equal(shownNames(after), shownNames(finished.Root)) {
					warning.Remedies = []fault.Remedy{remedy}
				}
			}
			log := &finished.Outcome(node.Step.Stage).Log
			log.Warnings = append(log.Warnings, warning)
		}
	}
}

func shownNames(node *plan.Node) []string { return node.Columns.Pick(node.Shown()).Names }
