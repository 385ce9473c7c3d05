package table

import (
	"cmp"
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/value"
	"mrjoin/joincore/internal/text/word"
	"mrjoin/joincore/spec"
)

// Twin is a hidden copy of a column whose text does not say all that its cells mean: its files write their values
// differently, or a currency stands only in a number format. The copy is respelled as it is read, so that it keeps its
// meaning once it has left its file. Steps read values from it and carry it along, after all other columns. No result shows it.
type Twin struct {
	// Column is the one that it copies.
	Column int
	// Notation is that of the file's text cells, and Kinds says whether it has others.
	value.Notation
	Kinds kind.Set
	// Currencies has that of each style of a sheet which shows one. The twin spells it out.
	Currencies map[int]value.Currency `json:",omitempty"`
}

// AddTwin gives a column of a table that was read from files a twin, unless it has one.
func (t *Table) AddTwin(column int) {
	if t.TwinOf(column) != 0 {
		return
	}
	for _, file := range t.Files {
		file.Twins = append(file.Twins, Twin{Column: column, Kinds: file.KindsOf(column), Currencies: file.currenciesOf(column)})
	}
	if t.Names != nil {
		t.Names = append(slices.Clip(t.Names), TwinName(t.Names[column]))
	}
	t.Origins = append(t.Origins, t.Origins[column])
	t.Count++
	t.SetTwin(column, t.Count-1)
}

// HasMixedNotations reports whether its files are known to differ in notation, by their twins or by the user's word.
func (t *Table) HasMixedNotations() bool {
	return slices.ContainsFunc(t.Files, func(file *File) bool {
		first := &t.Files[0].Reading
		isRespelled := slices.ContainsFunc(file.Twins, func(twin Twin) bool { return twin.Decimal != "" || twin.DateOrder != "" })
		return isRespelled || file.Reading.Decimal != first.Decimal || file.Reading.DateOrder != first.DateOrder
	})
}

// TwinName is what a trace calls the twin of a column.
func TwinName(name string) string { return name + " (as read)" }

// TwinOf returns how the file respells a column, or nil if that has no twin.
func (f *File) TwinOf(column int) *Twin {
	for i := range f.Twins {
		if f.Twins[i].Column == column {
			return &f.Twins[i]
		}
	}
	return nil
}

// SetTwin records that one column is the twin of another.
func (c *Columns) SetTwin(column, twin int) {
	if c.twins == nil {
		c.twins = map[int]int{}
	}
	c.twins[column] = twin
}

// TwinOf returns a column's twin, or 0 if it has none.
func (c *Columns) TwinOf(column int) int { return c.twins[column] }

// ValueColumn returns the column from which the amounts and dates of one are read: its twin, or itself.
func (c *Columns) ValueColumn(column int) int { return cmp.Or(c.twins[column], column) }

// IsTwin reports whether a column is the twin of another.
func (c *Columns) IsTwin(column int) bool {
	for _, twin := range c.twins {
		if twin == column {
			return true
		}
	}
	return false
}

// Width counts the cells in the rows of the input.
func (in Input) Width() int {
	width := in.Layout.Columns + len(in.Twins)
	if in.Tagged {
		width++
	}
	return width
}

// IsNumber reports whether a cell of the reader's batch is a number by its file's own word. kinds are those of its
// column in that file. If they have both numbers and text, the reader must keep tags.
func IsNumber(reader *scan.Reader, kinds kind.Set, row, column int, text []byte) bool {
	if !kinds.Has(kind.Number) {
		return false
	}
	return kinds == kind.Number || codec.IsLiteral(text) && !reader.IsString(row, column)
}

// extender ends each row of a batch with the cells of the twins, and with its tag.
type extender struct {
	twins     []Twin
	tagged    bool
	unquoter  scan.Unquoter
	respelled []byte
}

func (t *extender) extend(r *scan.Reader) {
	for i, row := range r.Rows {
		start := len(r.Buf)
		r.Buf = word.Room(append(r.Buf, r.Bytes(row)...), 0)
		for _, twin := range t.twins {
			text := t.unquoter.Text(scan.CellAt(r.Buf, int(row.Start), int(row.End), twin.Column))
			isNumber := IsNumber(r, twin.Kinds, i, twin.Column, text)
			if isNumber {
				twin.Decimal = spec.DecimalPoint
			}
			t.respelled = twin.Respell(t.respelled[:0], text)
			if isNumber && twin.Currencies != nil {
				t.respelled = twin.Currencies[r.Style(i, twin.Column)].AppendSign(t.respelled)
			}
			r.Buf = word.Room(scan.AppendCell(append(r.Buf, ','), t.respelled, ','), 0)
		}
		if t.tagged {
			r.Buf = word.Room(r.AppendTag(append(r.Buf, ','), i), 0)
		}
		r.Rows[i].Start = uint32(start)
		r.Rows[i].End = uint32(len(r.Buf))
	}
}
