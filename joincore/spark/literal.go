package spark

import (
	"slices"
	"strconv"
	"strings"

	"mrjoin/internal/few"
	"mrjoin/joincore/internal/table"
)

// literal is text as a Python string on one line. For valid UTF-8, each of Go's escapes means the same in Python.
func literal[Text ~string](text Text) string { return strconv.Quote(string(text)) }

func list(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

func literals[Text ~string](texts []Text) string { return list(few.Map(texts, literal)) }

func tuple(items ...string) string { return "(" + strings.Join(items, ", ") + ")" }

// block puts each item on a line of its own, between brackets.
func block(opening string, items []string, closing string) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString("\n    " + strings.ReplaceAll(item, "\n", "\n    ") + ",")
	}
	return opening + text.String() + "\n" + closing
}

// arguments are those of a Python call, by keyword.
type arguments []string

func (a *arguments) add(isGiven bool, name, value string) {
	if isGiven {
		*a = append(*a, name+"="+value)
	}
}

func (a *arguments) addText(name, text string) { a.add(text != "", name, literal(text)) }

func (a *arguments) addList(name string, items []string) { a.add(len(items) > 0, name, list(items)) }

func (a arguments) call(function string) string { return function + tuple(a...) }

// refs says how the script names each column: by its name or, if an earlier column has that, by its place.
func refs(columns *table.Columns) []string {
	all := make([]string, columns.Count)
	for i := range all {
		all[i] = literal(columns.Name(i))
		if slices.Contains(all[:i], all[i]) {
			all[i] = strconv.Itoa(i)
		}
	}
	return all
}
