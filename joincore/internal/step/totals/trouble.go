package totals

import (
	"slices"
	"strings"
	"unicode"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Stop is the first cell that a combiner could not add. It is no fault of the task, as
// only the first in the order of the rows is reported, whichever task ends first.
type Stop struct {
	// Total indexes Plan.Totals.
	Total int
	locate.Excerpt
	// Unsettled says that it is an amount, but that its column's decimal mark must be settled first.
	Unsettled bool
}

func (s *Stop) Error() string { return "a total cannot take " + human.Quote(string(s.Start)) }

// explain names the text that stopped a total, and where it stands in the user's files.
func (s *Step) explain(c *step.Context, stop *Stop) error {
	columns, total, text := s.Mappers.Columns(), s.plan.Totals[stop.Total], string(stop.Start)
	failure := fault.New(fault.Value, "%s in the column %s is not an amount, so the column has no %s",
		human.Quote(text), human.Quote(columns.Name(total.Column)), total.Op)
	place, err := locate.First(c.Runner, columns.Origins[total.Column], stop.Excerpt, s.Mappers.TestsOn)
	if err != nil {
		return err
	}
	if text == *c.Options.Null {
		return failure.Try("That is the text for missing cells. Leave them blank, and they are passed over.").
			Offer(fault.Set("Leave missing cells blank", "null", ""))
	}
	failure = failure.In(place.File).At(place.Line)
	if _, outcome := value.ReadInstant(stop.Start, spec.DayFirst); outcome == value.Read {
		return failure.Try("Totals take no dates. To see the earliest or the latest, sort by that column instead.")
	}
	failure = failure.Try("Mend or empty such cells, or leave their rows out of all the totals.")
	// A test must hold the whole text, and be fit to be typed.
	if len(text) < stop.Size || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return failure
	}
	leaveOut := fault.Remedy{Label: "Leave those rows out"}
	for _, test := range append(slices.Clone(c.Options.Where), spec.Test{Column: total.ref, Is: spec.NotEqual, Value: text}) {
		leaveOut.Changes = append(leaveOut.Changes, fault.Change{Option: "where", Value: test.String()})
	}
	return failure.Offer(leaveOut)
}

// currencies holds the first two different currencies that a column's amounts name.
type currencies []string

func (c *currencies) note(currency []byte) {
	if len(currency) > 0 && (len(*c) == 0 || len(*c) == 1 && (*c)[0] != string(currency)) {
		*c = append(*c, string(currency))
	}
}

func (s *Step) warnOfCurrencies(log *remark.Log, plan *Plan, partials []*Partial) {
	var warned []int
	for i, total := range plan.Totals {
		var seen currencies
		for _, partial := range partials {
			for _, currency := range partial.Currencies[i] {
				seen.note([]byte(currency))
			}
		}
		if len(seen) > 1 && !slices.Contains(warned, total.Column) {
			warned = append(warned, total.Column)
			log.Warn("The column %s has amounts in %s and in %s. Totals take only their numbers, so they are right only if no group has both.",
				human.Quote(s.Mappers.Columns().Name(total.Column)), human.Quote(seen[0]), human.Quote(seen[1]))
		}
	}
}
