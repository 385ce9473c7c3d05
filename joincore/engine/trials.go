package engine

import (
	"slices"

	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/spec"
)

// looseningRules lists the rules that can mend a miss, in the order in which a hint names them.
var looseningRules = []spec.Rule{spec.IgnoreCase, spec.CollapseSpace, spec.Number, spec.Date}

// trials lists the other key rules under which a key with these traits could
// find a partner, fewest rules first. Often there is none, and nothing is read again.
func (r *run) trials(missed keys.Traits) ([]task.Trial, error) {
	inForce := task.Trial{Rules: slices.DeleteFunc(slices.Clone(r.options.Keys), func(rule spec.Rule) bool { return rule == spec.Exact }),
		DateOrders: [2][]spec.DateOrder{r.plan.Keys[spec.Left].DateOrders, r.plan.Keys[spec.Right].DateOrders}}
	trials := []task.Trial{inForce}
	dated, err := r.dateTrials(inForce, missed)
	if err != nil {
		return nil, err
	}
	trials = append(trials, dated...)
	for _, rule := range promisingRules(missed, r.plan.RightTraits) {
		if slices.Contains(inForce.Rules, rule) {
			continue
		}
		for _, trial := range trials {
			trials = append(trials, withRule(trial, rule))
		}
	}
	if !slices.Contains(r.options.Keys, spec.Exact) {
		trials = trials[1:] // That is the join that has just run.
	}
	slices.SortStableFunc(trials, func(a, b task.Trial) int { return len(a.Rules) - len(b.Rules) })
	return trials, nil
}

func withRule(trial task.Trial, added spec.Rule) task.Trial {
	had := trial.Rules
	trial.Rules = slices.DeleteFunc(slices.Clone(looseningRules), func(rule spec.Rule) bool { return rule != added && !slices.Contains(had, rule) })
	return trial
}

// promisingRules leaves out the rules that cannot make a missed key equal to a right one. It knows nothing of dates.
func promisingRules(missed, right keys.Traits) []spec.Rule {
	var rules []spec.Rule
	both := missed | right
	if missed.Has(keys.Lower|keys.Upper|keys.Wide) && (both.Has(keys.Wide) || both.Has(keys.Lower) && both.Has(keys.Upper)) {
		rules = append(rules, spec.IgnoreCase)
	}
	if missed.Has(keys.Space|keys.Wide) && right.Has(keys.Space|keys.Wide) && both.Has(keys.OddSpace|keys.Wide) {
		rules = append(rules, spec.CollapseSpace)
	}
	if missed.Has(keys.Number) && both&^(keys.Digit|keys.Number) != 0 {
		rules = append(rules, spec.Number)
	}
	return rules
}

// dateTrials adds the date rule, with each column's order settled as a run under
// that rule would settle it. It offers none that would throw a time of day away.
func (r *run) dateTrials(inForce task.Trial, missed keys.Traits) ([]task.Trial, error) {
	if slices.Contains(inForce.Rules, spec.Date) || !missed.Has(keys.Date) || missed.Has(keys.TimedDate) {
		return nil, nil
	}
	// The right table comes first, as it often spares reading the left one, which is often the larger.
	var evidence [2][]keys.DateEvidence
	for _, side := range []spec.Side{spec.Right, spec.Left} {
		var err error
		if evidence[side], err = r.dateEvidence(r.tables[side]); err != nil {
			return nil, err
		}
		var traits keys.Traits
		for _, seen := range evidence[side] {
			traits |= seen.Traits
		}
		allAlike := side == spec.Right && !(missed | traits).Has(keys.OddDate)
		if !traits.Has(keys.Date) || traits.Has(keys.TimedDate) || allAlike {
			return nil, nil
		}
	}
	trial := withRule(inForce, spec.Date)
	if orders, ok := settleOrders(evidence, r.options.DateOrder); ok {
		trial.DateOrders = orders
		return []task.Trial{trial}, nil
	}
	var trials []task.Trial
	for _, answer := range []spec.DateOrder{spec.DayFirst, spec.MonthFirst} {
		trial.DateOrder = answer
		trial.DateOrders, _ = settleOrders(evidence, answer) // An answer settles every column.
		trials = append(trials, trial)
	}
	return trials, nil
}

func settleOrders(evidence [2][]keys.DateEvidence, asked spec.DateOrder) (orders [2][]spec.DateOrder, settled bool) {
	for side := range evidence {
		for _, seen := range evidence[side] {
			order, ok := seen.Order(asked)
			if !ok {
				return orders, false
			}
			orders[side] = append(orders[side], order)
		}
	}
	return orders, true
}
