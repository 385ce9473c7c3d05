package goal

import (
	"slices"
	"strings"
	"unicode"

	"mrjoin/app/internal/lists"
	"mrjoin/app/internal/plan"
	"mrjoin/joincore/engine"
	"mrjoin/joincore/spec"
)

// mostColumns is how many of a table's first columns are considered.
const mostColumns = 64

// sample is the first rows of a table, by column.
type sample []column

type column struct {
	// ref is how options name it.
	ref string
	// cells have no spaces around them.
	cells []string
}

func sampleOf(heading *engine.Heading, rows [][]string) (s sample) {
	indexes := plan.Every(heading)
	for _, index := range indexes[:min(len(indexes), mostColumns)] {
		cells := make([]string, len(rows))
		for i, row := range rows {
			if index < len(row) {
				cells[i] = strings.TrimSpace(row[index])
			}
		}
		s = append(s, column{heading.Columns[index].Ref, cells})
	}
	return s
}

// named has no cells if there is no such column.
func (s sample) named(ref string) column {
	if at := slices.IndexFunc(s, func(c column) bool { return c.ref == ref }); at >= 0 {
		return s[at]
	}
	return column{}
}

// freeName returns a name that none of the columns has.
func (s sample) freeName(name string) string {
	for slices.ContainsFunc(s, func(c column) bool { return strings.EqualFold(c.ref, name) }) {
		name += "_"
	}
	return name
}

func (s sample) lowered() sample {
	return lists.Map(s, func(c column) column { return column{c.ref, lists.Map(c.cells, strings.ToLower)} })
}

// tellsRowsApart allows for a few repeats.
func (c column) tellsRowsApart() bool { return share(len(setOf(c.filled())), len(c.filled())) >= 0.9 }

// isVaried is false for a column of a few values, such as countries or kinds.
func (c column) isVaried() bool { return share(len(setOf(c.filled())), len(c.cells)) >= 0.3 }

func (c column) isUnique() bool { return c.cells != nil && len(setOf(c.filled())) == len(c.cells) }

func (c column) filled() []string {
	return lists.Only(c.cells, func(cell string) bool { return cell != "" })
}

// forms has what a rule makes of each cell. One that reads in two ways has two.
func (c column) forms(rules ...spec.Rule) [][]string {
	return engine.ComparedForms(c.cells, rules, &spec.Options{})
}

func setOf(texts []string) map[string]bool {
	set := map[string]bool{}
	for _, text := range texts {
		set[text] = true
	}
	return set
}

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// words splits a text at all that is no letter, in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}

// saysAny reports whether a name has one of some words.
func saysAny(name string, wanted []string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(wanted, word) })
}
