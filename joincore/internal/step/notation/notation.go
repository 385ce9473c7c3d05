// Package notation settles how a column writes its amounts and dates: whether
// 1.200 has a decimal point, and whether 03/02/2025 has the day first.
//
// The answer comes from all the values in the files that the column's cells came
// from. A join or a filter may have dropped the very rows that settle it.
package notation

import (
	"cmp"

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
	amounts, err := AmountEvidence(c.Runner, columns.Origins[column])
	if err != nil {
		return "", err
	}
	return DecimalFrom(c, amounts, columns, column, typed)
}

// DecimalFrom is Decimal for a column that has been surveyed.
func DecimalFrom(c *step.Context, amounts value.AmountEvidence, columns *table.Columns, column int, typed string) (spec.Decimal, error) {
	origins := columns.Origins[column]
	asked := AskedMark(c.Options.Decimal, origins)
	if _, outcome := value.ReadAmount([]byte(typed), ""); outcome == value.Unsettled {
		amounts.See([]byte(typed))
	}
	point := fault.Set("The point is the decimal mark", "decimal", string(spec.DecimalPoint))
	comma := fault.Set("The comma is the decimal mark", "decimal", string(spec.DecimalComma))
	mark, assumed, ok := amounts.Mark(asked)
	if assumed {
		c.Advise(comma, "%s was read with a decimal point, as no other value settles that. If the point marks thousands, say that the comma is the decimal mark.",
			mention(amounts.Unsettled, typed, columns.Name(column)))
	}
	if ok {
		return mark, nil
	}
	example, why := amounts.UnsettledComma, "no other value settles it"
	if amounts.Point != "" {
		example, why = amounts.Unsettled, "the column has both "+human.Quote(amounts.Point)+" and "+human.Quote(amounts.Comma)
	}
	return "", fault.New(fault.Decimal, "%s could have a decimal mark or a mark for thousands, and %s", mention(example, typed, columns.Name(column)), why).
		In(fileOf(example, typed, origins)).Try("Say which is the decimal mark.").Offer(point, comma)
}

// DateOrder settles whether a column has the day or the month first. typed is as for Decimal.
func DateOrder(c *step.Context, columns *table.Columns, column int, typed string) (spec.DateOrder, error) {
	origins := columns.Origins[column]
	seen, err := DateEvidence(c.Runner, origins)
	if err != nil {
		return "", err
	}
	if _, outcome := value.ReadInstant([]byte(typed), ""); outcome == value.Unsettled {
		seen.See([]byte(typed))
	}
	order, ok := seen.Order(AskedOrder(c.Options.DateOrder, origins))
	if ok {
		return order, nil
	}
	return "", UnsettledDates(seen, typed, columns.Name(column)).In(fileOf(seen.Unsettled, typed, origins))
}

// AskedOrder is a step's own answer on the order of dates, or else the one that came with a column's file.
func AskedOrder(own spec.DateOrder, origins []table.Origin) spec.DateOrder {
	if len(origins) == 0 {
		return own
	}
	return cmp.Or(own, origins[0].Table.DateOrder)
}

// AskedMark is AskedOrder for the decimal mark.
func AskedMark(own spec.Decimal, origins []table.Origin) spec.Decimal {
	if len(origins) == 0 {
		return spec.DecimalPoint // It is a total.
	}
	return cmp.Or(own, origins[0].Table.Decimal)
}

// mention tells a value that the user typed from one in the column.
func mention(example, typed, column string) string {
	if example == typed {
		return human.Quote(example) + " in the test on " + human.Quote(column)
	}
	return human.Quote(example) + " in column " + human.Quote(column)
}

func fileOf(example, typed string, origins []table.Origin) string {
	if example == typed || len(origins) == 0 {
		return ""
	}
	return origins[0].Table.Label
}

// DateEvidence returns what all the values of some columns say about their dates.
func DateEvidence(r *task.Runner, origins []table.Origin) (keys.DateEvidence, error) {
	seen, err := survey(r, origins, true)
	if err != nil {
		return keys.DateEvidence{}, err
	}
	return seen.Dates, nil
}

// AmountEvidence returns what all the values of some columns say about their decimal mark.
func AmountEvidence(r *task.Runner, origins []table.Origin) (value.AmountEvidence, error) {
	seen, err := survey(r, origins, false)
	if err != nil {
		return value.AmountEvidence{}, err
	}
	return seen.Amounts, nil
}

// UnsettledDates asks whether the day or the month comes first in a column. typed is as for Decimal.
func UnsettledDates(seen keys.DateEvidence, typed, column string) *fault.Error {
	why := "no other value settles it"
	if seen.DayFirst != "" {
		why = "the column has both " + human.Quote(seen.DayFirst) + " and " + human.Quote(seen.MonthFirst)
	}
	return fault.New(fault.DateOrder, "%s could have the day or the month first, and %s", mention(seen.Unsettled, typed, column), why).
		Try("Say which comes first.").
		Offer(fault.Set("Day first", "date-order", string(spec.DayFirst)), fault.Set("Month first", "date-order", string(spec.MonthFirst)))
}
