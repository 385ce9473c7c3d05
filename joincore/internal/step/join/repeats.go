package join

import (
	"fmt"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/join/hint"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/spec"
)

// warnAboutRepeats tells of left rows that became several.
func warnAboutRepeats(r *run, found *findings) error {
	told := &r.Report
	if told.Plan.How.Filters() || told.Plan.How == spec.RightJoin || told.Pairs() <= told.Left.Matched {
		return nil
	}
	worst := found.tally.MostPartners
	cause := fmt.Sprintf("keys repeat in %s: %s is on %s there",
		told.Right.Name, human.Quote(keys.Show(worst.Key)), human.Count(worst.Right, "row"))
	switch kind := r.step.options.Condition().Kind; {
	case kind == spec.InRange:
		cause = "ranges overlap in " + told.Right.Name
	case kind == spec.NearestPlace && worst.Right == 0:
		cause = "some places of " + told.Right.Name + " are equally near"
	}
	advice, remedies, err := adviceOnRepeats(r)
	told.ExtraRows = told.Pairs() - told.Left.Matched
	told.OneEach = remedies
	if remedies == nil {
		advice += " If every partner is meant, keep them all."
		remedies = []fault.Remedy{fault.Set("Keep every match", "match", string(spec.MatchAll))}
	}
	text := fmt.Sprintf("%s became %s, because %s. %s",
		human.Count(told.Left.Matched, "matched left row"), human.Count(told.Pairs(), "row"), cause, advice)
	r.Warnings = append(r.Warnings, fault.Warning{Text: text, Remedies: remedies})
	return err
}

// adviceOnRepeats says how each left row could get just its own partner. There is no remedy where only the user can tell which that is.
func adviceOnRepeats(r *run) (advice string, _ []fault.Remedy, _ error) {
	const addColumn = "If another column tells those rows apart, add it to the key."
	options := r.step.options
	if rule := r.plan.Rule(); r.IsTrial && r.turn == nil || !rule.SupportsReverseLookup() {
		return addColumn, nil, nil
	}
	question := hint.Question{Options: options, Report: &r.Report, Tables: r.turn.forHints(r.tables)}
	repeats, err := question.Repeats(r.Runner)
	isDated := repeats.Dates != spec.KeyPair{} && options.Order != spec.KeyOrder && options.Format != spec.Hadoop
	firstMatchOnly := fault.Set("Use the first match only", "match", string(spec.MatchFirst))
	switch {
	case repeats.RangesTouch && !options.ExcludeHigh:
		return "One ends just where another starts, so leave the upper ends out. A value at the very top then has no partner.",
			[]fault.Remedy{fault.Set("Leave the upper ends out", "exclude-high", "true")}, err
	case slices.ContainsFunc(r.tables[spec.Left].Key.Forms, func(form keys.Form) bool { return form.Has(spec.Amount) }):
		advice = "If each row is to have its own partner, as in bank against ledger, pair them off."
		if r.turn != nil {
			return advice + " That holds for all passes, so a row that several pay in parts would keep just one of them.", nil, err
		}
		remedies := []fault.Remedy{r.step.pairingOff(repeats.Dates, isDated)}
		if repeats.Agree {
			return advice + " Or, for one result row each, use only the first match.", append(remedies, firstMatchOnly), err
		}
		return advice, remedies, err
	case repeats.Agree && r.turn != nil:
		// The first match would hold for the other passes too, whose rows may differ.
		remedy := spec.RemedyFor("Leave the copies out", &spec.Options{On: r.step.On}, "on")
		remedy.Before = []fault.Preparation{spec.PreparationFor(spec.Right, &spec.Options{Unique: []string{"*"}})}
		return "Those rows are the same. For one result row each, leave the copies out before the join.", []fault.Remedy{remedy}, err
	case repeats.Agree:
		return "Those rows are the same. For one result row each, use only the first match.", []fault.Remedy{firstMatchOnly}, err
	case isDated:
		advice, remedies := r.step.adviceByDate(&repeats)
		return advice, remedies, err
	case repeats.Differ:
		return "Those rows differ, so no one of them can be picked for you. " + addColumn, nil, err
	}
	return addColumn, nil, err
}

// pairingOff lets the dates decide among equal amounts. Without a limit, that makes just as many pairs.
func (s *Step) pairingOff(dates spec.KeyPair, isDated bool) fault.Remedy {
	changed := []string{"match"}
	if isDated {
		changed = []string{"on", "nearest", "direction", "match"}
	}
	once := &spec.Options{On: s.On, Nearest: dates, Direction: spec.Either, Match: spec.MatchOnce}
	return spec.RemedyFor("Pair the rows off", once, changed...)
}

// adviceByDate names the key again, as a join that has a condition guesses none.
func (s *Step) adviceByDate(repeats *hint.Repeats) (advice string, remedies []fault.Remedy) {
	dated := &spec.Options{On: s.On, Nearest: repeats.Dates, Between: repeats.Period}
	if repeats.Period != (spec.Range{}) {
		remedies = append(remedies, spec.RemedyFor("Take the period that holds the date", dated, "on", "between"))
	}
	return fmt.Sprintf("Those rows differ by %s. For the one in force on each %s, take the latest on or before it. "+
			"A left row for which none was in force then has no partner.", human.Quote(repeats.Dates.Right), human.Quote(repeats.Dates.Left)),
		append(remedies, spec.RemedyFor("Take the one in force on the date", dated, "on", "nearest"))
}
