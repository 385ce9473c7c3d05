package tidy

import (
	"slices"

	"mrjoin/internal/few"
)

// outline reads a table as a pivot table's compact form, in which a group's name and its sums stand above its rows.
// Nothing but the sums tells such a heading from a row, so it counts only if the grand total agrees.
type outline struct {
	// levels is how many headings stand above each row.
	levels  int
	running sums
	open    []heading
	closed  []suspect
	// proved is set by a grand total, and has it as its last.
	proved []suspect
}

type heading struct {
	candidate
	from sums
}

// take keeps a copy of what it needs of a row.
func (o *outline) take(c *candidate) {
	if len(o.open) < o.levels {
		own := candidate{suspect: c.suspect, figures: slices.Clone(c.figures), repeats: make([]bool, len(c.figures))}
		o.open = append(o.open, heading{own, o.running.clone()})
		return
	}
	o.running.add(c.figures, 1)
	for len(o.open) > 0 {
		inner := &o.open[len(o.open)-1]
		found := o.running.since(&inner.from, inner.figures, inner.repeats)
		if found.unequal > 0 && !found.isSum(false) {
			return
		}
		inner.summed = found.rows
		o.closed = append(o.closed, inner.suspect)
		o.open = o.open[:len(o.open)-1]
	}
}

// takeLabelled is for a row that may be the grand total. Any other, such as a firm called Total, is a row like the rest.
func (o *outline) takeLabelled(c *candidate) {
	top := newSums(len(o.running.columns))
	found := o.running.since(&top, c.figures, c.repeats)
	if len(o.open) > 0 || !found.isSum(false) || !slices.ContainsFunc(o.closed, sumsSeveral) {
		o.take(c)
		return
	}
	grand := c.suspect
	grand.summed = found.rows
	o.proved = append(few.Sorted(o.closed, byStart), grand)
}
