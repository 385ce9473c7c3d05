package document

import (
	"path"
	"slices"
	"strings"

	"mrjoin/app/internal/lists"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/human"
)

// isStack reports whether the table is several files or folders that were given one by one. Its Name is then only the first one's.
func (t *Table) isStack() bool { return t.Gathered && len(t.Parts()) > 1 }

// FullName is that of the table's file or folder, or what the names of a stack have in common.
func (t *Table) FullName() string {
	if !t.isStack() {
		return t.Name
	}
	stems := lists.Map(t.Parts(), stemOf)
	if shared := sharedWords(stems); shared != "" {
		return shared
	}
	return stems[0] + " and " + human.Number(len(stems)-1) + " more"
}

// sharedWords joins those of the first name that all others have too, as "sales-2025" for the files of its months.
func sharedWords(names []string) string {
	const marks = " -_."
	wordsOf := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(marks, r) })
	}
	shared := wordsOf(names[0])
	for _, name := range names[1:] {
		shared = lists.Only(shared, func(word string) bool { return slices.Contains(wordsOf(name), word) })
	}
	joined := strings.Join(shared, "-")
	if strings.Trim(joined, marks+"0123456789") != "" {
		return joined
	}
	// Without a mark before it, as in "sales01", a number is no word of its own.
	letters := lists.Distinct(lists.Map(names, func(name string) string { return strings.TrimRight(name, marks+"0123456789") }))
	if len(letters) == 1 {
		return letters[0]
	}
	return ""
}

// Label names the table for people: with its sheet if one is chosen, and with the number of a stack's files.
func (t *Table) Label() string {
	label := human.Clip(t.FullName(), 80)
	if t.isStack() {
		label += " (" + human.Count(len(t.Files), "file") + ")"
	}
	if t.All.Sheet != "" {
		label += " › " + human.Clip(t.All.Sheet, 40)
	}
	return label
}

// Title is FullName without a folder and extensions.
func (t *Table) Title() string {
	if t.isStack() {
		return t.FullName()
	}
	return t.Stem()
}

// Stem is Name without a folder and extensions.
func (t *Table) Stem() string { return stemOf(t.Name) }

func stemOf(name string) string {
	name = strings.TrimSuffix(path.Base(name), ".gz")
	return strings.TrimSuffix(name, path.Ext(name))
}

// ForEngine has the name by which messages and reports are to call the table. A folder's must stay, as its files are named from there.
func (t *Table) ForEngine() engine.Table {
	files := t.Table
	if slices.ContainsFunc(t.Files, func(file engine.File) bool { return file.Name == t.Name && path.Dir(file.Name) == "." }) {
		files.Name = t.FullName()
	}
	return files
}
