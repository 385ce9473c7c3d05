package totals

import (
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/spec"
)

// Stop is the first cell that a combiner could not add. It is no fault of the task, as
// only the first in the order of the rows is reported, whichever task ends first.
type Stop struct {
	// Total indexes Plan.Totals.
	Total int
	// Start is how the cell begins, and Size is its length.
	Start []byte
	Size  int
	// Unsettled says that it is an amount, but that its column's decimal mark must be settled first.
	Unsettled bool
}

func (s *Stop) Error() string { return "a total cannot take " + human.Quote(string(s.Start)) }

func newStop(total int, text []byte, unsettled bool) *Stop {
	const enoughToFind = 512
	return &Stop{Total: total, Start: slices.Clone(text[:min(len(text), enoughToFind)]), Size: len(text), Unsettled: unsettled}
}

// explain names the text that stopped a total, and where it stands in the user's files.
func explain(c *step.Context, stop *Stop, op spec.Operation, columns *table.Columns, column int) error {
	text := string(stop.Start)
	failure := fault.New(fault.Value, "%s in the column %s is not an amount, so the column has no %s", human.Quote(text), human.Quote(columns.Name(column)), op)
	if text == *c.Options.Null {
		return failure.Try("That is the text for missing cells. Leave them blank, and they are passed over.").
			Offer(fault.Set("Leave missing cells blank", "null", ""))
	}
	failure.Try("Mend or empty such cells, or leave their rows out.")
	if len(text) == stop.Size {
		leaveOut := fault.Remedy{Label: "Leave those rows out"}
		for _, test := range append(slices.Clone(c.Options.Where), spec.Test{Column: columns.Ref(column), Is: spec.NotEqual, Value: text}) {
			leaveOut.Changes = append(leaveOut.Changes, fault.Change{Option: "where", Value: test.String()})
		}
		failure.Offer(leaveOut)
	}
	return notation.Locate(c, failure, columns.Origins[column], stop.Start, stop.Size)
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
