package hint

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// Trial is other key rules for the join, with all that a run under them would settle.
type Trial struct {
	Rules []spec.Rule
	// DateOrder is the answer that such a run would have to be given, if any.
	DateOrder spec.DateOrder `json:",omitempty"`
	// DateOrders has the order of each key column, by side, under the date rule.
	DateOrders [2][]spec.DateOrder
}

// includes reports whether t has all the rules of another trial, and reads dates as that one does, if it reads them.
func (t *Trial) includes(other *Trial) bool {
	lacks := func(rule spec.Rule) bool { return !slices.Contains(t.Rules, rule) }
	return !slices.ContainsFunc(other.Rules, lacks) && (other.DateOrder == "" || other.DateOrder == t.DateOrder)
}

// remedy puts the trial in force.
func (t *Trial) remedy() fault.Remedy {
	remedy := fault.Set("Ignore that and join again", "keys", spec.JoinRules(t.Rules))
	if t.DateOrder != "" {
		remedy.Changes = append(remedy.Changes, fault.Change{Option: "date-order", Value: string(t.DateOrder)})
	}
	return remedy
}

// looseningRules lists the rules that can mend a miss, in the order in which a hint names them.
var looseningRules = []spec.Rule{spec.IgnoreCase, spec.CollapseSpace, spec.Number, spec.Date}

// trials lists the other key rules under which a key with these traits could
// find a partner, fewest rules first. Often there is none, and nothing is read again.
func (q *Question) trials(c *step.Context) ([]Trial, error) {
	inForce := Trial{Rules: slices.DeleteFunc(slices.Clone(c.Options.Keys), func(rule spec.Rule) bool { return rule == spec.Exact }),
		DateOrders: [2][]spec.DateOrder{q.Tables[spec.Left].Key.DateOrders, q.Tables[spec.Right].Key.DateOrders}}
	trials := []Trial{inForce}
	dated, err := q.dateTrials(c, inForce)
	if err != nil {
		return nil, err
	}
	trials = append(trials, dated...)
	for _, rule := range promisingRules(q.Missed.Traits, q.RightTraits) {
		if slices.Contains(inForce.Rules, rule) {
			continue
		}
		for _, trial := range trials {
			trials = append(trials, withRule(trial, rule))
		}
	}
	if !slices.Contains(c.Options.Keys, spec.Exact) {
		trials = trials[1:] // That is the join that has just run.
	}
	slices.SortStableFunc(trials, func(a, b Trial) int { return len(a.Rules) - len(b.Rules) })
	return trials, nil
}

func withRule(trial Trial, added spec.Rule) Trial {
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
func (q *Question) dateTrials(c *step.Context, inForce Trial) ([]Trial, error) {
	missed := q.Missed.Traits
	if slices.Contains(inForce.Rules, spec.Date) || !missed.Has(keys.Date) || missed.Has(keys.TimedDate) {
		return nil, nil
	}
	// The right table comes first, as it often spares reading the left one, which is often the larger.
	var evidence [2][]keys.DateEvidence
	for _, side := range []spec.Side{spec.Right, spec.Left} {
		columns, err := q.Tables[side].DateEvidence(c.Runner)
		if err != nil {
			return nil, err
		}
		evidence[side] = columns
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
	if orders, ok := q.settleOrders(evidence, c.Options.DateOrder); ok {
		trial.DateOrders = orders
		return []Trial{trial}, nil
	}
	var trials []Trial
	for _, answer := range []spec.DateOrder{spec.DayFirst, spec.MonthFirst} {
		trial.DateOrder = answer
		trial.DateOrders, _ = q.settleOrders(evidence, answer) // An answer settles every column.
		trials = append(trials, trial)
	}
	return trials, nil
}

func (q *Question) settleOrders(evidence [2][]keys.DateEvidence, asked spec.DateOrder) (orders [2][]spec.DateOrder, settled bool) {
	for side := range evidence {
		for part, seen := range evidence[side] {
			order, ok := seen.Order(q.Tables[side].AskedOrder(asked, part))
			if !ok {
				return orders, false
			}
			orders[side] = append(orders[side], order)
		}
	}
	return orders, true
}
