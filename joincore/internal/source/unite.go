package source

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
)

// union is the columns of files that are stacked by name: each file's new ones after those before, and then those that folders stand for.
type union struct {
	table.Columns
	// types is nil unless a file has some.
	types   []codec.Type
	members []member
}

// member is a file in a union.
type member struct {
	*Opened
	// places has the union's column for each of the file's, or scan.Blank for one that is left out. folderPlaces has the same for folderValues.
	places, folderPlaces []int
	folderValues         []string
}

// unite starts with some names, which may be nil.
func unite(names []string, files []*Opened) *union {
	u := &union{Columns: table.Columns{Names: slices.Clone(names), Count: len(names)}}
	parents := nullParents(files)
	for _, file := range files {
		m := member{Opened: file, places: slices.Repeat([]int{scan.Blank}, len(file.Names))}
		var kept []int
		var keptNames []string
		for column, name := range file.Names {
			if column >= file.Margin && !parents[name] {
				kept, keptNames = append(kept, column), append(keptNames, name)
			}
		}
		for i, place := range u.Unite(keptNames, false) {
			m.places[kept[i]] = place
		}
		u.members = append(u.members, m)
	}
	for i := range u.members {
		m := &u.members[i]
		names, values := m.folderColumns()
		m.folderPlaces, m.folderValues = u.Unite(names, false), values
	}
	if slices.ContainsFunc(files, hasTypes) {
		u.findTypes()
	}
	return u
}

func hasTypes(file *Opened) bool { return file.Types != nil }

// nullParents finds each name that is only ever null, and is an object elsewhere. The columns of that object say all there is to say.
func nullParents(files []*Opened) map[string]bool {
	parents, filled := map[string]bool{}, map[string]bool{}
	for _, file := range files {
		for column, name := range file.Names {
			filled[name] = filled[name] || file.JSON == nil || !file.Types[column].IsAllNull()
			for i := range len(name) {
				if name[i] == '.' && file.JSON != nil {
					parents[name[:i]] = true
				}
			}
		}
	}
	for name := range parents {
		parents[name] = !filled[name]
	}
	return parents
}

// folderColumns reads the name=value folders in which Spark and Hive put a file. A text file has none, and a column of the file's own wins.
func (o *Opened) folderColumns() (names, values []string) {
	if !hasTypes(o) {
		return nil, nil
	}
	folders := path.Dir(o.File.Member.Name)
	if o.File.Entry != nil {
		folders += "/" + path.Dir(o.File.Entry.Name)
	}
	for folder := range strings.SplitSeq(folders, "/") {
		name, value, isColumn := strings.Cut(folder, "=")
		if !isColumn || name == "" {
			continue
		}
		name, value = unescaped(name), unescaped(value)
		if value == "__HIVE_DEFAULT_PARTITION__" {
			value = ""
		}
		if own := (table.Columns{Names: o.Names, Count: len(o.Names)}); !own.Has(name) {
			names, values = append(names, name), append(values, value)
		}
	}
	return names, values
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

func (u *union) findTypes() {
	for _, m := range u.members {
		if !hasTypes(m.Opened) {
			u.types = addTypes(u.types, u.Count, table.Every(u.Count), slices.Repeat([]codec.Type{codec.TextType}, u.Count), false)
			continue
		}
		types := slices.Clone(m.Types)
		for _, value := range m.folderValues {
			types = append(types, codec.Type{Lookalikes: codec.IsLiteral([]byte(value)), Nulls: value == "", Parquet: codec.TextType.Parquet})
		}
		u.types = addTypes(u.types, u.Count, slices.Concat(m.places, m.folderPlaces), types, false)
	}
}

// lacks lists the columns that a member does not have.
func (u *union) lacks(m *member) (names []string) {
	has := make([]bool, u.Count)
	for _, place := range slices.Concat(m.places, m.folderPlaces) {
		if place != scan.Blank {
			has[place] = true
		}
	}
	for column, name := range u.Names {
		if !has[column] {
			names = append(names, name)
		}
	}
	return names
}

// kinds returns those of a member's cells in each of so many of the union's columns.
func (m *member) kinds(count int) []kind.Set {
	kinds := make([]kind.Set, count)
	for column, place := range m.places {
		switch {
		case place == scan.Blank:
		case hasTypes(m.Opened):
			kinds[place] = m.Types[column].Kinds
		default:
			kinds[place] = kind.Text
		}
	}
	for _, place := range m.folderPlaces {
		kinds[place] = kind.Text
	}
	return kinds
}

// arrange has the rows of a member's piece come in so many of the union's columns. The piece has the member's columns at own.
func (m *member) arrange(layout *scan.Layout, own []int, count int) {
	a := &scan.Arrangement{Width: layout.Columns, Fixed: m.folderValues, From: slices.Repeat([]int{scan.Blank}, count)}
	put := func(place, from int) {
		if place != scan.Blank && place < count {
			a.From[place] = from
		}
	}
	for i, column := range own {
		put(m.places[column], i)
	}
	for i, place := range m.folderPlaces {
		put(place, a.Width+i)
	}
	if a.Width != count || !slices.Equal(a.From, table.Every(count)) {
		layout.Columns, layout.Arrangement = count, a
	}
}
