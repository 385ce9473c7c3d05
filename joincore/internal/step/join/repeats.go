package join

import (
	"fmt"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// warnAboutRepeats tells of left rows that became several, and returns how many rows that added.
func warnAboutRepeats(log *remark.Log, told *report.Step, found *findings, key *keys.Spec) (extra int64) {
	how, pairs := told.Plan.How, told.JoinedRows
	if how.Filters() || how == spec.RightJoin {
		return 0
	}
	for _, side := range spec.Sides {
		if how.KeepsUnmatched(side) {
			pairs -= told.Table(side).Unmatched
		}
	}
	if pairs <= told.Left.Matched {
		return 0
	}
	arePayments := slices.ContainsFunc(key.Forms, func(form keys.Form) bool { return form.Has(spec.Amount) })
	cause, better, remedies := adviceOnRepeats(told, found.tally.MostPartners, arePayments)
	advice := "For one result row each, use only the first match."
	if better != "" {
		advice = better + " Or, for one result row each, use only the first match."
	}
	text := fmt.Sprintf("%s became %s, because %s. %s", human.Count(told.Left.Matched, "matched left row"), human.Count(pairs, "row"), cause, advice)
	log.Warnings = append(log.Warnings, fault.Warning{Text: text, Remedies: append(remedies, firstMatchOnly)})
	return pairs - told.Left.Matched
}

// adviceOnRepeats gives the cause, and what may suit better than the first match.
func adviceOnRepeats(told *report.Step, worst report.KeyCount, arePayments bool) (cause, better string, remedies []fault.Remedy) {
	condition := told.Plan.Condition
	cause = fmt.Sprintf("keys repeat in %s: %s is on %s there", told.Right.Name, human.Quote(keys.Show(worst.Key)), human.Count(worst.Right, "row"))
	if condition != nil && condition.Kind == spec.InRange {
		cause = "ranges overlap in " + told.Right.Name
	}
	switch {
	case condition != nil && condition.Kind == spec.InRange && !condition.ExcludeHigh:
		return cause, "If one ends just where the next starts, leave the upper ends out.", []fault.Remedy{fault.Set("Leave the upper ends out", "exclude-high", "true")}
	case arePayments:
		return cause, "If each row is to have its own partner, as in bank against ledger, pair them off.", []fault.Remedy{fault.Set("Pair the rows off", "match", string(spec.MatchOnce))}
	case condition != nil:
		return cause, "If another column tells those rows apart, add it to the key.", nil
	}
	return cause, "", nil
}
