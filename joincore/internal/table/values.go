package table

import (
	"slices"

	"mrjoin/joincore/internal/format/numfmt"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// KindsOf returns the kinds of the cells that a column may have. Totals, and what a join works out, have none.
func (c *Columns) KindsOf(column int) kind.Set {
	kinds := c.ID(column).Kinds
	for _, origin := range c.Origins[column] {
		if origin.IsPart {
			return kinds | kind.Text
		}
		for _, file := range origin.Table.Files {
			kinds |= file.KindsOf(origin.Column)
		}
	}
	return kinds
}

// IsVaried reports whether a column's equal values may be spelled differently, as 10.50 and 10.5 are.
// If not, comparing their text is enough, and far quicker.
func (c *Columns) IsVaried(column int) bool {
	return c.KindsOf(column) == kind.Truth || c.ID(column).Kinds.Has(kind.Number) ||
		slices.ContainsFunc(c.Origins[column], func(origin Origin) bool { return origin.Table.TypeOf(origin.Column).Varied })
}

// IsCut reports whether a step has made a column's text from other text, so that no file may have its values.
func (c *Columns) IsCut(column int) bool {
	return c.ID(column).Role != Combined && slices.ContainsFunc(c.Origins[column], func(origin Origin) bool { return origin.IsPart })
}

// MarkDates records that a column's text is dates.
func (t *Table) MarkDates(column int) { t.dateColumns = append(t.dateColumns, column) }

// HoldsDates reports whether a column has cells of one that was marked so.
func (c *Columns) HoldsDates(column int) bool {
	isMarked := func(origin Origin) bool { return slices.Contains(origin.Table.dateColumns, origin.Column) }
	return c.ID(column).Kinds == 0 && slices.ContainsFunc(c.Origins[column], isMarked)
}

// ValueRules returns the key rules under which cells compare by value. They are nil unless all the cells are of one kind.
func ValueRules(kinds kind.Set) []spec.Rule {
	switch {
	case kinds == kind.Number:
		return []spec.Rule{spec.Number}
	case kinds == kind.Truth:
		return []spec.Rule{spec.IgnoreCase}
	case kinds.IsOnly(kind.Date | kind.Timestamp), kinds == kind.Time:
		return []spec.Rule{spec.Instant}
	}
	return nil
}

// ShownCurrencies lists those that a column's cells show by their number format, and not in their text.
func (c *Columns) ShownCurrencies(column int) (all value.Currencies) {
	for _, origin := range c.Origins[column] {
		if origin.IsPart {
			return nil
		}
		for _, file := range origin.Table.Files {
			for _, currency := range file.currenciesOf(origin.Column) {
				all.Add(currency)
			}
		}
	}
	slices.Sort(all)
	return all
}

// currenciesOf goes by the number of a style. A built-in format shows the currency of whichever computer opens it, and so names none.
func (f *File) currenciesOf(column int) (byStyle map[int]value.Currency) {
	if f.Styles == nil {
		return nil
	}
	for _, use := range f.Styles[column] {
		if use.Kind != kind.Number || use.BuiltIn != 0 || use.Code == "" {
			continue
		}
		money, _ := value.ReadMoney([]byte("1 "+numfmt.Parse(use.Code).Marks()), spec.DecimalPoint)
		if money.Currency == 0 {
			continue
		}
		if byStyle == nil {
			byStyle = map[int]value.Currency{}
		}
		byStyle[use.Number] = money.Currency
	}
	return byStyle
}
