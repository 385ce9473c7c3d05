// Package notation settles how a column writes its amounts and dates: whether
// 1.200 has a decimal point, and whether 03/02/2025 has the day first.
//
// The answer comes from all the values in the files that the column's cells came
// from. A join or a filter may have dropped the very rows that settle it.
package notation

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Decimal settles a column's decimal mark. typed is a value that the user will compare with the column, or "".
func Decimal(c *step.Context, columns *table.Columns, column int, typed string) (spec.Decimal, error) {
	if columns.Origins[column] == nil {
		return spec.DecimalPoint, nil // It is a total.
	}
	seen, err := survey(c.Runner, columns.Origins[column], false)
	if err != nil {
		return "", err
	}
	if _, outcome := value.ReadAmount([]byte(typed), ""); outcome == value.Unsettled {
		seen.Amounts.See([]byte(typed))
	}
	point := fault.Set("The point is the decimal mark", "decimal", string(spec.DecimalPoint))
	comma := fault.Set("The comma is the decimal mark", "decimal", string(spec.DecimalComma))
	name, amounts := human.Quote(columns.Name(column)), &seen.Amounts
	mark, assumed, ok := amounts.Mark(c.Options.Decimal)
	if assumed {
		c.Advise(comma, "%s for the column %s was read with a decimal point, as no other value settles that. If the point marks thousands, say that the comma is the decimal mark.",
			human.Quote(amounts.Unsettled), name)
	}
	if ok {
		return mark, nil
	}
	example, why := amounts.UnsettledComma, "no other value settles it"
	if amounts.Point != "" {
		example, why = amounts.Unsettled, "the column has both "+human.Quote(amounts.Point)+" and "+human.Quote(amounts.Comma)
	}
	return "", fault.New(fault.Decimal, "%s for the column %s could have a decimal mark or a mark for thousands, and %s", human.Quote(example), name, why).
		In(columns.Origins[column][0].Table.Label).Try("Say which is the decimal mark.").Offer(point, comma)
}

// DateOrder settles whether a column has the day or the month first. typed is as for Decimal.
func DateOrder(c *step.Context, columns *table.Columns, column int, typed string) (spec.DateOrder, error) {
	seen, err := survey(c.Runner, columns.Origins[column], true)
	if err != nil {
		return "", err
	}
	if _, outcome := value.ReadInstant([]byte(typed), ""); outcome == value.Unsettled {
		seen.Dates.See([]byte(typed))
	}
	order, ok := seen.Dates.Order(c.Options.DateOrder)
	if ok {
		return order, nil
	}
	failure := UnsettledDates(seen.Dates, columns.Name(column))
	if origins := columns.Origins[column]; origins != nil {
		failure.In(origins[0].Table.Label)
	}
	return "", failure
}

// DateEvidence returns what all the values of some columns say about their dates.
func DateEvidence(r *task.Runner, origins []table.Origin) (keys.DateEvidence, error) {
	seen, err := survey(r, origins, true)
	if err != nil {
		return keys.DateEvidence{}, err
	}
	return seen.Dates, nil
}

// UnsettledDates asks whether the day or the month comes first in a column.
func UnsettledDates(seen keys.DateEvidence, column string) *fault.Error {
	why := "no other value settles it"
	if seen.DayFirst != "" {
		why = "the column has both " + human.Quote(seen.DayFirst) + " and " + human.Quote(seen.MonthFirst)
	}
	return fault.New(fault.DateOrder, "%s in column %s could have the day or the month first, and %s", human.Quote(seen.Unsettled), human.Quote(column), why).
		Try("Say which comes first.").
		Offer(fault.Set("Day first", "date-order", string(spec.DayFirst)), fault.Set("Month first", "date-order", string(spec.MonthFirst)))
}
