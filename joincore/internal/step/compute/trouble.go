package compute

import (
	"bytes"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/expr"
	"mrjoin/joincore/internal/expr/syntax"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/step/locate"
	"mrjoin/joincore/internal/step/notation"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Settle returns the notation with which a stopped formula can take its cell, or says why it cannot go on.
// Few columns hold a value such as 1.200, so none is surveyed until one is met.
func (s *Step) Settle(c *step.Context, stop *Stop) (found value.Notation, err error) {
	if stop.Cause < expr.UnsettledAmount {
		return found, s.explain(c, stop)
	}
	subject := notation.Subject{Dates: stop.Cause == expr.UnsettledDate}
	columns, column := s.columnOf(stop)
	switch {
	case columns == nil:
		return found, notation.AskInStep(human.Quote(string(stop.Text.Start))+" in the formula for "+human.Quote(s.additions[stop.Program].Name), subject)
	case subject.Dates:
		found.DateOrder, err = notation.DateOrder(c, columns, column)
	default:
		found.Decimal, err = notation.Decimal(c, columns, column)
	}
	if err == nil && found == (value.Notation{}) {
		err = notation.AskInStep(human.Quote(string(stop.Text.Start))+" in column "+human.Quote(columns.Name(column)), subject)
	}
	return found, err
}

// columnOf returns the column to blame. It has no columns if that is none of those that the step takes.
func (s *Step) columnOf(stop *Stop) (*table.Columns, int) {
	if stop.Input < 0 || s.Programs[stop.Program].Inputs[stop.Input].Column >= s.taken.Count {
		return nil, 0
	}
	return s.taken, s.Programs[stop.Program].Inputs[stop.Input].Column
}

// problem says why one of the formulas has no value for a row.
func (s *Step) problem(number int, stop *Stop) string {
	formula, program := s.additions[number].Formula, &s.Programs[number]
	part := human.Clip(formula[stop.At.Start:stop.At.End], 60)
	subject := human.Quote(string(stop.Text.Start)) + " from " + part
	if stop.Input >= 0 {
		subject = human.Quote(string(stop.Text.Start)) + " in the column " + human.Quote(program.Inputs[stop.Input].Name)
	}
	switch stop.Cause {
	case expr.NoAmount:
		return subject + " is not an amount"
	case expr.NoDate:
		return subject + " is not a date"
	case expr.NoTruth:
		return subject + " is neither true nor false"
	case expr.ZeroDivisor:
		return part + " divides by zero"
	case expr.TwoCurrencies:
		return part + " mixes amounts in " + string(stop.Text.Start)
	case expr.TooLong:
		return part + " makes a text of over " + human.Count(expr.MaxText, "character") + ", or a number of over 1,000 digits"
	case expr.OutOfRange:
		return part + " has a count or a date that is out of range"
	}
	return subject + " can be read in two ways"
}

func (s *Step) explain(c *step.Context, stop *Stop) error {
	addition, program := s.additions[stop.Program], &s.Programs[stop.Program]
	place := stop.Place
	if columns, column := s.columnOf(stop); place.Line == 0 && columns != nil {
		var err error
		if place, err = locate.First(c.Runner, columns.Origins[column], stop.Cells[stop.Input], nil); err != nil {
			return err
		}
	}
	problem := s.problem(stop.Program, stop)
	if stop.Line == 0 && len(stop.Cells) > 1 {
		problem += " (in a row where " + cellsInWords(program, stop) + ")"
	}
	failure := fault.New(fault.Value, "%s, so the formula for %s has no value", problem, human.Quote(addition.Name)).In(place.File).At(place.Line)
	if stop.Cause == expr.TwoCurrencies {
		return failure.Try("Convert one of them first, by multiplying it with its rate.")
	}
	rescued := slices.Clone(s.additions)
	rescued[stop.Program].Formula = rescuing(addition.Formula)
	leaveBlank := spec.RemedyFor("Leave such cells blank", &spec.Options{Add: rescued}, "add")
	const advice = "Mend such cells, or wrap the formula in IFERROR to leave its cell blank in such rows."
	asBlank, canBeBlank := stop.Text.AsBlank(c.Options)
	switch isCell := stop.Input >= 0 && stop.Cause <= expr.NoTruth; {
	case isCell && canBeBlank && meansNothing(stop.Text.Start):
		return failure.Try("If that stands for no value, count it as blank. The rest of the formula then still counts.").Offer(asBlank, leaveBlank)
	case isCell && stop.Cause == expr.NoAmount && expr.IsDate(stop.Text.Start):
		return failure.Try("If the column holds dates, count the days between two with DAYS(end, start). If not, mend the cell.")
	}
	return failure.Try(advice).Offer(leaveBlank)
}

func meansNothing(text []byte) bool {
	text = bytes.TrimSpace(text)
	return keys.HoldsPlaceholder(text) || len(bytes.Trim(text, "-–—.?")) == 0
}

func cellsInWords(program *expr.Program, stop *Stop) string {
	const shown = 4
	var cells []string
	for i, cell := range stop.Cells[:min(len(stop.Cells), shown)] {
		cells = append(cells, human.Clip(program.Inputs[i].Name, 40)+" is "+human.Quote(string(cell.Start)))
	}
	return strings.Join(cells, " and ")
}

// rescuing keeps to the formula's own separator.
func rescuing(formula string) string {
	formula = strings.TrimPrefix(strings.TrimSpace(formula), "=")
	withComma := "IFERROR(" + formula + `, "")`
	if _, mistake := syntax.Parse(withComma); mistake == nil {
		return withComma
	}
	return "IFERROR(" + formula + `; "")`
}
