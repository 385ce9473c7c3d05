package engine

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/work/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

// survey reads a whole table and returns what each split showed. The table's own splits stay as they are.
func (r *run) survey(in *input) ([]*split, error) {
	surveyed := *in
	surveyed.cut(r.defaultSplitSize(in.size), 0)
	err := r.read(&surveyed, pass{template: task.Task{Op: task.Survey}, phase: report.Prepare, verb: "survey", folder: scratch})
	return surveyed.splits, err
}

// surveyWidths makes sure that a first or last column without a name has no value anywhere before it is left out.
func (r *run) surveyWidths() error {
	for _, in := range r.tables {
		if in.margin == 0 && !slices.ContainsFunc(in.files, func(f *inputFile) bool { return f.Layout.Unnamed > 0 }) {
			continue
		}
		splits, err := r.survey(in)
		if err != nil {
			return err
		}
		width := in.Count
		for _, s := range splits {
			width = max(width, s.result.Read.Widest)
			if s.result.Read.Rows > 0 || s.result.Read.Widest > 0 {
				in.margin = min(in.margin, s.result.Margin)
			}
		}
		in.widen(width)
	}
	return nil
}

// dateEvidence returns what all the values of each key column say about their dates.
func (r *run) dateEvidence(in *input) ([]keys.DateEvidence, error) {
	splits, err := r.survey(in)
	if err != nil {
		return nil, err
	}
	all := make([]keys.DateEvidence, len(r.plan.Keys[in.side].Columns))
	for _, s := range splits {
		for part, seen := range s.result.Dates {
			all[part].Add(seen)
		}
	}
	return all, nil
}

// surveyDates settles day or month first for each key column.
func (r *run) surveyDates() error {
	if !slices.Contains(r.options.Keys, spec.Date) {
		return nil
	}
	for side, in := range r.tables {
		evidence, err := r.dateEvidence(in)
		if err != nil {
			return err
		}
		key := &r.plan.Keys[side]
		for part, seen := range evidence {
			order, ok := seen.Order(r.options.DateOrder)
			if !ok {
				return unsettledDates(seen, in.Name(key.Columns[part])).In(in.File)
			}
			key.DateOrders = append(key.DateOrders, order)
		}
	}
	return nil
}

func unsettledDates(seen keys.DateEvidence, column string) *fault.Error {
	why := "no other value settles it"
	if seen.DayFirst != "" {
		why = "the column has both " + human.Quote(seen.DayFirst) + " and " + human.Quote(seen.MonthFirst)
	}
	return fault.New(fault.DateOrder, "%s in column %s could have the day or the month first, and %s",
		human.Quote(seen.Unsettled), human.Quote(column), why).Try("Say which comes first.").With("--date-order dmy or --date-order mdy")
}
