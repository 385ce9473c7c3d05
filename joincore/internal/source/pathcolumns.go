package source

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/fault"
	"mrjoin/joincore/human"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
)

// Widened says how the head of a file was given the columns that come from its path.
type Widened struct {
	// PathColumns counts them. They are the last.
	PathColumns int `json:",omitempty"`
	// Headerless says that the other names were made up, so that those could have theirs.
	Headerless bool `json:",omitempty"`
}

// pathInTable is what the file column holds.
func (f *File) pathInTable() string {
	switch {
	case f.Entry == nil:
		return f.Member.Name
	case f.Member.IsTable:
		return f.Entry.Name
	}
	return f.Member.Name + "/" + f.Entry.Name
}

// folderColumns reads the name=value folders in which Spark and Hive put a file. A column of the file's own wins.
func (o *Opened) folderColumns() (names, values []string) {
	folders := path.Dir(o.File.Member.Name)
	if o.File.Entry != nil {
		folders += "/" + path.Dir(o.File.Entry.Name)
	}
	own := table.Columns{Names: o.Names, Count: len(o.Names)}
	for folder := range strings.SplitSeq(folders, "/") {
		name, value, isColumn := strings.Cut(folder, "=")
		if !isColumn || name == "" || o.Names != nil && own.Has(unescaped(name)) {
			continue
		}
		if value == "__HIVE_DEFAULT_PARTITION__" {
			value = ""
		}
		names = append(names, unescaped(name))
		values = append(values, unescaped(value))
	}
	return names, values
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

// HasFolderColumns reports whether name=value folders give the file a column.
func (o *Opened) HasFolderColumns() bool {
	names, _ := o.folderColumns()
	return names != nil
}

func hasPathColumns(file *Opened) bool {
	return file.File.Reading.FileColumn != "" || file.HasFolderColumns()
}

// checkFileColumn refuses a name for the file column that is taken.
func (o *Opened) checkFileColumn() error {
	name := o.File.Reading.FileColumn
	if name == "" {
		return nil
	}
	fromFolders, _ := o.folderColumns()
	names := slices.Concat(o.Names, fromFolders)
	if taken := (table.Columns{Names: names, Count: len(names)}); len(names) == 0 || !taken.Has(name) {
		return nil
	}
	return fault.New(fault.Column, "it has a column %s already, so the column for each row's file cannot have that name", human.Quote(name)).
		In(o.File.Name).About(o.File.Role).Try("Give the new column another name.")
}

// withNames returns a copy of a file that has these columns. They all have names, and keep their places in a union.
func (o *Opened) withNames(columns *table.Columns) *Opened {
	named := *o
	named.Margin = 0
	named.Names = make([]string, columns.Count)
	for column := range named.Names {
		named.Names[column] = columns.Name(column)
	}
	return &named
}

// arrangeHead has the rows of a file's head come in the columns of its table, as far as those are known.
func (f *File) arrangeHead(text *Text, layout *scan.Layout) error {
	head := &Opened{File: *f, Text: *text}
	isWidened := hasPathColumns(head)
	if !isWidened && text.Types == nil && (f.TableNames == nil || text.Names == nil) {
		return nil
	}
	if isWidened && (f.TableNames == nil || text.Names == nil) {
		head = head.withNames(text.describeAs(f.Name, f.Role))
	}
	if err := head.checkFileColumn(); err != nil {
		return err
	}
	u := unite(f.TableNames, []*Opened{head})
	u.members[0].arrange(layout, table.Every(len(head.Names)), u.Count)
	text.Widened = Widened{PathColumns: len(u.members[0].pathPlaces), Headerless: text.Names == nil}
	text.Names = u.Names
	text.Layout.Columns = u.Count
	return nil
}
