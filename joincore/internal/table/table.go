// Package table is what steps take and give: columns, and rows in stored blobs.
//
// A source makes a table from files, whose layout it has found. A step writes
// its rows as parts, in the plain form of package scan, and its table is read
// back cell for cell: nothing about it is ever guessed.
//
// Hidden columns come last, and pass through every step that does not merge rows. So a replay can carry
// a status, a tag or a row's number without any step knowing of it.
package table

import (
	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/text/scan"
	"mrjoin/joincore/spec"
)

// Table is columns and the files that hold their rows.
type Table struct {
	*Columns
	Files []*File
	// Size counts the bytes of its rows. Rows is exact for a result, and otherwise estimated from a sample.
	Size, Rows int64
	// IsStored says that a step has written it. Parts then has the empty parts too, which Files leaves out.
	IsStored bool
	Parts    []Part
	Opening
	// Types has an entry for each column, if any of the files has types.
	Types []codec.Type

	tagged bool
	// dateColumns lists those whose text a formula has found to be dates.
	dateColumns []int
}

// As returns the same rows, under the names and the label by which a step knows them.
func (t *Table) As(columns *Columns) *Table {
	if t.IsStored {
		return Stored(columns, t.Parts)
	}
	seen := *t
	seen.Columns = columns
	return &seen
}

// WithTags returns a table of files whose rows each end with their tag.
func (t *Table) WithTags() *Table {
	tagged := t.As(t.With(t.TagID(), "", nil))
	tagged.tagged = true
	return tagged
}

// TagID is the identity of the column that WithTags adds.
func (t *Table) TagID() ID { return ID{Role: Tag, Maker: t.Number} }

// TypeOf returns a column's type.
func (t *Table) TypeOf(column int) codec.Type {
	if t.Types == nil {
		return codec.TextType
	}
	return t.Types[column]
}

// File is UTF-8 text in a blob, unless its layout is columnar.
type File struct {
	// Name is what messages call it.
	Name, Blob string
	Size       int64
	Layout     scan.Layout
	Member     Member
	// Position tells a table's files apart, as their names may repeat. The pieces of one file share it.
	Position int
	// Edges has the number of the row after each row group's last, in a columnar file.
	Edges []int64
	// Kinds has those of its cells in each of the table's columns. It is nil if they are all text.
	Kinds []kind.Set
	// Styles has those of its cells in each of the table's columns, if it is a sheet.
	Styles [][]codec.StyleUse
	// Reading is how the user said that it is read.
	Reading spec.Reading
	// Twins has an entry for each of the table's twins, in their order.
	Twins []Twin
}

// KindsOf returns the kinds of the file's cells in one of the table's columns.
func (f *File) KindsOf(column int) kind.Set {
	if f.Kinds == nil {
		return kind.Text
	}
	return f.Kinds[column]
}

// Stored returns the table that a step has written.
func Stored(columns *Columns, parts []Part) *Table {
	t := &Table{Columns: columns, IsStored: true, Parts: parts}
	layout := scan.Plain(columns.Count)
	// Any cell may hold a line break, and messages count rows from the top of the table.
	layout.Multiline = true
	if columns.HasHeader() {
		layout.Lines = 1
	}
	for _, part := range parts {
		if part.Size > 0 {
			t.Files = append(t.Files, &File{Name: columns.Label, Blob: part.Blob, Size: part.Size, Layout: layout})
		}
		t.Size += part.Size
		t.Rows += part.Rows
		layout.Lines += part.Rows
	}
	if t.Files == nil {
		t.Files = []*File{{Name: columns.Label, Layout: layout}}
	}
	return t
}

// Every lists the indexes of so many columns.
func Every(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return all
}
