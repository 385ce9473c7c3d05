package source

import (
	"slices"

	"mrjoin/joincore/internal/format/codec"
	"mrjoin/joincore/internal/kind"
	"mrjoin/joincore/internal/table"
	"mrjoin/joincore/internal/text/scan"
)

// union is the columns of files that are stacked by name: each file's new ones after those before, and then those that their paths give.
type union struct {
	table.Columns
	// types is nil unless a file has some.
	types   []codec.Type
	members []member
}

// member is a file in a union.
type member struct {
	*Opened
	// places has the union's column for each of the file's, or scan.Blank for one that is left out. pathPlaces has the same for pathValues.
	places, pathPlaces []int
	pathValues         []string
	// folders counts the first of those, which come from name=value folders.
	folders int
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
				kept = append(kept, column)
				keptNames = append(keptNames, name)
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
		m.pathPlaces = u.Unite(names, false)
		m.pathValues = values
		m.folders = len(names)
	}
	for i := range u.members {
		if m := &u.members[i]; m.File.Reading.FileColumn != "" {
			m.pathPlaces = append(m.pathPlaces, u.Unite([]string{m.File.Reading.FileColumn}, false)...)
			m.pathValues = append(m.pathValues, m.File.pathInTable())
		}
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

func (u *union) findTypes() {
	for _, m := range u.members {
		if !hasTypes(m.Opened) {
			u.types = addTypes(u.types, u.Count, table.Every(u.Count), slices.Repeat([]codec.Type{codec.TextType}, u.Count), false)
			continue
		}
		types := slices.Clone(m.Types)
		for _, value := range m.pathValues {
			types = append(types, codec.Type{Lookalikes: codec.IsLiteral([]byte(value)), Nulls: value == "", Parquet: codec.TextType.Parquet})
		}
		u.types = addTypes(u.types, u.Count, slices.Concat(m.places, m.pathPlaces), types, false)
	}
}

// lacks lists the columns that a member does not have.
func (u *union) lacks(m *member) (names []string) {
	has := make([]bool, u.Count)
	for _, place := range slices.Concat(m.places, m.pathPlaces) {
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
	for _, place := range m.pathPlaces {
		kinds[place] = kind.Text
	}
	return kinds
}

// arrange has the rows of a member's piece come in so many of the union's columns. The piece has the member's columns at own.
func (m *member) arrange(layout *scan.Layout, own []int, count int) {
	a := &scan.Arrangement{Width: layout.Columns, Fixed: m.pathValues, From: slices.Repeat([]int{scan.Blank}, count)}
	put := func(place, from int) {
		if place != scan.Blank && place < count {
			a.From[place] = from
		}
	}
	for i, column := range own {
		put(m.places[column], i)
	}
	for i, place := range m.pathPlaces {
		put(place, a.Width+i)
	}
	if a.Width != count || !slices.Equal(a.From, table.Every(count)) {
		layout.Columns = count
		layout.Arrangement = a
	}
}
