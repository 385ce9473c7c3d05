package balance

import (
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

// WarnAboutGap tells of pairs whose amounts differ, as where a pass on a reference has matched a part payment. They are not among the outstanding.
func WarnAboutGap(log *remark.Log, told *report.Step) {
	lefts, rights := told.Left.Amounts, told.Right.Amounts
	if told.Passes == nil || len(lefts) != len(rights) {
		return
	}
	for i, left := range lefts {
		gap := value.ParsePlain([]byte(left.Matched)).Minus(value.ParsePlain([]byte(rights[i].Matched)))
		if gap.Sign() == 0 || left.Currency != rights[i].Currency {
			continue
		}
		more := "more"
		if gap.Sign() < 0 {
			more = "less"
			gap = gap.Negated()
		}
		log.Warn("The matched rows of %s come to %s %s than those of %s, so some pairs differ in their amounts, as part payments do. "+
			"That is not counted as outstanding. To find them, compare %s with %s in the result.",
			told.Left.Name, gap.Append(nil), more, told.Right.Name, human.Quote(left.Column), human.Quote(rights[i].Column))
	}
}
