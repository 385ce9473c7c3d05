package balance

import (
	"slices"
	"strings"

	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

// WarnAboutGap tells of pairs whose amounts differ, as where a pass on a reference has matched a part payment. They are not among the outstanding.
func WarnAboutGap(log *remark.Log, told *report.Step) {
	var currencies []string
	for _, sums := range told.Left.Amounts {
		if told.Passes != nil && !slices.Contains(currencies, sums.Currency) {
			currencies = append(currencies, sums.Currency)
		}
	}
	for _, currency := range currencies {
		isOther := func(sums report.AmountSums) bool { return sums.Currency != currency }
		rights := slices.DeleteFunc(slices.Clone(told.Right.Amounts), isOther)
		gap := leastGap(slices.Concat(slices.DeleteFunc(slices.Clone(told.Left.Amounts), isOther), rights))
		if len(rights) > 0 && gap.Sign() != 0 {
			log.Warn("The matched amounts of the two tables differ by %s, so some pairs do, as part payments would. "+
				"That is not counted as outstanding. To find them, compare each row's amount with its %s in the result.",
				strings.TrimSpace(string(gap.Append(nil))+" "+currency), human.Quote(rights[0].Column))
		}
	}
}

// leastGap is what is left of the matched sums if each may count either way, as Paid out and Paid in do.
func leastGap(all []report.AmountSums) value.Amount {
	const mostColumns = 8
	if len(all) > mostColumns {
		return value.Amount{}
	}
	gaps := []value.Amount{{}}
	for _, sums := range all {
		matched := value.ParsePlain([]byte(sums.Matched))
		for i, gap := range slices.Clone(gaps) {
			gaps[i] = gap.Add(matched)
			gaps = append(gaps, gap.Minus(matched))
		}
	}
	// Each gap is there with both signs.
	return slices.MinFunc(slices.DeleteFunc(gaps, func(gap value.Amount) bool { return gap.Sign() < 0 }), value.Amount.Compare)
}
