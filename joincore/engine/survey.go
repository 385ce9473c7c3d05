package engine

import (
	"cmp"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/keys"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/report"
	"mrjoin/joincore/spec"
)

func (r *run) survey(in *input) error {
	in.cut(r.defaultSplitSize(in.size), 0)
	return r.read(in, pass{template: task.Task{Op: task.Survey}, phase: report.Prepare, verb: "survey", folder: scratch})
}

// surveyWidths makes sure that a last column without a name has no value anywhere before it is dropped.
func (r *run) surveyWidths() error {
	for _, in := range r.tables {
		if !slices.ContainsFunc(in.files, func(f *inputFile) bool { return f.Layout.Unnamed > 0 }) {
			continue
		}
		if err := r.survey(in); err != nil {
			return err
		}
		width := in.Count
		for _, s := range in.splits {
			width = max(width, s.result.Read.Widest)
		}
		in.widen(width)
	}
	return nil
}

// surveyDates settles day or month first for each key column, by all of its values.
func (r *run) surveyDates() error {
	if !slices.Contains(r.options.Keys, spec.Date) {
		return nil
	}
	for side, in := range r.tables {
		if err := r.survey(in); err != nil {
			return err
		}
		key := &r.plan.Keys[side]
		var orders []spec.DateOrder
		for part, column := range key.Columns {
			var all keys.DateEvidence
			for _, s := range in.splits {
				if s.result.Dates != nil {
					seen := s.result.Dates[part]
					all = keys.DateEvidence{DayFirst: cmp.Or(all.DayFirst, seen.DayFirst),
						MonthFirst: cmp.Or(all.MonthFirst, seen.MonthFirst), Unsettled: cmp.Or(all.Unsettled, seen.Unsettled)}
				}
			}
			order, err := settleDates(all, r.options.DateOrder, in.Name(column))
			if err != nil {
				return err.In(in.File)
			}
			orders = append(orders, order)
		}
		key.DateOrders = orders
	}
	return nil
}

func settleDates(seen keys.DateEvidence, asked spec.DateOrder, column string) (spec.DateOrder, *fault.Error) {
	switch {
	case seen.DayFirst != "" && seen.MonthFirst == "":
		return spec.DayFirst, nil
	case seen.MonthFirst != "" && seen.DayFirst == "":
		return spec.MonthFirst, nil
	case seen.Unsettled == "" || asked != "":
		return asked, nil
	}
	why := "no other value settles it"
	if seen.DayFirst != "" {
		why = "the column has both " + human.Quote(seen.DayFirst) + " and " + human.Quote(seen.MonthFirst)
	}
	return "", fault.New(fault.DateOrder, "%s in column %s could have the day or the month first, and %s",
		human.Quote(seen.Unsettled), human.Quote(column), why).Try("Say which comes first.").With("--date-order dmy or --date-order mdy")
}
