package totals

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/report"
)

// Stop is the first cell that a combiner could not add. It is no fault of the task, as
// only the first in the order of the rows is reported, whichever task ends first.
type Stop struct {
	// Total indexes Plan.Totals.
	Total int
	locate.Excerpt
	// Unsettled says that it is a value, but that its column's notation must be settled first.
	Unsettled bool
}

func (s *Stop) Error() string { return "a total cannot take " + human.Quote(string(s.Start)) }

// explain names the text that stopped a total, and where it stands in the user's files.
func (r *run) explain(stop *Stop) error {
	columns, total, text := r.rows, r.plan.Totals[stop.Total], string(stop.Start)
	failure := fault.New(fault.Value, "%s in the column %s is not an amount, so the column has no %s",
		human.Quote(text), human.Quote(columns.Name(total.Column)), total.Op)
	if total.FirstDate != "" {
		failure = fault.New(fault.Value, "%s in the column %s is not a date, as %s is, so the column has no %s",
			human.Quote(text), human.Quote(columns.Name(total.Column)), human.Quote(total.FirstDate), total.Op)
	}
	place, err := locate.First(r.Runner, columns.Origins[total.Column], stop.Excerpt, r.mappers.TestsOn)
	if err != nil {
		return err
	}
	if stage, isFilled := r.mappers.FilledBy(text); isFilled {
		remedy := fault.Set("Leave missing cells blank", "null", "")
		remedy.Step = stage
		remedy.HasOwnStep = true
		return failure.Try("That is the text for missing cells. Leave them blank, and they are passed over.").Offer(remedy)
	}
	failure = failure.In(place.File).At(place.Line)
	if isDate(stop.Start) {
		return failure.Try("Dates cannot be added up. Take their min or their max for the earliest or the latest.")
	}
	if value.FitOf(stop.Start).Has(report.Times) {
		return failure.Try("Totals take no times or durations. Save them as numbers, such as 7.5 for hours, to add them up.")
	}
	failure = failure.Try("Mend or empty such cells, or count that text as blank. Its rows then stay in the other totals.")
	if remedy, ok := stop.AsBlank(r.Options); ok {
		return failure.Offer(remedy)
	}
	return failure
}
