package notation

import (
	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
)

// ShowCurrencies is for those who must tell a column's currencies apart. If number formats show some, it needs a twin.
func ShowCurrencies(columns *table.Columns, column int) error {
	if columns.TwinOf(column) != 0 || columns.ShownCurrencies(column) == nil {
		return nil
	}
	c := NewColumn(columns, column)
	failure := fault.New(fault.Value, "the column %s has currencies that only its number format shows", human.Quote(c.name)).
		Try("Save the sheet as CSV, with its currencies.")
	if c.originsHaveTwins() {
		return failure
	}
	return &Mixed{column: c, fault: failure}
}

// ShowOwnCurrencies is ShowCurrencies for a column that meets no other. Then one currency among numbers alone can stay unseen.
func ShowOwnCurrencies(columns *table.Columns, column int) error {
	if len(columns.ShownCurrencies(column)) == 1 && !columns.KindsOf(column).Has(kind.Text) {
		return nil
	}
	return ShowCurrencies(columns, column)
}
