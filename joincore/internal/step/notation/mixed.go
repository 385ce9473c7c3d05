package notation

import (
	"cmp"
	"slices"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/value"
)

// Mixed is the step.Discovery that a column's cells need twins to be read right.
type Mixed struct {
	column *Column
	needs  []need
	fault  *fault.Error
}

func (m *Mixed) Error() string { return m.fault.Error() }

func (m *Mixed) Unwrap() error { return m.fault }

// Record has each file respell the column in its own notation.
func (m *Mixed) Record() {
	for _, origin := range m.column.origins {
		origin.Table.AddTwin(origin.Column)
	}
	for _, n := range m.needs {
		for _, piece := range n.origin.Table.Files {
			if twin := piece.TwinOf(n.origin.Column); piece.Position == n.Position {
				twin.Notation = n.over(twin.Notation)
			}
		}
	}
}

// over returns a notation with what the need settles in it.
func (n *need) over(other value.Notation) value.Notation {
	other.Decimal = cmp.Or(n.notation.Decimal, other.Decimal)
	other.DateOrder = cmp.Or(n.notation.DateOrder, other.DateOrder)
	other.Ends = cmp.Or(n.notation.Ends, other.Ends)
	return other
}

// isMet reports whether the column's twin has the need's notation.
func (n *need) isMet() bool {
	twin := n.TwinOf(n.origin.Column)
	return twin != nil && n.over(twin.Notation) == twin.Notation
}

// share returns the one notation that meets all needs. Where they differ, the column's twin needs none.
func (c *Column) share(needs []need, trouble fault.Kind) (value.Notation, error) {
	if len(needs) == 0 {
		return unsettled, nil
	}
	if !slices.ContainsFunc(needs, func(n need) bool { return n.notation != needs[0].notation }) {
		return needs[0].notation, nil
	}
	ofText := slices.DeleteFunc(slices.Clone(needs), func(n need) bool { return n.file == nil })
	areMet := !slices.ContainsFunc(ofText, func(n need) bool { return !n.isMet() })
	if areMet && c.hasTwin {
		return unsettled, nil
	}
	failure := fault.New(trouble, "the cells of the column %s come from files that write such values differently", human.Quote(c.name)).
		Try("Save the files alike, or join each by itself.")
	isCombined := slices.ContainsFunc(c.origins, func(origin table.Origin) bool { return origin.IsPart })
	if isCombined || areMet && c.originsHaveTwins() {
		return unsettled, failure
	}
	return unsettled, &Mixed{c, ofText, failure}
}

// originsHaveTwins is true where starting again would change nothing.
func (c *Column) originsHaveTwins() bool {
	return !slices.ContainsFunc(c.origins, func(origin table.Origin) bool { return origin.Table.TwinOf(origin.Column) == 0 })
}
