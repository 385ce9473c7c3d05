package workspace

import (
	"path"
	"slices"
	"strings"

	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
	"mrjoin/joincore/spec"
)

// Wanted is what a reload has left of a table's files.
type Wanted struct {
	// Parts names the files and folders that were picked for it.
	Parts []string
	// Origin is equal for tables that had the very same files, as the sheets of a workbook have.
	Origin int
}

// Parts names the files and folders that make up a table, or that it waits for. It may be called on nil.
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

// sharesPartWith reports whether two tables have a file or a folder of the same name.
func (t *Table) sharesPartWith(other *Table) bool {
	parts := t.Parts()
	return slices.ContainsFunc(other.Parts(), func(part string) bool { return slices.Contains(parts, part) })
}

func (t *Table) asksFor(other *Table) bool { return t != nil && t.Awaited && t.sharesPartWith(other) }

func (t *Table) hasOriginOf(other *Table) bool {
	if t == nil || other == nil || t.Awaited != other.Awaited {
		return false
	}
	return t.Wanted.Origin == other.Wanted.Origin && t.hasFilesOf(other)
}

// GroupAwaited sorts picked files and folders, by their indexes, into the tables that a reload asks for.
// It is nil if one of them is not asked for.
func (w *Workspace) GroupAwaited(names []string) [][]int {
	groups := make([][]int, len(w.state.Places))
	for i, name := range names {
		home := Nowhere
		for place, table := range slices.Backward(w.state.Places) {
			hasName := slices.ContainsFunc(groups[place], func(other int) bool { return names[other] == name })
			if !table.Filled() && slices.Contains(table.Parts(), name) && !hasName {
				home = place
			}
		}
		if home == Nowhere {
			return nil
		}
		groups[home] = append(groups[home], i)
	}
	return only(groups, func(group []int) bool { return group != nil })
}

// withTwins adds the places that wait for the same files as one that is being filled.
func (w *Workspace) withTwins(places []int, tables []*Table) ([]int, []*Table) {
	for i, table := range tables {
		asking := w.state.Places[places[i]]
		for place, other := range w.state.Places {
			if other.asksFor(table) && other.hasOriginOf(asking) && !slices.Contains(places, place) {
				places, tables = append(places, place), append(tables, table)
			}
		}
	}
	return places, tables
}

// askAboutLacking returns a question if a table comes back without some of its files, and else nil.
func (w *Workspace) askAboutLacking(places []int, tables []*Table, goOn func()) *Question {
	for i, table := range tables {
		asking, given := w.state.Places[places[i]], table.Parts()
		lacking := only(asking.Parts(), func(part string) bool { return !slices.Contains(given, part) })
		if asking.asksFor(table) && len(lacking) > 0 {
			return &Question{Text: "This table also had " + human.List(lacking) + ". Drop its files together, or go on and use “Add files”.",
				Answers: []Answer{{"Go on with what is here", goOn}}}
		}
	}
	return nil
}

// resume gives files that a reload asked for the order, the name and the readings that they had.
func (t *Table) resume(asking *Table) {
	rank := func(name string) int {
		part, _, _ := strings.Cut(name, "/")
		return slices.Index(asking.Parts(), part)
	}
	t.Files = slices.SortedStableFunc(slices.Values(t.Files), func(a, b engine.File) int { return rank(a.Name) - rank(b.Name) })
	if slices.Contains(t.Parts(), asking.Name) {
		t.Name = asking.Name
	}
	t.Own = only(t.Own, func(own spec.FileReading) bool {
		return slices.ContainsFunc(t.Files, func(file engine.File) bool { return t.MemberName(file) == own.File })
	})
}
