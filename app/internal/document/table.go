package document

import (
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"mrjoin/internal/few"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// Table is files and how they are read. It is never changed in place.
type Table struct {
	// Table has no files if the table is awaited.
	engine.Table
	// Size is in bytes, or 0 if it is not known.
	Size int64 `json:"-"`
	Reading
	// Preset is how a recipe reads the table in this place, and Known has the columns that it remembers of that.
	Preset Reading
	Known  []string `json:",omitempty"`
	// Awaited says that a recipe or a reload has left only word of the table.
	Awaited bool
	Wanted  Wanted `json:",omitzero"`
	// Example says that the table is built in.
	Example bool
	// Gathered says that no one path stands for its files, so that the command needs them put in a folder.
	Gathered bool `json:"-"`

	version int64
}

// Wanted is what is known of an awaited table's files.
type Wanted struct {
	// Parts names the files and folders that it had before a reload.
	Parts []string
	// Origin is equal for tables that had the very same files, as the sheets of a workbook have.
	Origin int
}

// versions counts all tables and verdicts that have been made.
var versions atomic.Int64

// NewTable makes a table of files in the host's store.
func NewTable(files engine.Table, size int64) *Table {
	return (&Table{Table: files, Size: size}).Revised(func(t *Table) {
		t.Gathered = slices.ContainsFunc(t.Files, func(file engine.File) bool {
			return file.Name != t.Name && !strings.HasPrefix(file.Name, t.Name+"/")
		})
	})
}

// Stacked makes one table of several, in the order of their names.
func Stacked(tables []*Table) *Table {
	if len(tables) == 1 {
		return tables[0]
	}
	tables = few.Sorted(tables, func(a, b *Table) int { return strings.Compare(a.Name, b.Name) })
	all := engine.Table{Name: tables[0].Name}
	var size int64
	for _, table := range tables {
		all.Files = append(all.Files, table.Files...)
		all.LeftOut = append(all.LeftOut, table.LeftOut...)
		size += table.Size
	}
	return NewTable(all, size)
}

// Revised returns a changed copy, of which nothing is known yet.
func (t *Table) Revised(edit func(*Table)) *Table {
	next := *t
	edit(&next)
	next.version = versions.Add(1)
	return &next
}

// Version tells tables apart in the keys of what is remembered about them.
func (t *Table) Version() int64 { return t.version }

// Filled reports whether the table has been given. It may be called on nil.
func (t *Table) Filled() bool { return t != nil && !t.Awaited }

// Sheet returns another sheet of a workbook as a table of its own.
func (t *Table) Sheet(name string) *Table {
	return t.Revised(func(t *Table) {
		t.Reading = Reading{All: spec.Reading{Sheet: name}}
		t.Preset = Reading{}
		t.Known = nil
	})
}

// Parts names the files and folders that make up a table, or that it had before a reload. It may be called on nil.
func (t *Table) Parts() []string {
	switch {
	case t == nil:
		return nil
	case t.Awaited:
		return t.Wanted.Parts
	case !t.Gathered:
		return []string{path.Base(t.Name)}
	}
	var parts []string
	for _, file := range t.Files {
		part, _, _ := strings.Cut(file.Name, "/")
		parts = append(parts, part)
	}
	return slices.Compact(parts)
}

// AsksFor reports whether a reload has left word of a table, and another has a file or a folder of the same name.
func (t *Table) AsksFor(other *Table) bool {
	parts := t.Parts()
	return t != nil && t.Awaited && slices.ContainsFunc(other.Parts(), func(part string) bool { return slices.Contains(parts, part) })
}

// HasFilesOf reports whether two tables have the very same files, or are awaited as such. Either may be nil.
func (t *Table) HasFilesOf(other *Table) bool {
	if t == nil || other == nil {
		return t == other
	}
	return t.Awaited == other.Awaited && t.Wanted.Origin == other.Wanted.Origin && slices.Equal(t.Files, other.Files)
}

// resume gives files that a reload asked for the order, the name and the readings that they had.
func (t *Table) resume(asking *Table) {
	rank := func(name string) int {
		part, _, _ := strings.Cut(name, "/")
		return slices.Index(asking.Parts(), part)
	}
	t.Files = few.Sorted(t.Files, func(a, b engine.File) int { return rank(a.Name) - rank(b.Name) })
	if slices.Contains(t.Parts(), asking.Name) {
		t.Name = asking.Name
	}
	t.Own = slices.DeleteFunc(slices.Clone(t.Own), func(own spec.FileReading) bool {
		return !slices.ContainsFunc(t.Files, func(file engine.File) bool { return t.MemberName(file) == own.File })
	})
}
