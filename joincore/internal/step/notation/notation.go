// Package notation settles how a column writes its amounts and dates: whether
// 1.200 has a decimal point, and whether 03/02/2025 has the day first.
//
// A notation belongs to a file. It comes from all the column's values in that file, as a join or a
// filter may have dropped the very rows that settle it. If a column's files differ, it needs a table.Twin.
//
// A test surveys its column first. Totals, sorts and formulas do so only once they meet a value that
// reads in two ways, and may then have to start again.
package notation

import (
	"cmp"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/step"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/task/remark"
	"mrjoin/joincore/internal/text/keys"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/spec"
)

// Column is the evidence on one column, file by file.
type Column struct {
	name    string
	origins []table.Origin
	hasTwin bool
	// isCut says that the files' cells may not show all the values that it has.
	isCut bool
	files []*file
}

// file is the evidence on a column in one file.
type file struct {
	*table.File
	Evidence
	origin table.Origin
}

// NewColumn has no evidence yet.
func NewColumn(columns *table.Columns, column int) *Column {
	return &Column{name: columns.Name(column), origins: columns.Origins[column], hasTwin: columns.TwinOf(column) != 0, isCut: columns.IsCut(column)}
}

// Add takes in the evidence of the next split of an origin.
func (c *Column) Add(origin table.Origin, from *table.File, seen Evidence) {
	if last := len(c.files) - 1; last < 0 || c.files[last].origin != origin || c.files[last].Position != from.Position {
		c.files = append(c.files, &file{File: from, origin: origin})
	}
	c.files[len(c.files)-1].Add(seen)
}

// Decimal settles the mark with which the column's amounts are read. It is "" for cut text that nothing settles.
func (c *Column) Decimal(at *step.Context) (spec.Decimal, error) {
	needs, err := c.needsOf(at, &decimalMark)
	if err != nil {
		return "", err
	}
	for _, f := range c.files {
		NoteBooked(&at.Log, c.name, f.Amounts.Booked)
		if f.NeedsPoint {
			needs = append(needs, need{notation: withPoint})
		}
	}
	shared, err := c.share(needs, fault.Decimal)
	if c.isCut {
		return cmp.Or(shared.Decimal, c.givenForCut(at, &decimalMark).Decimal), err
	}
	return cmp.Or(shared.Decimal, spec.DecimalPoint), err
}

// ByFile is for those who know each cell's file. It settles one subject, and gives a file that needs no notation none.
func (c *Column) ByFile(at *step.Context, subject Subject) (func(table.Origin, *table.File) value.Notation, error) {
	needs, err := c.needsOf(at, subject.matter())
	byOrigin := map[table.Origin]map[int]value.Notation{}
	for _, origin := range c.origins {
		byOrigin[origin] = map[int]value.Notation{}
	}
	for _, n := range needs {
		byOrigin[n.origin][n.Position] = n.notation
	}
	return func(origin table.Origin, file *table.File) value.Notation { return byOrigin[origin][file.Position] }, err
}

// needsOf has an entry for each file with a value that reads in two ways, or asks about one.
func (c *Column) needsOf(at *step.Context, m *matter) ([]need, error) {
	needs, open := c.settle(at, m)
	if open == nil {
		return needs, nil
	}
	if m != &decimalMark || needs != nil || !c.mayAssumePoint() {
		return nil, c.ask(at, open, m)
	}
	at.Advise(commaOf(c.remedies(open, m)), pointAssumed, c.mention(open[0].Amounts.Unsettled))
	for _, f := range open {
		needs = append(needs, need{f, withPoint})
	}
	return needs, nil
}

var withPoint = value.Notation{Decimal: spec.DecimalPoint}

const pointAssumed = "%s was read with a decimal point, as no other value settles that. " +
	"If the point marks thousands, say that the comma is the decimal mark."

// mayAssumePoint is true where the likes of 1.200 are the only clue in all files. With semicolons, they are rather thousands.
func (c *Column) mayAssumePoint() bool {
	return !slices.ContainsFunc(c.files, func(f *file) bool {
		return !f.Amounts.SuggestsPoint() || f.Layout.Separator == ";" || len(c.files) > 1 && f.hasKind(kind.Number)
	})
}

// DateOrder settles whether the column's dates are read with the day or the month first. It is "" if none needs that.
func (c *Column) DateOrder(at *step.Context) (spec.DateOrder, error) {
	needs, err := c.needsOf(at, &dateOrder)
	if err != nil {
		return "", err
	}
	shared, err := c.share(needs, fault.DateOrder)
	if c.isCut {
		return cmp.Or(shared.DateOrder, c.givenForCut(at, &dateOrder).DateOrder), err
	}
	return shared.DateOrder, err
}

// givenForCut returns the user's answer for the step or, failing that, for the first table that the text was cut from.
func (c *Column) givenForCut(at *step.Context, m *matter) value.Notation {
	first := &file{File: c.origins[0].Table.Files[0], origin: c.origins[0]}
	return cmp.Or(m.chosen(at.Options.Decimal, at.Options.DateOrder), m.givenFor(first), m.givenInStep(first, at.Options))
}

// Ends settles what a midnight covers, in a column of upper ends.
func (c *Column) Ends() (value.Ends, error) {
	areMoments := slices.ContainsFunc(c.files, func(f *file) bool { return f.hasKind(kind.Timestamp) && f.Dates.Traits.Has(keys.TimedDate) })
	if !areMoments && !slices.ContainsFunc(c.files, func(f *file) bool { return f.hasKind(kind.Text) }) {
		return value.WholeDays, nil
	}
	var needs []need
	for _, f := range c.files {
		switch {
		case !f.Dates.HasBare:
		case areMoments && f.hasKind(kind.Timestamp):
			needs = append(needs, need{f, value.Notation{Ends: value.Moments}})
		default:
			needs = append(needs, need{file: f})
		}
	}
	shared, err := c.share(needs, fault.Value)
	return shared.Ends, err
}

func (f *file) hasKind(wanted kind.Set) bool {
	if f.origin.IsPart {
		return wanted == kind.Text
	}
	return f.KindsOf(f.origin.Column).Has(wanted)
}

// NoteBooked says how a bank's DR and CR were read, if there is an example of them.
func NoteBooked(log *remark.Log, column, example string) {
	said := "In the column " + human.Quote(column) + ", DR or S makes an amount negative and CR or H positive, as on a bank's statement"
	if example != "" && !slices.ContainsFunc(log.Notes, func(note string) bool { return strings.HasPrefix(note, said) }) {
		log.Note("%s. The first is %s.", said, human.Quote(example))
	}
}
