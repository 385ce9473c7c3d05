package jsonfile

import (
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/internal/text/word"
)

// field is a name within an object of one path.
type field struct {
	// spelled is the name as the file last had it, in quotes.
	spelled []byte
	path    string
	// column is -1 until the field has had a value that is no object.
	column int
	// next came after it the last time, and first came first within it. Most objects repeat the one before.
	next, first *field
	inner       map[string]*field
}

// column gathers what its cells were, and has the one of the present row.
type column struct {
	Column
	// row is the attempt at a row in which it last had a value, and start and end are that value's plain cell.
	row        int64
	start, end int
	// filled counts its values that are not null.
	filled int64
	// twin takes a second value of the same name in one row. It is 0 if there is none.
	twin int
}

// columns is the table that the objects have given so far.
type columns struct {
	root field
	// fields counts those below it, and namesSize the bytes of their paths.
	fields, namesSize int
	all               []column
	byName            map[string]int
	// placed has a field for each of the first columns, for cells that come by position.
	placed []*field
}

func (c *columns) start(names []string) {
	c.byName = map[string]int{}
	for _, name := range names {
		if first, isTaken := c.byName[name]; isTaken {
			for c.all[first].twin != 0 {
				first = c.all[first].twin
			}
			c.all[first].twin = len(c.all)
		}
		c.add(name)
	}
}

func (c *columns) add(name string) int {
	if _, isTaken := c.byName[name]; !isTaken {
		c.byName[name] = len(c.all)
	}
	c.all = append(c.all, column{Column: Column{Name: name}})
	return len(c.all) - 1
}

// within returns the field of a name in an object.
func (c *columns) within(object *field, name []byte) *field {
	if known := object.inner[string(name)]; known != nil {
		return known
	}
	f := &field{path: string(name), column: -1}
	if object != &c.root {
		f.path = object.path + "." + f.path
	}
	if object.inner == nil {
		object.inner = map[string]*field{}
	}
	object.inner[string(name)] = f
	c.fields++
	c.namesSize += len(f.path)
	return f
}

// at returns the field of a column that is there already.
func (c *columns) at(column int) *field {
	for next := len(c.placed); next <= column; next++ {
		c.placed = append(c.placed, &field{path: c.all[next].Name, column: next})
	}
	return c.placed[column]
}

// free returns the column for a field's value in a row.
func (c *columns) free(f *field, row int64) *column {
	if f.column < 0 {
		at, isKnown := c.byName[f.path]
		if !isKnown {
			at = c.add(f.path)
		}
		f.column = at
	}
	at := f.column
	for ; c.all[at].row == row; at = c.all[at].twin {
		if c.all[at].twin == 0 {
			twin := c.add(f.path)
			c.all[at].twin = twin
		}
	}
	return &c.all[at]
}

func (c *columns) describe(rows int64) []Column {
	described := make([]Column, len(c.all))
	for i, column := range c.all {
		described[i] = column.Column
		described[i].Nulls = column.filled < rows
		if column.filled > 0 {
			described[i].Parquet = codec.TextType.Parquet
		}
	}
	return described
}

// appendRow appends the object that was last parsed. lines is how many lie between its start and the next one's.
func (p *parser) appendRow(out []byte, lines int64) []byte {
	if lines != 1 || len(p.odd) > 0 {
		out = scan.AppendNote(out, lines, p.odd)
	}
	all, at := p.columns.all, len(out)
	p.buf, out = word.Room(p.buf, 0), word.Room(out, p.size+len(all)+2)
	for i := range all {
		word.Store32(out, at, ',')
		at++
		c := &all[i]
		if c.row != p.row {
			continue
		}
		p.values++
		if c.start >= 0 {
			word.Copy(out, at, p.buf, c.start, c.end-c.start)
			at += c.end - c.start
			c.filled++
		}
	}
	word.Store32(out, at, '\n')
	return out[:at+1]
}
